"""Opening a campaign, and the transactions in which every method runs."""

import copy
import getpass
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Self

from campaign.api.arguments import checked_arguments
from campaign.api.context import CommandContext
from campaign.api.rulebook_files import load_rulebook
from campaign.ledger import limits
from campaign.ledger.events import CampaignFounded, RulebookAdopted
from campaign.store.store import Store
from campaign.store.transaction import Progress, Transaction
from campaign.views.lookup import find, find_entry
from campaign.views.viewer_filter import ViewerFilter
from combat.refusal import AlreadyDone, Refusal
from combat.spelling import flag

Location = str | os.PathLike[str]
DEFAULT_LOCATION = "campaign.myriad"


class _Batch(threading.local):
    transaction: Transaction | None = None
    spoiled: Refusal | None = None


@checked_arguments
class CampaignBase:
    def __init__(
        self, location: Location = DEFAULT_LOCATION, *, author: str | None = None, progress: Progress | None = None
    ) -> None:
        """`progress` is called during long work with a description, the amount done and the total."""
        self._author = _author(author)
        self._because: str | int | None = None
        self._request_key: str | None = None
        self._seen: str | None = None
        self._terminal = True
        self._viewer: tuple[str, ...] | None = None
        self._batch = _Batch()
        self._store = Store.open(os.fspath(location), progress)

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith(__package__):
            checked_arguments(cls)

    @classmethod
    def init(
        cls,
        title: str,
        location: Location = DEFAULT_LOCATION,
        *,
        rules: Location = "standard",
        author: str | None = None,
    ) -> Self:
        """Start a campaign. Nothing is ever overwritten."""
        founding = [CampaignFounded(title=limits.label(title, "title")), RulebookAdopted(rulebook=load_rulebook(rules))]
        with Store.creating(os.fspath(location)) as transaction:
            transaction.append(founding, _author(author))
        return cls(location, author=author)

    def close(self) -> None:
        self._store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def acting(
        self,
        *,
        author: str | None = None,
        because: str | int | None = None,
        request_key: str | None = None,
        seen: str | None = None,
        terminal: bool | None = None,
    ) -> Self:
        """The same campaign, writing with another author or a stated cause.

        A command with a `request_key` that is already in the history raises `AlreadyDone`.
        With `seen`, a scenario's `version`, it is refused if something that bears on it has changed since.
        With `terminal=False`, warnings and obstacles are worded with no commands or flags.
        """
        other = copy.copy(self)
        other._author = _author(author) if author else self._author
        other._because = because or self._because
        other._request_key = limits.optional_label(request_key, "request key") or self._request_key
        other._seen = self._seen if seen is None else seen
        other._terminal = self._terminal if terminal is None else terminal
        return other

    def seen_by(self, *characters: str) -> Self:
        """The same campaign, as these characters know it; with none, as the public does.

        It writes only what a player may, and only as these characters.
        """
        other = copy.copy(self)
        other._viewer = characters
        return other

    @contextmanager
    def batch(self) -> Iterator[Self]:
        """Store all the writes in the block as one command, or none of them. One undo takes it back."""
        if self._batch.transaction:
            yield self
            return
        with self._store.transaction(write=True) as transaction:
            self._check_not_repeated(transaction)
            self._batch.transaction, self._batch.spoiled = transaction, None
            try:
                yield self
            finally:
                self._batch.transaction = None
            if self._batch.spoiled:  # caught by the caller, but it left half a command behind
                raise self._batch.spoiled

    @contextmanager
    def _view(self, *, write: bool = False) -> Iterator[ViewerFilter]:
        """One transaction, seen through the viewer filter. Refusals leave it with their names spelled."""
        with ExitStack() as stack:
            transaction = self._batch.transaction or stack.enter_context(self._store.transaction(write=write))
            view, head = ViewerFilter(transaction, None), transaction.head
            try:
                if self._viewer is not None:
                    view = ViewerFilter(transaction, frozenset(find(view, name, "C") for name in self._viewer))
                view.terminal = self._terminal
                yield view
            except Refusal as refusal:
                worded = view.worded(refusal)
                if transaction.head != head:
                    self._batch.spoiled = worded
                raise worded from None

    @contextmanager
    def _view_at(self, at: str | int | None = None, corrected: bool = False) -> Iterator[ViewerFilter]:
        with self._view() as view:
            if at is None:
                if corrected:
                    raise Refusal(
                        f"{flag('corrected')} needs a point in the history.",
                        f"Add {flag('at', 'ENTRY')}.",
                        code="invalid_argument",
                    )
                yield view
                return
            transaction, entry = view.transaction, find_entry(view, at)
            struck = transaction.standing.struck if corrected else transaction.journal.struck_as_of(entry)
            timeline = transaction.timeline(struck, view.hides_spending)
            then = ViewerFilter(transaction, view.viewer, entry, timeline.at(entry))
            then.terminal = view.terminal
            yield then

    @contextmanager
    def _command(self) -> Iterator[CommandContext]:
        with self._view(write=True) as view:
            if not self._batch.transaction:
                self._check_not_repeated(view.transaction)
            yield CommandContext(view, self._author, self._because, self._request_key, self._seen)

    def _check_not_repeated(self, transaction: Transaction) -> None:
        if self._request_key and transaction.index.touching(f"request:{self._request_key}"):
            raise AlreadyDone(
                "That has already been recorded.", "It was stored once, and not again.", code="already_done"
            )

    def _outside_a_batch(self, command: str) -> None:
        if self._batch.transaction:
            raise Refusal(f"`{command}` can't be part of a batch.", "Run it by itself.", code="invalid_argument")


def _author(given: str | None) -> str:
    try:
        return limits.label(given or os.environ.get("MYRIAD_AUTHOR") or getpass.getuser(), "author")
    except (ImportError, KeyError, OSError):  # a user with no login name
        return "facilitator"
