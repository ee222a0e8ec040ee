"""The short readings that tell one reader of the table where they stand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import cast

from campaign import results
from campaign.api.base import CampaignBase
from campaign.ledger.things import WARS, Character
from campaign.views import desk, labels
from campaign.views.desk import Item
from campaign.views.documents import briefings, preparations
from campaign.views.documents.sources import ReportSources
from campaign.views.history.page_changes import CALLS
from campaign.views.labels import Label
from campaign.views.stakes import Stakes
from campaign.views.things import things
from campaign.views.things.information import information_owed
from campaign.views.visibility.knowers import is_seen_to_know
from reports.documents.document import Block, Debts, Ref

__all__ = ["CALLS", "WARS", "DeskReadings", "Item", "Label"]

# How many of a character's debtors and creditors have their own debts drawn too.
_NEIGHBOURS = 8


class DeskReadings:
    """Reads a campaign as its viewer knows it. It is no part of the public API."""

    def __init__(self, campaign: CampaignBase) -> None:
        self._view = campaign._view

    def label(self, thing: str) -> Label | None:
        with self._view() as view:
            return labels.label(view, thing)

    def tells_a_secret(self, entry: str) -> bool:
        with self._view() as view:
            return labels.tells_a_secret(view, int(entry[1:]))

    def news(self, after: int | None) -> list[Item]:
        """What the viewer was told `after` an entry, then the fights that need them."""
        with self._view() as view:
            told = desk.heard_since(view, after) if after is not None and view.viewer else ()
            return [*told, *desk.fights(view)]

    def heard(self, most: int) -> list[Item]:
        with self._view() as view:
            return list(islice(desk.heard(view), most))

    def outstanding(self) -> list[Item]:
        with self._view() as view:
            return list(desk.outstanding(view))

    def information(self) -> list[results.InformationOwed]:
        with self._view() as view:
            return information_owed(view)

    def domain(self, who: str) -> list[str]:
        with self._view() as view:
            return desk.domain(view, who)

    def stakes(self, scenario: str, who: str, *, you: bool, terms: bool = False) -> list[str]:
        """What would happen to someone if a scenario ended by the numbers, or else on its `terms`."""
        with self._view() as view:
            stakes = Stakes(view, scenario, who, you)
            return stakes.on_the_terms() if terms else stakes.by_the_numbers()

    def knowing(self, people: Iterable[str], secrets: Sequence[str]) -> list[str]:
        """Those of the people who, as far as the viewer can tell, know all of these things."""
        with self._view() as view:
            hidden = [thing for thing in secrets if not view.public().knows(thing)]
            return [who for who in people if all(is_seen_to_know(view, who, thing) for thing in hidden)]

    def wars_of(self, people: Iterable[str]) -> list[str]:
        """The wars that are being waged by or against these characters, or by or against their factions."""
        with self._view() as view:
            sides = {*people}
            sides |= {each.id for who in sides for each in view.ledger.naming(Character, who) if who in each.members}
            wars = view.refs(view.transaction.active_wars())
            return [war for war in wars if not sides.isdisjoint(view.transaction.lien(war).parties)]

    def debts_around(self, who: str) -> Debts:
        """Who owes someone and whom they owe, and what those owe each other."""
        with self._view() as view:

            def owing(party: str) -> dict[str, tuple[str, str]]:
                debts = (lien for lien in things.liens_of(view, party) if lien.is_a_debt)
                return {lien.id: (lien.bearer, lien.owed_to) for lien in debts if lien.owed_to}

            drawn = owing(who)
            others = Counter(party for pair in drawn.values() for party in pair if party != who)
            near = [party for party, _ in others.most_common(_NEIGHBOURS)]
            for party in near if near[1:] else ():
                drawn |= {lien: pair for lien, pair in owing(party).items() if set(pair) <= set(near)}
            pairs = (tuple(Ref(view.name(each), each) for each in pair) for pair in drawn.values())
            return Debts(Counter(cast(Iterable[tuple[Ref, Ref]], pairs)))

    def briefing(self, since: int | None = None) -> tuple[int, list[Block]]:
        """The viewer's briefing or the facilitator's preparation, after the number of the session that it starts at."""
        with self._view(long=since is not None) as view:
            sources = ReportSources(view)
            start = next((each for each in sources.sessions.all if each.number == since), None)
            start = start or briefings.default_session(sources.sessions)
            if view.viewer is None:
                return start.number, list(preparations.preparation(sources, start).blocks)
            return start.number, list(briefings.briefing(sources, start)[0].blocks)
