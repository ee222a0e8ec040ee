"""Find the thing that a user names. What the viewer can't see is treated as never having existed."""

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from campaign.ledger import limits
from campaign.ledger.headings import called, name_key
from campaign.ledger.things import NOUNS, Asset, Dispatch, Game, Lien, Named, in_id_order
from campaign.play.checks import outcome_of
from campaign.views.viewer_filter import Lens
from combat.events import ScenarioResolved
from combat.refusal import Refusal, listing

Preference = Callable[[Named], bool]
LISTS = {"C": "characters", "A": "assets", "L": "liens", "W": "worlds", "S": "scenarios", "D": "dispatches"}
ANYTHING = "CALWSD"
_CANDIDATES = 12


def find(lens: Lens, text: str, kinds: str, *preferences: Preference, struck: bool = False) -> str:
    """An id, else a whole name, else a former name, else the start of a name.

    Among namesakes, each preference in turn narrows the field if any meet it. With `struck`, the id
    of a thing whose creation is struck is found too.
    """
    text = limits.label(text, "name")
    if limits.ID.fullmatch(text):
        return _by_id(lens, f"{text[0].upper()}{int(text[1:])}", kinds, struck)
    found = _whole(lens, text, kinds) or _former(lens, text, kinds) or _started(lens, text, kinds)
    if not found and lens.ledger is not lens.books:  # in the past, today's name serves too
        return _by_id(lens, find(Lens(lens.books, lens.viewer), text, kinds), kinds, struck)
    if not found:
        raise _unknown(lens, text, kinds)
    if len({name_key(thing.name or "") for thing in found}) == 1:
        for preferred in preferences:
            found = list(filter(preferred, found)) or found
    if len(found) > 1:
        raise _ambiguous(lens, text, found)
    return found[0].id


def find_exactly(lens: Lens, text: str, kinds: str) -> list[str]:
    """Those with this id or this whole name."""
    if limits.ID.fullmatch(text):
        return [find(lens, text, kinds)]
    return [thing.id for thing in _whole(lens, text, kinds)]


def in_force(thing: Named) -> bool:
    return getattr(thing, "status", "held") in ("held", "active")


def find_entry(lens: Lens, text: str | int) -> int:
    words = str(text).strip()
    digits = words[1:] if words[:1] in ("E", "e") else words
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise Refusal(f"“{words[:80]}” is not an entry.", "Entries are E1, E2 and so on: `myriad log` lists them.")
    if not 1 <= int(digits) <= lens.books.head:
        raise _no_entry(int(digits))
    return int(digits)


def find_visible_entry(lens: Lens, text: str | int) -> int:
    number = find_entry(lens, text)
    if number > lens.at or not lens.sees_entry(number):
        raise _no_entry(number)
    return number


def means_entry(lens: Lens, text: str | int, kinds: str) -> bool:
    """Digits alone are an entry's number only if they are not the name of a thing of these kinds."""
    if isinstance(text, int):
        return True
    words = text.strip()
    if words.isdigit():
        return not (_whole(lens, words, kinds) or _former(lens, words, kinds))
    return bool(limits.ID.fullmatch(words)) and words[0] in "Ee"


def find_anything(lens: Lens, text: str | int) -> str | int:
    """A thing's id, or an entry's number. Where any name would do, the start of one still comes before digits."""
    if not means_entry(lens, text, ANYTHING):
        return find(lens, str(text), ANYTHING)
    if isinstance(text, str) and text.strip().isdigit() and _started(lens, text, ANYTHING):
        return find(lens, text, ANYTHING)
    return find_visible_entry(lens, text)


def find_act(lens: Lens, text: str | int) -> int:
    """An entry, or the resolution of a scenario."""
    if means_entry(lens, text, "S"):
        return find_visible_entry(lens, text)
    return outcome_of(lens.ledger.scenario(find(lens, str(text), "S"))).entry


def find_undone(lens: Lens, text: str | int) -> int:
    """An entry. Digits that are a scenario's title mean its last resolution, as they do to `find_act`."""
    if means_entry(lens, text, "S") or not str(text).strip().isdigit():
        return find_entry(lens, text)
    scenario = find(lens, str(text), "S", struck=True)
    resolutions = [entry for entry, event in lens.books.changes.of(scenario) if isinstance(event, ScenarioResolved)]
    if not resolutions:
        raise Refusal(f"{lens.cite(scenario)} has never been resolved.", "Name the entry, as in E12.")
    return resolutions[-1]


def _no_entry(number: int) -> Refusal:
    return Refusal(f"There is no entry E{number}.", "`myriad log --all` lists the entries.")


