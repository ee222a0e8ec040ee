"""SQL, written as text. Building the schema's tables and compiling expressions would add a twentieth to a command."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, CursorResult, TextClause, bindparam, text

# The most that an integer column holds. It serves for "no limit", which each engine spells in its own way.
LARGEST = 2**31 - 1
# An event edited by hand in SQLite may have become text. Read as bytes, it is reported like any damage.
STATE = "CAST(events.state AS BLOB)"


@cache
def _statement(sql: str, engine: str, *lists: str) -> TextClause:
    spelled = sql.replace("AS BLOB", "AS BYTEA") if engine == "postgresql" else sql
    return text(spelled).bindparams(*(bindparam(name, expanding=True) for name in lists))


def execute(connection: Connection, sql: str, **values: object) -> "CursorResult[*tuple[Any, ...]]":
    """Each `:name` takes one of the values, and `IN :name` a list."""
    lists = (name for name in values if f"IN :{name}" in sql)
    return connection.execute(_statement(sql, connection.dialect.name, *lists), values)


def execute_each(connection: Connection, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        connection.execute(_statement(sql, connection.dialect.name), rows)


def insert(connection: Connection, table: str, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        execute_each(connection, f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})", rows)
