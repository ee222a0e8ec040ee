"""A campaign in a PostgreSQL database, or in one schema of it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from campaign.store.engines.database import LOCK_SECONDS, NOTHING_STORED, Database
from campaign.store.engines.postgres_connection import SingleMessageCursor, TimedConnection
from campaign.store.engines.postgres_encryption import default_sslmode
from campaign.store.revision import VERSION_TABLE
from combat.refusal import Refusal
from combat.spelling import action, flag

CONNECT_SECONDS = 10
# Shorter than the wait for the lock, so that the next writer outlasts one that has vanished.
SILENCE_SECONDS = 20
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_BEATS_PER_SILENCE = 4
# A stray @, / or ? would make part of a password pass for a host or a database, and those are printed.
_URL = re.compile(r"postgres(?:ql)?://(?P<rest>(?:[^@/?]*@)?[^@\0]*)", re.IGNORECASE)
_SEARCH_PATH = re.compile(r"(?:^|\s)(?:-c\s*|--)search[_-]path=((?:\\.|\S)*)")
_SECRET_SETTINGS = ("password", "sslpassword")
# A writer needs no snapshot: it has the lock, and must see whatever the writer before it stored.
_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED"
_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
# Readers pass this lock. It is on a table that no other program has, and that is never busy being vacuumed.
_TABLE_LOCK = f"LOCK TABLE {VERSION_TABLE} IN EXCLUSIVE MODE"
_FOUNDING_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'myriad')})"


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        super().__init__()
        settings = _settings(url)
        self._passwords = [settings[key] for key in _SECRET_SETTINGS if settings.get(key)]
        self._lock = _TABLE_LOCK
        port = f":{settings['port']}" if "port" in settings else ""
        self.name = f"postgresql://{settings.get('host', '')}{port}/{settings.get('dbname', '')}"
        silence_ms = int(settings.get("tcp_user_timeout") or 0) or SILENCE_SECONDS * 1000
        self._silence_seconds = silence_ms / 1000
        # Made anew in each transaction, because a pooler lends each one a different session.
        self._local_settings = {
            # The planner takes an entry's range of events for a vast one, and would compile each look-up at great cost.
            "jit": "off",
            "idle_in_transaction_session_timeout": silence_ms,
            "tcp_user_timeout": silence_ms,  # for a server that is stuck sending, and so is not idle
            **_take_search_path(settings),
        }
        defaults = {"connect_timeout": CONNECT_SECONDS, "tcp_user_timeout": silence_ms, **_KEEPALIVES}
        settings = {**defaults, **settings, **default_sslmode(settings), "client_encoding": "utf8"}
        self.engine = create_engine(
            "postgresql+psycopg://", creator=lambda: self._connect(settings), max_overflow=-1, pool_pre_ping=True
        )

    def _connect(self, settings: dict[str, Any]) -> TimedConnection:
        try:
            connection = TimedConnection.connect(
                **settings, autocommit=True, cursor_factory=SingleMessageCursor, prepare_threshold=None
            )
        except (psycopg.Error, UnicodeError) as error:
            cause = self._cause(error).rpartition("failed: ")[2].removeprefix("FATAL: ")
            if "does not support SSL" in str(error):
                advice = "Turn on TLS at the server. On a network that is itself encrypted, add ?sslmode=disable."
            elif "FATAL" in str(error):
                advice = "Check the URL's database, user and password."
            else:
                advice = "Check that the server is running, and the URL's host and port."
            raise Refusal(f"Can't connect to {self.name}: {cause}.", advice, code="unavailable") from None
        connection.answer_seconds = LOCK_SECONDS + self._silence_seconds  # the wait for a lock is silent too
        return connection

    def _cause(self, error: BaseException | None) -> str:
        said = str(error)
        for password in self._passwords:
            said = said.replace(password, "***")
        return " ".join(said.partition("\n")[0].split()).rstrip(".")

    @contextmanager
    def _begun(self, write: bool, long: bool) -> Iterator[Connection]:
        """Begin a transaction and set its time-outs in one message, so that it is never open without them."""
        local = {**self._local_settings, "lock_timeout": f"{LOCK_SECONDS}s"}
        calls = (sql.SQL("set_config({}, {}, true)").format(name, str(value)) for name, value in local.items())
        with self.engine.connect() as connection:
            driver = cast(TimedConnection, connection.connection.driver_connection)
            configure = f"SELECT {sql.SQL(', ').join(calls).as_string(driver)}"
            steps = (_WRITING, configure, self._lock) if write else (_READING, configure)
            connection.exec_driver_sql("; ".join(steps), execution_options={"no_parameters": True})
            driver.start_heartbeat(self._silence_seconds / _BEATS_PER_SILENCE)
            yield connection
            connection.commit()

    def explain(self, error: DBAPIError) -> Refusal:
        cause = self._cause(error.orig)
        if error.connection_invalidated:
            return Refusal(
                f"The connection to {self.name} was lost: {cause}.",
                f"The command was stored whole or not at all: {action('log', last='1')} shows which.",
                code="unavailable",
            )
        match error.orig:
            case psycopg.errors.LockNotAvailable():
                return self.busy()
            case psycopg.errors.UndefinedTable() if VERSION_TABLE in (error.statement or ""):
                return self.not_a_campaign()
            case psycopg.errors.InsufficientPrivilege() | psycopg.errors.ReadOnlySqlTransaction():
                advice = "Connect as a user who may read and write there."
            case psycopg.errors.InvalidSchemaName():
                advice = "Create the schema that the URL names, with CREATE SCHEMA."
            case psycopg.errors.DiskFull():
                advice = "The campaign is intact: free some space on the server and try again."
            case _:
                advice = f"If it happens again, try {action('verify')}, and look in the server's log."
        return Refusal(f"The server of {self.name} refused: {cause}.", f"{NOTHING_STORED} {advice}", code="unavailable")

    @contextmanager
    def creating(self) -> Iterator[Database]:
        """Give this database to fill, if it is empty. Tables are made in one transaction, so a failure leaves none."""
        self._lock = _FOUNDING_LOCK
        try:
            with self.transaction(write=True) as connection:
                if inspect(connection).get_table_names():
                    raise Refusal(
                        f"{self.name} already holds tables, and is never overwritten.",
                        f"Point {flag('campaign')} to an empty database.",
                        code="already_exists",
                    )
                if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                    raise Refusal(
                        f"{self.name} can't hold every name, because its encoding is not UTF8.",
                        "Make a database with `createdb --encoding UTF8 --template template0`.",
                        code="unavailable",
                    )
                yield self
        finally:
            self._lock = _TABLE_LOCK
            self.close()

    def keep_safety_copy(self, revision: str) -> str:
        with self.transaction(write=True) as connection:
            for table in ("events", "seals"):
                copy = f"{table}_schema_{revision}_bak"
                connection.exec_driver_sql(f"DROP TABLE IF EXISTS {copy}; CREATE TABLE {copy} AS TABLE {table}")
        return f"the tables named *_schema_{revision}_bak"


def _settings(url: str) -> dict[str, Any]:
    """Read a URL's connection settings. A refusal quotes nothing, since any part of a bad URL may be its password."""
    bad = Refusal(
        "That PostgreSQL URL can't be read, or has a parameter that libpq does not know.",
        "Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE. In a password, write @ as %40, / as %2F, "
        "? as %3F, & as %26, % as %25 and a space as %20.",
        code="invalid_argument",
    )
    if not (found := _URL.fullmatch(url)):
        raise bad
    try:
        settings = conninfo_to_dict(f"postgresql://{found['rest']}")
    except (psycopg.Error, UnicodeError):
        raise bad from None
    shown = " ".join(str(value) for key, value in settings.items() if key not in _SECRET_SETTINGS)
    if "password=" in shown.lower() or not re.fullmatch("[0-9,]*", str(settings.get("port", ""))):
        raise bad
    if not re.fullmatch("[0-9]{0,9}", str(settings.get("tcp_user_timeout", ""))):
        raise Refusal(
            "The URL's tcp_user_timeout must be a whole number of milliseconds, of at most nine digits.",
            "For two minutes, write tcp_user_timeout=120000.",
            code="invalid_argument",
        )
    return settings


def _take_search_path(settings: dict[str, Any]) -> dict[str, str]:
    """Take the search path out of `options`, which a pooler refuses or drops, so opening another campaign."""
    paths = _SEARCH_PATH.findall(settings.get("options", ""))
    if not paths:
        return {}
    settings["options"] = _SEARCH_PATH.sub("", settings["options"]).strip()
    return {"search_path": re.sub(r"\\(.)", r"\1", paths[-1])}
