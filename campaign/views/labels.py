"""What a page says of a thing that it only mentions: its name, and how it is to be marked."""

from typing import NamedTuple

from campaign.ledger.things import Lien
from campaign.views.history import entries
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import ScenarioResolved


class Label(NamedTuple):
    """It is `secret` if the viewer knows more of it than the public does. Only a Lien has a `kind`."""

    name: str
    secret: bool
    kind: str = ""
    retrial: bool = False
    struck: bool = False


def label(view: ViewerFilter, thing: str) -> Label | None:
    """Label a thing or a battle's resolution, if there is one that the viewer knows of."""
    if thing[0] == "E":
        number = int(thing[1:])
        known = 0 < number <= view.at and view.knows_act(number)
        resolved = view.transaction.entry(number).first(ScenarioResolved) if known else None
        battle = label(view, resolved.scenario) if resolved else None
        return battle and Label(f"the outcome of “{battle.name}”", battle.secret)
    state = view.state(thing) if view.sees(thing) else None
    if state is None:
        return None
    public = view.public()
    secret = thing[0] in "ALS" and (not public.sees(thing) or (view.knows(thing) and not public.knows(thing)))
    kind = state.kind if isinstance(state, Lien) else ""
    return Label(view.name(thing), secret, kind, bool(getattr(state, "retrial", None)), not view.ledger.get(thing))


def tells_a_secret(view: ViewerFilter, number: int) -> bool:
    """Whether a standing entry says more to the viewer than it does to the public."""
    public, entry = view.public(), view.transaction.entry(number)
    return not public.sees_entry(number) or entries.summary(public, entry) != entries.summary(view, entry)
