"""Reading the campaign, now or as it was."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, TypeVar

from campaign import results
from campaign.api.base import CampaignBase, Location
from campaign.api.declarations import Param, reading
from campaign.api.names import Acts, acts
from campaign.api.offers import with_offers
from campaign.api.parameters import (
    ScenarioName,
)
from campaign.api.toml_files import load_rulebook
from campaign.ledger import limits
from campaign.store.tables import LARGEST
from campaign.views import notes
from campaign.views.history import entries
from campaign.views.search_terms import SearchTerms, search_terms
from campaign.views.things import lists
from campaign.views.visibility.lookup import ANYTHING, find, find_act, find_anything, find_entry, means_entry

AnyThing = Annotated[str | int, Param("A name or any id, an entry's included.", "THING")]
At = Annotated[str | int | None, Param("What the record said once this entry was written.", "E", past=True)]
Corrected = Annotated[bool, Param("With --at: the story as told today, up to that entry.", past=True)]
AtSession = Annotated[int | None, Param("The story as told today, to the end of this play session.", "N", past=True)]
Last = Annotated[int | None, Param("Only the newest N.", "N")]
Before = Annotated[str | int | None, Param("Only what comes before this one.", "ID")]
T = TypeVar("T")


_FILTERS = {
    name: Annotated[kind, Param(help, word, flag="retired/in-play" if name == "retired" else "")]
    for name, (kind, word, help) in lists.filters_described().items()
}


def _count(given: int) -> int:
    return min(max(given, 0), LARGEST)


def _page(newest_first: Iterable[T], last: int | None) -> list[T]:
    return list(islice(newest_first, None if last is None else _count(last)))[::-1]


class Queries(CampaignBase):
    _heading = "Reading"

    @reading("", everyday=True)
    def status(self, *, calendar: bool = True) -> results.Status:
        """List the loose ends, and what is running.

        Loose ends are calls for help, open, paused and disputed scenarios, dying characters, this play
        session's wins with a Fief or a fate still to choose, overdue Liens and the estates of the dead.
        """
        from campaign.views.things import status

        with self._view() as view:
            return status.status(view, calendar)

    @reading("S1", everyday=True)
    def show(
        self,
        thing: AnyThing,
        *,
        at: At = None,
        corrected: Corrected = False,
        at_session: AtSession = None,
        all: Annotated[bool, Param("Add the Assets that do not count in a scenario.")] = False,
    ) -> results.Shown:
        """Show a thing. For a scenario: its pools, its ladder and what to type next."""
        from campaign.views.things import thing_results

        with self._view_at(at, corrected, at_session) as view:
            found = find_anything(view, thing)
            view.uncounted |= all
            if isinstance(found, int):
                entry = entries.entry_result(view, view.transaction.journal.entry(found))
                for note in notes.notes_among(view, [entry["id"]]):
                    entry["note"] = notes.note_result(view, note)
                return entry
            return with_offers(view, thing_results.thing_result(view, found))

    @reading("liens --bearer Oru --status active", everyday=True, keywords=_FILTERS)
    def list(
        self,
        what: Annotated[
            str, Param("characters, factions, assets, liens, worlds, scenarios, dispatches, sessions or notes.", "WHAT")
        ],
        /,
        *,
        at: At = None,
        corrected: Corrected = False,
        at_session: AtSession = None,
        last: Last = None,
        before: Before = None,
        **filters: str | int | None,
    ) -> results.Listing:
        """List things of one kind. Each filter says what it applies to.

        To page back through a long list, give --last, and then --before the first id that it showed.
        """
        with self._view_at(at, corrected, at_session, long=last is None) as view:
            return {
                "items": [with_offers(view, item) for item in _page(lists.listed(view, what, filters, before), last)]
            }

    @reading('"Ines Kessary"', long=True)
    def search(
        self,
        words: Annotated[str, Param("Each must be there. Case, accents and punctuation are ignored.", "WORDS")],
        *,
        most: Annotated[int, Param("How many to show of each kind. Default: 10.", "N")] = 10,
    ) -> results.Found:
        """Find things, fights, notes and entries by their words, people or worlds."""
        from campaign.views.search import search

        with self._view() as view:
            return search(view, SearchTerms(words), _count(most))

    @reading('--search "brand rating"', everyday=True)
    def log(
        self,
        thing: Annotated[str | None, Param("Only entries that concern it.", "THING")] = None,
        *,
        all: Annotated[bool, Param("Add struck entries, undos and redos.")] = False,
        search: Annotated[str | None, Param("Only entries that hold each of these words.", "TEXT")] = None,
        author: Annotated[str | None, Param("Only entries that they recorded.", "NAME")] = None,
        session: Annotated[int | None, Param("Only this play session.", "N")] = None,
        last: Last = None,
        before: Before = None,
        story: Annotated[bool, Param("In the order of the story, not of writing.", past=True)] = False,
    ) -> results.Log:
        """Tell the story so far, oldest first."""
        with self._view(long=bool(search or author) or not (thing or session or last)) as view:
            subject = find(view, thing, ANYTHING, struck=all) if thing else None
            told = entries.log(
                view,
                subject,
                everything=all,
                terms=search_terms(search),
                by=author,
                session=session,
                in_story_order=story,
                before=None if before is None else find_entry(view, before),
            )
            return {"entries": _page(told, last)}

    @reading("L7", everyday=True)
    def why(self, thing: AnyThing) -> results.Why:
        """Trace a thing's causes back to the declarations."""
        from campaign.views.things.why import CauseChain

        with self._view() as view:
            chain, found = CauseChain(view), find_anything(view, thing)
            if isinstance(found, int):
                chain.entry(found, 0)
                return {"id": f"E{found}", "name": f"Entry {found}", "causes": chain.causes}
            chain.thing(found)
            return {"id": found, "name": view.name(found), "causes": chain.causes}

    @reading("S3 --without E41 --give Oru=1")
    def replay(
        self,
        scenario: ScenarioName,
        *,
        without: Annotated[
            Acts, Param("What if this entry had not been made, or this Asset had not counted?", "E|ASSET")
        ] = (),
        give: Annotated[Mapping[str, int] | None, Param("What if they had N more advantages?", "WHO=N")] = None,
        rules: Annotated[Location | None, Param("What if this rulebook had applied?", "RULES", source=True)] = None,
    ) -> results.Replay:
        """Step through a scenario, or ask what if. It stores nothing."""
        from campaign.history import replay, strikes
        from campaign.views.scenarios.replays import check_traces_no_thief, replay_result

        with self._view() as view:
            state, imagined = view.transaction.scenario(find(view, scenario, "S")), None
            named = [act if means_entry(view, act, "SA") else find(view, str(act), "SA") for act in acts(without)]
            assets = [str(thing) for thing in named if str(thing)[0] == "A"]
            entries = (find_act(view, act) for act in named if act not in assets)
            left_out = [strikes.strikeable(view.transaction, entry).number for entry in entries]
            check_traces_no_thief(view, left_out, assets)
            gifts = {find(view, who, "C"): limits.points(points) for who, points in (give or {}).items()}
            if named or gifts or rules:
                rulebook = load_rulebook(rules) if rules else None
                imagined = replay.what_if(view.transaction, state, left_out, assets, gifts, rulebook)
            result = replay_result(view, state, imagined)
            with_offers(view, result["scenario"])
            return result
