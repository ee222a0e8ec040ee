"""The yardstick: a process that imports the product's libraries and commits one row."""

import sys

import eventsourcing.application  # noqa: F401
import pydantic  # noqa: F401
import sqlalchemy
import typer  # noqa: F401

with sqlalchemy.create_engine(f"sqlite:///{sys.argv[1]}").begin() as connection:
    connection.exec_driver_sql("CREATE TABLE IF NOT EXISTS rows (value)")
    connection.exec_driver_sql("INSERT INTO rows VALUES (1)")
