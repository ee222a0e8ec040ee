"""Places in the story, marks on things, and what was announced. Working tables are filled again from the events."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("standing") as standing:
        standing.drop_column("session")
    op.create_table(
        "marks",
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("thing", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("marks_thing", "marks", ["thing"])
    op.create_table(
        "places",
        sa.Column("entry", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("place", sa.LargeBinary, nullable=False),
        sa.Column("retrial", sa.Integer),
    )
    op.create_table(
        "webhooks",
        sa.Column("webhook", sa.Text, primary_key=True),
        sa.Column("since", sa.Integer, nullable=False),
    )
    op.create_table(
        "posts",
        sa.Column("webhook", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("messages", sa.Text, nullable=False),
    )
