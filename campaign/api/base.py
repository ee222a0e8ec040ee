"""Opening a campaign, and the transactions in which every method runs."""

import copy
import getpass
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Annotated, Any, Self

from campaign import results
from campaign.api import receipts
from campaign.api.acting import Acting
from campaign.api.context import CommandContext
from campaign.api.declarations import DECLARED, RUNNING, Param, python_only
from campaign.api.names import acts
from campaign.api.parameters import After, Author, Cascade, InSession, Keep, KeepRest, Lower, LowerRest, Strike
from campaign.api.toml_files import load_rulebook
from campaign.history.decisions import Decisions
from campaign.history.places import find_session
from campaign.ledger import limits
from campaign.ledger.events import CampaignFounded, RulebookAdopted
from campaign.play.policy import FACILITATOR, VIEWER, with_factions
from campaign.store.store import Store
from campaign.store.story.order import END, just_before
from campaign.store.transaction import Progress, Transaction
from campaign.views.visibility.lookup import find_entry
from campaign.views.visibility.readers import find_readers
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import AlreadyDone, Refusal, either
from combat.spelling import flag

Location = str | os.PathLike[str]
DEFAULT_LOCATION = "campaign.myriad"


class _Reading(threading.local):
    transaction: Transaction | None = None
    viewers: dict[tuple[str, ...], frozenset[str]]  # whom the names given to `seen_by` mean in it


class _Batch(threading.local):
    transaction: Transaction | None = None
    spoiled: Refusal | None = None
    key: str | None = None
    acting: Acting


