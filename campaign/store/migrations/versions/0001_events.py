"""The events, their seals, and the tables derived from them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _number(name: str, *, key: bool = False, optional: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=key, nullable=optional, autoincrement=False)


def _text(name: str, *, key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "events",
        _number("id", key=True),
        _text("originator_id"),
        _number("originator_version"),
        _text("topic"),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("originator_id", "originator_version", name="events_stream"),
    )
    op.create_index("events_topic", "events", ["topic", "id"])
    op.create_table("seals", _number("entry", key=True), _number("first_event"), _number("last_event"), _text("seal"))
    op.create_table("derived", _number("version", key=True))
    op.create_table(
        "standing",
        _number("entry", key=True),
        _number("command"),
        _text("kind"),
        _number("session", optional=True),
        _number("struck_by", optional=True),
    )
    op.create_index("standing_command", "standing", ["command"])
    op.create_index("standing_struck", "standing", ["struck_by", "entry"])
    op.create_table(
        "things",
        _text("id", key=True),
        _text("kind"),
        _number("number"),
        sa.Column("state", sa.LargeBinary),
        _number("loose", optional=True),
    )
    op.create_index("things_kind", "things", ["kind", "number"])
    op.create_index("things_loose", "things", ["loose"])
    op.create_table(
        "touches",
        _text("key", key=True),
        _number("entry", key=True),
        _number("event", key=True),
        sqlite_with_rowid=False,
    )
    # Names are looked up by prefix, which needs code-point order whatever the server's locale.
    heading = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "filings",
        sa.Column("heading", heading, primary_key=True),
        _text("thing", key=True),
        _number("entry", key=True),
        sqlite_with_rowid=False,
    )
