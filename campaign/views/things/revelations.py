"""Say in a sentence or two, with no id, what there is to learn from a secret."""

from collections.abc import Iterable

from campaign.ledger.events import SecretRevealed
from campaign.ledger.things import Asset, Lien, Note
from campaign.store.journal.entry import Entry
from campaign.views.history.sentences import asset_terms, lien_terms
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import listing
from combat.scenario import Scenario


def what_came_out(view: ViewerFilter, entries: Iterable[Entry]) -> dict[str, str]:
    """Word each thing that these entries made public, as it was when it came out."""
    news: dict[str, str] = {}
    for entry in entries:
        if entry.first(SecretRevealed) and view.transaction.stands(entry.number):
            then = view.of(view.transaction.today.after(entry.number))
            revealed = (event.thing for event in view.events(entry) if isinstance(event, SecretRevealed))
            news |= {thing: revelation(then, thing) for thing in revealed if then.ledger.get(thing)}
    return news


def revelation(view: ViewerFilter, thing: str) -> str:
    """Word a thing that the viewer sees, as they know it."""
    name = view.name
    match state := view.state(thing):
        case Asset(status="missing"):
            return f"{state.name} ({asset_terms(state.scales, state.points)}) is missing."
        case Asset():
            fate = "is held by" if state.status == "held" else f"is {state.status}, and was last held by"
            return f"{state.name} ({asset_terms(state.scales, state.points)}) {fate} {name(state.holder)}."
        case Lien():
            over = "" if state.status == "active" else " It is over."
            return f"The {state.kind} “{state.name}” is {lien_terms(view, state)}.{over}"
        case Scenario():
            winners = listing(map(name, state.outcome.winners if state.outcome else ()))
            between = listing(map(name, state.participants)) or "nobody yet"
            return f"“{name(thing)}” involved {between}." + f" It was won by {winners}." * bool(winners)
        case Note():
            on = f", on {listing(map(name, state.on))}" if state.on else ""
            return f"{name(state.by) or 'Somebody'} wrote{on}: “{view.present(state).text}”"
    return name(thing)
