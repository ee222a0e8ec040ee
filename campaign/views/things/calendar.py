"""What is still to come, and what has just come to pass."""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import takewhile

from campaign import results
from campaign.ledger.things import Lien, is_overdue
from campaign.views.history.sentences import due_terms, lien_terms
from campaign.views.things.battles_in_flight import Arrival, BattlesInFlight
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import listing

Items = Iterator[results.CalendarItem]


def overdue(view: ViewerFilter) -> list[Lien]:
    game, due = view.transaction.game, view.transaction.liens_due
    past = due("session", until=(game.session or 0) - 1)
    past += [] if game.year is None else due("year", until=game.year - 1)
    return list(_liens(view, past))


def upcoming(view: ViewerFilter) -> Items:
    """List the overdue, then the Liens that go by play sessions, then everything by its year. Read as needed."""
    game, due = view.transaction.game, view.transaction.liens_due

    def by_session(lien: Lien) -> bool:
        return lien.due_year is None or (lien.due_session is not None and lien.due_session == game.session)

    def pending(dated: list[tuple[int, str]]) -> Iterator[Lien]:
        return (lien for lien in _liens(view, dated) if not is_overdue(lien, game))

    yield from (_due(view, lien) for lien in overdue(view))
    yield from (_due(view, lien) for lien in pending(due("session")) if by_session(lien))
    dated = (_due(view, lien) for lien in pending(due("year")) if not by_session(lien))
    yield from _by_year(dated, _battles(view, BattlesInFlight(view.transaction).after(game.year)))


def came_to_pass(view: ViewerFilter) -> list[results.CalendarItem]:
    """List what the latest play session has reached, and no earlier one had."""
    *earlier, now = view.transaction.today.sessions
    session, due = earlier[-1].number, view.transaction.liens_due
    year = max((each.year for each in earlier if each.year is not None), default=None)

    def is_news(lien: Lien) -> bool:
        by_year = lien.due_year is not None and year is not None and lien.due_year <= year
        return not by_year and not (lien.due_session is not None and lien.due_session <= session)

    by_session = list(filter(is_news, _liens(view, due("session", session, now.number))))
    items = [_due(view, lien) for lien in by_session]
    if (reached := now.year) is not None:
        dated = due("year", until=reached) if year is None else due("year", year, reached)
        liens = (_due(view, lien) for lien in _liens(view, dated) if is_news(lien) and lien not in by_session)
        arrivals = takewhile(lambda arrival: arrival.year <= reached, BattlesInFlight(view.transaction).after(year))
        items += _by_year(liens, _battles(view, arrivals))
    return items


def _by_year(*streams: Iterable[results.CalendarItem]) -> Iterable[results.CalendarItem]:
    return merge(*streams, key=lambda item: item["year"] or 0)


def _liens(view: ViewerFilter, dated: list[tuple[int, str]]) -> Iterator[Lien]:
    return (view.transaction.lien(lien) for lien in dict.fromkeys(lien for _, lien in dated) if view.sees(lien))


def _due(view: ViewerFilter, lien: Lien) -> results.CalendarItem:
    state = "is overdue: it fell" if is_overdue(lien, view.transaction.game) else "falls"
    text = f"“{lien.name}”, {lien_terms(view, lien)}, {state} {due_terms(lien)}."
    secret = not view.public().sees(lien.id)
    return {"kind": "due", "id": lien.id, "year": lien.due_year, "text": text, "secret": secret}


def _battles(view: ViewerFilter, arrivals: Iterable[Arrival]) -> Items:
    for year, kind, scenario in arrivals:
        if view.sees(scenario.id):
            battle, world = f"“{view.name(scenario.id)}”", view.name(scenario.world)
            if kind == "occurs":
                winners = listing(map(view.name, scenario.outcome.winners if scenario.outcome else ()))
                text = f"{battle} occurs at {world}" + (f", won by {winners}." if winners else ".")
            else:
                text = f"Light from {world} confirms {battle}."
            yield {"kind": kind, "id": scenario.id, "year": year, "text": text, "secret": scenario.secret}
