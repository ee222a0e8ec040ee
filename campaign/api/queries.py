"""Reading the campaign, now or as it was."""

from collections.abc import Mapping

from campaign import results
from campaign.api.base import Base, Location
from campaign.api.context import Acts, several
from campaign.api.rulebook_files import load_rulebook
from campaign.ledger import limits
from campaign.views import entries, lists, status, thing_results
from campaign.views.lookup import ANYTHING, find, find_act, find_anything


class Reading(Base):
    def status(self) -> results.Status:
        with self._reading() as lens:
            return status.status(lens)

    def show(self, thing: str | int, *, at: str | int | None = None, corrected: bool = False) -> results.Shown:
        """`at` gives what the record said once that entry was written; `corrected` leaves out what is struck today."""
        with self._reading(at, corrected) as lens:
            found = find_anything(lens, thing)
            if isinstance(found, int):
                return entries.entry_result(lens, lens.books.journal.entry(found))
            return thing_results.thing_result(lens, found)

    def list(
        self,
        what: str,
        /,
        *,
        at: str | int | None = None,
        corrected: bool = False,
        last: int | None = None,
        **filters: str | None,
    ) -> results.Listing:
        """The filters are the command's, such as `holder="Ines"`. `last` keeps only that many of the newest."""
        with self._reading(at, corrected) as lens:
            return {"items": lists.listed(lens, what, filters, last)}

    def log(
        self,
        thing: str | None = None,
        *,
        all: bool = False,
        search: str | None = None,
        author: str | None = None,
        session: int | None = None,
        last: int | None = None,
    ) -> results.Log:
        """Oldest first. `all` adds struck entries, undos and redos. `search` needs each of its words."""
        with self._reading() as lens:
            subject = find(lens, thing, ANYTHING, struck=all) if thing else None
            return {"entries": entries.log(lens, subject, all, search, author, session, last)}

    def why(self, thing: str | int) -> results.Why:
        from campaign.views.why import Chain

        with self._reading() as lens:
            chain, found = Chain(lens), find_anything(lens, thing)
            if isinstance(found, int):
                chain.entry(found, 0)
                return {"id": f"E{found}", "name": f"Entry {found}", "causes": chain.causes}
            chain.thing(found)
            return {"id": found, "name": lens.name(found), "causes": chain.causes}

    def replay(
        self,
        scenario: str,
        *,
        without: Acts = (),
        give: Mapping[str, int] | None = None,
        rules: Location | None = None,
    ) -> results.Replay:
        """Step by step. Any of the options makes it a what-if as well. It stores nothing."""
        from campaign.history import replay, strikes
        from campaign.views.history import replay_result

        with self._reading() as lens:
            state, imagined = lens.books.scenario(find(lens, scenario, "S")), None
            left_out = [strikes.strikeable(lens.books, find_act(lens, act)).number for act in several(without)]
            gifts = {find(lens, who, "C"): limits.points(points) for who, points in (give or {}).items()}
            if left_out or gifts or rules:
                imagined = replay.what_if(lens.books, state, left_out, gifts, load_rulebook(rules) if rules else None)
            return replay_result(lens, state, imagined)
