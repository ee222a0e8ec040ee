"""What has been posted to each webhook. It is no part of the history, and a webhook is known only by a digest."""

import json
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from campaign.store.statements import execute, insert

# Each message's id, if it was confirmed, and the digest of its text.
Messages = Sequence[tuple[str | None, str]]


class Posts:
    def __init__(self, connection: Connection, webhook: str) -> None:
        self._connection, self._webhook = connection, webhook
        self._execute = partial(execute, connection, webhook=webhook)

    def since(self) -> int | None:
        """The number of the first dispatch that is owed to this webhook, once that has been chosen."""
        since: int | None = self._execute("SELECT since FROM webhooks WHERE webhook = :webhook").scalar()
        return since

    def start(self, since: int) -> None:
        self._execute("DELETE FROM webhooks WHERE webhook = :webhook")
        insert(self._connection, "webhooks", [{"webhook": self._webhook, "since": since}])

    def all(self, subject: str | None = None) -> dict[str, Messages]:
        """By subject: a dispatch's id, or `recap N`."""
        sql = "SELECT subject, messages FROM posts WHERE webhook = :webhook"
        rows = self._execute(f"{sql} AND subject = :subject" if subject else sql, subject=subject)
        return {each: [(message, digest) for message, digest in json.loads(stored)] for each, stored in rows}

    def note(self, subject: str, messages: Messages) -> None:
        self._execute("DELETE FROM posts WHERE webhook = :webhook AND subject = :subject", subject=subject)
        row = {"webhook": self._webhook, "subject": subject, "messages": json.dumps(messages)}
        insert(self._connection, "posts", [row])
