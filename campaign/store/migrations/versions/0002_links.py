"""Players' private links, which are no part of the history."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "links",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("player", sa.Text),
        sa.Column("issued", sa.Text, nullable=False),
    )
