"""Alembic's entry point, for `campaign.store.upgrades` and for contributors' `alembic` commands."""

from alembic import context
from sqlalchemy import Connection, create_engine

from campaign.store.revision import VERSION_TABLE
from campaign.store.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, version_table=VERSION_TABLE, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    with create_engine(context.config.get_main_option("sqlalchemy.url") or "").begin() as own:
        run(own)