class CampaignBase:
    # Where the help and the reference list a subclass's commands.
    _heading = ""
    _viewer: tuple[str, ...] | None = None

    @python_only(who=VIEWER)
    def __init__(
        self, location: Location = DEFAULT_LOCATION, *, author: str | None = None, progress: Progress | None = None
    ) -> None:
        """`progress` is called during long work with a description, the amount done and the total."""
        self._acting = Acting(_author(author))
        self._reading, self._batch = _Reading(), _Batch()
        self._store = Store.open(os.fspath(location), progress)

    def __init_subclass__(cls) -> None:
        """Refuse a public method of ours that does not say who may call it, which would be open to players."""
        undeclared = [name for name in vars(cls) if not name.startswith("_") and name not in DECLARED]
        if undeclared and cls.__module__.startswith("campaign."):
            raise TypeError(f"{cls.__name__}.{undeclared[0]} needs @command, @reading or @python_only.")

    @classmethod
    @python_only(who=VIEWER)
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

    @python_only(who=VIEWER)
    def close(self) -> None:
        self._store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @python_only(who=VIEWER)
    def acting(
        self,
        *,
        author: Author = None,
        because: Annotated[
            str | int | None,
            Param("The entry or scenario that caused it.", "ID", label="Its cause in the story, such as S3 or E12"),
        ] = None,
        request_key: str | None = None,
        seen: Annotated[str | None, Param("Refuse if the scenario has changed since.", "VERSION")] = None,
        terminal: bool | None = None,
        session: InSession = None,
        after: After = None,
        reason: Annotated[
            str | None, Param("Why it is entered late.", "TEXT", past=True, label="Why it is late")
        ] = None,
        keep: Keep = (),
        lower: Lower = (),
        strike: Strike = (),
        lower_rest: LowerRest = False,
        keep_rest: KeepRest = False,
        cascade: Cascade = False,
        dry_run: Annotated[bool, Param("Show what it would do, and store nothing.", past=True)] = False,
        uncounted: bool | None = None,
    ) -> Self:
        """The same campaign, writing with another author or a stated cause, or into the past.

        A command with a `request_key` that is already in the history raises `AlreadyDone`.
        With `seen`, a scenario's `version`, it is refused if something that bears on it has changed since.
        With `terminal=False`, warnings and obstacles are worded with no commands or flags.
        With `uncounted=False`, pools leave out the Assets that do not count, which is quicker.
        It goes at the end of a play `session`, or `after` an entry, for a `reason`. Whatever that would break needs
        a decision: `keep`, `lower` or `strike`, or else `lower_rest`, then `keep_rest`, then `cascade`.
        With `dry_run` it stores nothing, and its `entry` is None.
        """
        if session is not None and after is not None:
            raise either("An entry has one place.", flag("session"), flag("after"))
        given: dict[str, Any] = {
            "author": _author(author) if author else None,
            "because": because or None,
            "request_key": limits.optional_label(request_key, "request key"),
            "seen": seen,
            "terminal": terminal,
            "uncounted": uncounted,
            "reason": limits.optional_text(reason, "reason"),
            "dry_run": dry_run or None,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        if session is not None or after is not None:
            changes |= {"session": session, "after": after}
        other = copy.copy(self)
        decided = Decisions(acts(keep), acts(lower), acts(strike), lower_rest, keep_rest, cascade)
        other._acting = self._acting._replace(**changes).deciding(decided)
        return other

    @python_only(who=FACILITATOR)
    def seen_by(self, *characters: str) -> Self:
        """The same campaign, as these characters or players know it; with none, as the public does.

        It writes only what a player may, and only as these characters.
        """
        other = copy.copy(self)
        other._viewer = characters
        return other

    @python_only(who=VIEWER)
    @contextmanager
    def reading(self) -> Iterator[Self]:
        """Answer all the queries in the block as of one moment, holding up no writer. It refuses any write."""
        with self._one_moment(long=True):
            yield self

    @contextmanager
    def _one_moment(self, *, long: bool) -> Iterator[None]:
        """Have every query in the block reuse one transaction. Unless it is `long`, writers wait for its end."""
        with self._transaction(write=False, long=long) as transaction:
            outer, self._reading.transaction = self._reading.transaction, transaction
            if outer is None:
                self._reading.viewers = {}
            try:
                yield
            finally:
                self._reading.transaction = outer

    @python_only(who=VIEWER)
    @contextmanager
    def batch(self, *, source: str | None = None, again: bool = False) -> Iterator[Self]:
        """Store all the writes in the block as one command, or none of them. One undo takes it back.

        `source` is the text that it was read from. The same one twice in a play session needs `again`.
        """
        if self._batch.transaction:
            yield self
            return
        with self._transaction(write=True) as transaction:
            self._check_not_repeated(transaction)
            self._batch.key = source and f"batch:{sha256(source.encode(errors='replace')).hexdigest()}"
            if self._batch.key and not again:
                _check_not_this_session(transaction, self._batch.key)
            transaction.dry_run = self._acting.dry_run
            self._batch.transaction, self._batch.spoiled, self._batch.acting = transaction, None, self._acting
            try:
                yield self
                if self._batch.spoiled:  # caught by the caller, but it left half a command behind
                    raise self._batch.spoiled
                if transaction.story_before:
                    self.batch_receipt()
            finally:
                self._batch.transaction = None

    @python_only(who=VIEWER)
    def batch_receipt(self) -> results.BatchReceipt:
        """Inside a batch, weigh what it has changed in the past. Otherwise that is done as the block ends."""
        if self._batch.transaction is None:
            raise Refusal("There is no batch to weigh.", "Call it inside `with campaign.batch():`.", code="wrong_state")
        with self._view() as view:
            acting = self._batch.acting._replace(session=None, after=None, because=None)
            wrote = bool(view.transaction.first_entry)
            return receipts.batch_receipt(CommandContext(view, acting).finish(), wrote)

    @contextmanager
    def _transaction(self, *, write: bool, long: bool = False) -> Iterator[Transaction]:
        """Reuse this thread's open transaction, or begin one."""
        if self._batch.transaction:
            yield self._batch.transaction
        elif self._reading.transaction is None:
            running = RUNNING.get(None)
            with self._store.transaction(write=write, long=long or bool(running and running.long)) as transaction:
                yield transaction
        elif write:
            raise Refusal("Nothing can be written during a reading.", "Write after the block.", code="wrong_state")
        else:
            with self._store.database.explaining():
                yield self._reading.transaction

    @contextmanager
    def _view(self, *, write: bool = False, long: bool = False) -> Iterator[ViewerFilter]:
        """One transaction, seen through the viewer filter. Refusals leave it with their names spelled."""
        with self._transaction(write=write, long=long) as transaction:
            if write and not self._batch.transaction:
                transaction.dry_run = self._acting.dry_run
            view, head = ViewerFilter(transaction, None), transaction.head
            try:
                if self._viewer is not None:
                    found = {} if self._batch.transaction or not self._reading.transaction else self._reading.viewers
                    if self._viewer not in found:
                        own = (who for name in self._viewer for who in find_readers(view, name))
                        found[self._viewer] = with_factions(transaction, own)
                    view = ViewerFilter(transaction, found[self._viewer])
                view.terminal, view.uncounted = self._acting.terminal, self._acting.uncounted
                yield view
            except Refusal as refusal:
                worded = view.worded(refusal)
                if transaction.head != head:
                    self._batch.spoiled = worded
                raise worded from None

    @contextmanager
    def _view_at(
        self, at: str | int | None = None, corrected: bool = False, session: int | None = None, long: bool = False
    ) -> Iterator[ViewerFilter]:
        """What the record said `at` an entry, or the story as it is told today up to there or to a session's end."""
        with self._view(long=long) as view:
            transaction = view.transaction
            if at is not None and session is not None:
                raise either("A reading has one point.", flag("at"), flag("at_session"))
            if session is not None:
                story, place = transaction.story, just_before(find_session(transaction.today, session).end)
            elif at is not None and corrected:
                story, place = transaction.story, transaction.story.place(find_entry(view, at))
            elif at is not None:
                story, place = view.story_as_of(find_entry(view, at)), END
            elif corrected:
                raise Refusal(
                    f"{flag('corrected')} needs a point in the history.",
                    f"Add {flag('at', 'ENTRY')}.",
                    code="invalid_argument",
                )
            else:
                yield view
                return
            yield view.of(transaction.timeline(story, hidden=view.hides_spending).at(place))

    @contextmanager
    def _command(self) -> Iterator[CommandContext]:
        acting, batch = self._acting, self._batch
        with self._view(write=not acting.trial) as view:
            if not batch.transaction:
                self._check_not_repeated(view.transaction)
            elif acting.dry_run and not batch.transaction.dry_run:
                raise Refusal(
                    "Only a whole batch can be a dry run.",
                    f"Give {flag('dry_run')} to the batch.",
                    code="invalid_argument",
                )
            else:
                batch.acting = batch.acting.deciding(acting.decided)
                acting = acting._replace(request_key=acting.request_key or batch.key)
            yield CommandContext(view, acting, in_a_batch=batch.transaction is not None)

    def _take_step(self, scenario: str, decide: Callable[[CommandContext, str], None]) -> results.ScenarioReceipt:
        """Store a command that is one decision in a scenario. `decide` is given that scenario's id."""
        with self._command() as context:
            s = context.scenario(scenario)
            decide(context, s)
            return receipts.scenario_receipt(s, context.finish())

    def _check_not_repeated(self, transaction: Transaction) -> None:
        if self._acting.request_key and transaction.index.touching(f"request:{self._acting.request_key}"):
            raise AlreadyDone(
                "That has already been recorded.", "It was stored once, and not again.", code="already_done"
            )

    def _without_a_scenario(self) -> None:
        """Refuse a version that nothing would check. A batch's is for those of its commands that have a scenario."""
        seen = self._acting.seen
        if seen is not None and not (self._batch.transaction and seen == self._batch.acting.seen):
            raise Refusal(
                f"{flag('seen')} gives the version of a scenario, and this command checks none.",
                "Leave it out.",
                code="invalid_argument",
            )

    def _outside_a_batch(self, command: str) -> None:
        if self._batch.transaction:
            raise Refusal(f"`{command}` can't be part of a batch.", "Run it by itself.", code="invalid_argument")


def _check_not_this_session(transaction: Transaction, key: str) -> None:
    """Refuse a batch of which anything stands that was written since the latest play session was started."""
    since = transaction.game.session_entry
    if earlier := next(filter(transaction.stands, transaction.index.touching(f"request:{key}", after=since)), None):
        raise AlreadyDone(
            f"This batch was already stored in this play session, from E{earlier} on.",
            f"If it did happen twice, add {flag('again')}.",
            code="already_done",
        )


def _author(given: str | None) -> str:
    try:
        return limits.label(given or os.environ.get("MYRIAD_AUTHOR") or getpass.getuser(), "author")
    except (ImportError, KeyError, OSError):  # a user with no login name
        return "facilitator"