def _visible(lens: Lens, ids: Iterable[str], kinds: str) -> list[Named]:
    things = lens.ledger.many(in_id_order(thing for thing in ids if thing[0] in kinds))
    return [thing for thing in things if not isinstance(thing, Dispatch | Game) and lens.sees(thing.id)]


def _whole(lens: Lens, text: str, kinds: str) -> list[Named]:
    things, key = _visible(lens, lens.books.index.filed(called(text)), kinds), name_key(text)
    return [thing for thing in things if name_key(thing.name or "") == key]


def _started(lens: Lens, text: str, kinds: str) -> list[Named]:
    things, key = (
        _visible(lens, (thing for _, thing in lens.books.index.filed_from(called(text))), kinds),
        name_key(text),
    )
    return [thing for thing in things if name_key(thing.name or "").startswith(key)]


def _former(lens: Lens, text: str, kinds: str) -> list[Named]:
    """A former name belongs to whatever took it last."""
    filed, key = lens.books.index.filed(called(text)), name_key(text)
    things = [thing for thing in _visible(lens, filed, kinds) if key in map(name_key, thing.former)]
    return sorted(things, key=lambda thing: filed[thing.id])[-1:]


def _by_id(lens: Lens, thing: str, kinds: str, struck: bool) -> str:
    kind, nouns = thing[0], listing((NOUNS[k] for k in kinds), "or")
    if kind not in kinds:
        raise Refusal(f"{thing} is not the id of any {nouns}.", _where(kinds))
    known = int(thing[1:]) <= lens.books.states.last_number(kind) and lens.books.remembered(thing) and lens.sees(thing)
    if known and lens.ledger.get(thing):
        return thing
    if known:
        made = lens.books.index.touching(f"changes:{thing}")[0]
        if made <= lens.at and (struck or kind == "D"):
            return thing
        if made <= lens.at:
            raise Refusal(f"{thing} was made by E{made}, which is struck.", f"`myriad show E{made}` says by whom.")
        raise Refusal(f"{lens.cite(thing)} did not exist until E{made}.", "Give a later entry to --at.")
    raise Refusal(f"There is no {NOUNS[kind]} {thing}.", _where(kind))


def _where(kinds: str) -> str:
    if len(kinds) > 2:
        return "`myriad list` shows the things of each kind, and `myriad log --search WORDS` finds any text."
    return f"`myriad list {LISTS[kinds[0]]}` shows them."


def _unknown(lens: Lens, text: str, kinds: str) -> Refusal:
    nearest = listing(map(lens.cite, islice(_nearest(lens, text, kinds), 3)), "or")
    noun = "Nothing is" if len(kinds) > 2 else f"No {listing((NOUNS[kind] for kind in kinds), 'or')} is"
    return Refusal(f"{noun} called “{text}”.", f"Did you mean {nearest}?" if nearest else _where(kinds))


def _ambiguous(lens: Lens, text: str, found: list[Named]) -> Refusal:
    """Where there are too many to list, those in force come first, and the newest of them."""
    shown, rest = found, len(found) - _CANDIDATES
    if rest > 0:
        shown = sorted(found, key=in_force)[::-1][:_CANDIDATES]
    options = listing([*(_distinguish(lens, thing) for thing in shown), *[f"{rest} more"] * (rest > 0)], "or")
    namesakes = len({name_key(thing.name or "") for thing in found}) == 1
    hint = f"Use {'' if namesakes else 'more of the name, or '}an id such as {shown[0].id}."
    return Refusal(f"“{text}” could be {options}.", f"{hint} {_where(shown[0].id[0])}" if rest > 0 else hint)


def _nearest(lens: Lens, text: str, kinds: str) -> Iterator[str]:
    """The visible things whose names hold the text, then those with a name or a word that is like it."""
    key, names = name_key(text), dict[str, list[str]]()
    for heading, thing in sorted(lens.books.index.filed_from(called(""))):
        if thing[0] in kinds:
            name = heading.removeprefix(called(""))
            for part in {name, *name.split()}:
                names.setdefault(part, []).append(thing)
    near = [*(name for name in names if key in name), *get_close_matches(key, names, n=len(names) or 1)]
    things = dict.fromkeys(thing for name in near for thing in names[name])
    return (thing for thing in things if _visible(lens, [thing], kinds))


def _distinguish(lens: Lens, thing: Named) -> str:
    if isinstance(thing, Asset):
        return f"{thing.name} ({thing.id}, {thing.status}: {lens.name(thing.holder)})"
    if isinstance(thing, Lien):
        return f"{thing.name} ({thing.id}, {thing.status}: {lens.name(thing.bearer)})"
    return lens.cite(thing.id)
