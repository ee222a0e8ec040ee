"""A psycopg connection on which neither end waits for ever for the other.

TCP's keepalives are not enough, because a relay or a pooler goes on acknowledging when whatever lies behind it has
gone. So the client stops waiting for an answer, and the server ends a transaction in which it hears nothing.
"""

import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any

import psycopg
from psycopg.abc import RV, Params, PQGen

from campaign.background import in_background
from campaign.store.engines.database import chunks


class SingleMessageCursor(psycopg.ClientCursor[Any]):
    """Sends each query as one message, with its values quoted by the driver.

    The server runs no time-out between the several messages of a bound statement or a pipeline, so a connection
    that fell silent there would keep its lock. Nor is anything prepared, which a pooler would lose.
    """

    def executemany(self, query: Any, params_seq: Iterable[Params], *, returning: bool = False) -> None:
        for rows in chunks(list(params_seq)):
            self.execute(";".join(self.mogrify(query, row) for row in rows))


class TimedConnection(psycopg.Connection[Any]):
    answer_seconds = float("inf")

    @cached_property
    def _heartbeat(self) -> ExitStack:
        return ExitStack()

    def wait(self, gen: PQGen[RV], *args: Any, **kwargs: Any) -> RV:
        """Run an exchange with the server, and give up if it falls silent. Every exchange passes through here."""
        return super().wait(self._until_silent(gen), *args, **kwargs)

    def _until_silent(self, exchange: PQGen[RV]) -> PQGen[RV]:
        """Relay an exchange until the server has been silent too long. psycopg resumes it ten times a second."""
        try:
            awaited = next(exchange)
            heard = time.monotonic()
            while True:
                ready = yield awaited
                if ready:
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.answer_seconds:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"the server did not answer for {self.answer_seconds:g} seconds")
                awaited = exchange.send(ready)
        except StopIteration as finished:
            result: RV = finished.value
            return result

    def start_heartbeat(self, seconds: float) -> None:
        """Until the transaction ends, tell the server this often that we are still here, however busy or idle."""

        def beat(stopped: threading.Event) -> None:
            with suppress(psycopg.Error):  # the transaction's own next statement meets the same failure
                while not stopped.wait(seconds):
                    self.execute("")

        self._heartbeat.enter_context(in_background("postgres-heartbeat", beat))

    def commit(self) -> None:
        self._heartbeat.close()
        super().commit()

    def rollback(self) -> None:
        self._heartbeat.close()
        super().rollback()

    def close(self) -> None:
        self._heartbeat.close()
        super().close()
