"""The headings under which an event files a thing, so that it can be found without a scan.

A filing is never removed, whatever is struck or moved later. It says where to look; the thing's
state in the history at hand says whether it is still there.
"""

import unicodedata
from collections.abc import Iterator

from campaign.ledger import events as ev
from combat.events import PoolJoined, ScenarioEvent, ScenarioOpened, SceneSet, WinConditionDeclared
from combat.facts import Event

_KEY_LENGTH = 200
_TYPED = str.maketrans("‘’“”–—", "''\"\"--")


def name_key(name: str) -> str:
    """A name without its letter case, spacing, Unicode form or autocorrected punctuation."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return " ".join((plain if plain.isascii() else plain.translate(_TYPED)).split())


def called(name: str) -> str:
    return f"name:{name_key(name)[:_KEY_LENGTH]}"


def given_name(event: Event) -> str | None:
    match event:
        case ev.CharacterAdded() | ev.AssetAdded() | ev.WorldAdded() | ev.ThingRenamed():
            return event.name
        case ev.LienCreated() | ScenarioOpened():
            return event.title
    return None


def filings(event: Event) -> Iterator[tuple[str, str]]:
    """Pairs of a heading and a thing."""
    subject = event.subject
    if subject is None:
        return
    if name := given_name(event):
        yield called(name), subject
    match event:
        case ev.AssetAdded() | ev.AssetTransferred():
            yield f"holds:{event.holder}", subject
        case ev.LienCreated():
            yield from ((f"party:{who}", subject) for who in (event.bearer, event.owed_to) if who)
            if event.scenario:
                yield f"from:{event.scenario}", subject
        case ev.LienTransferred():
            yield f"party:{event.character}", subject
        case ev.DispatchIssued():
            yield from ((f"from:{s}", subject) for s in (event.scenario, *(event.reopened or ())) if s)
        case ScenarioEvent():
            for thing in event.things():
                if thing != subject:
                    yield f"cast:{subject}", thing
                if thing[0] == "C" and isinstance(event, WinConditionDeclared | PoolJoined | SceneSet):
                    yield f"part:{thing}", subject
            if isinstance(event, ScenarioOpened):
                yield from ((f"site:{site}", subject) for site in (event.under, event.world) if site)
