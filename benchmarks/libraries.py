"""The yardstick: a process that imports the libraries that a fight needs, commits one row and exits at once."""

import os
import sys

import eventsourcing.application  # noqa: F401
import jinja2  # noqa: F401
import sqlalchemy
import typer  # noqa: F401

with sqlalchemy.create_engine(f"sqlite:///{sys.argv[1]}").begin() as connection:
    connection.exec_driver_sql("CREATE TABLE IF NOT EXISTS rows (value)")
    connection.exec_driver_sql("INSERT INTO rows VALUES (1)")
os._exit(0)
