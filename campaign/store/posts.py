"""What has been posted to each webhook. It is no part of the history, and a webhook is known only by a digest."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from campaign.store.tables import posts, webhooks

# Each message's id, if it was confirmed, and the digest of its text.
Messages = Sequence[tuple[str | None, str]]


class Posts:
    def __init__(self, connection: Connection, webhook: str) -> None:
        self._connection, self._webhook = connection, webhook

    def since(self) -> int | None:
        """The number of the first dispatch that is owed to this webhook, once that has been chosen."""
        since: int | None = self._connection.scalar(select(webhooks.c.since).where(webhooks.c.webhook == self._webhook))
        return since

    def start(self, since: int) -> None:
        self._connection.execute(delete(webhooks).where(webhooks.c.webhook == self._webhook))
        self._connection.execute(insert(webhooks), {"webhook": self._webhook, "since": since})

    def all(self, subject: str | None = None) -> dict[str, Messages]:
        """By subject: a dispatch's id, or `recap N`."""
        wanted = select(posts.c.subject, posts.c.messages).where(posts.c.webhook == self._webhook)
        rows = self._connection.execute(wanted.where(posts.c.subject == subject) if subject else wanted)
        return {each: [(message, digest) for message, digest in json.loads(stored)] for each, stored in rows}

    def note(self, subject: str, messages: Messages) -> None:
        self._connection.execute(delete(posts).where(posts.c.webhook == self._webhook, posts.c.subject == subject))
        row = {"webhook": self._webhook, "subject": subject, "messages": json.dumps(messages)}
        self._connection.execute(insert(posts), row)
