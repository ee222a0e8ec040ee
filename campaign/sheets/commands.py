"""A row as the commands that a person would type. They are data: `Campaign` runs them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from campaign.ledger import limits
from campaign.ledger.events import AssetSpent, CharacterHarmed, CharacterSucceeded
from campaign.sheets.kinds import ASSETS, BATTLES, LIENS, RESULTS, SESSIONS, WORLDS, Kind
from campaign.sheets.records import Values
from campaign.sheets.rows import Row
from combat.facts import Event
from combat.refusal import Refusal, listing

# These apply once every row is in, so that the dead can first fight their battles.
LAST = ("conditions", "condition", "status")
# These name someone who may be further down the file, so they apply once everyone is in.
TIES = ("captor", "heir")
# These take commands of their own.
_APART = (*LAST, *TIES, "secret-note", "faction", "session")
_TRANSFERS = {
    "holder": ("asset_transfer", "to"),
    "bearer": ("lien_transfer", "bearer"),
    "owed-to": ("lien_transfer", "owed_to"),
}
_CONDITIONS = {"retired": "character_retire", "dead": "character_kill"}
_SIDES = {"attacker": "won", "attackers": "won", "defender": "lost", "defenders": "lost"}


class MethodCall(NamedTuple):
    """A call of a method of `Campaign`. It goes at the end of a play `session`, `after` an entry, or else
    at the import's own place.

    What it `creates` has an id that starts with that letter.
    """

    method: str
    arguments: tuple[Any, ...]
    keywords: Mapping[str, Any] = {}
    session: int | None = None
    creates: str = ""
    after: int | None = None


def add(row: Row, values: Values) -> MethodCall:
    kind, keywords = row.kind, _keywords(row.kind, values, row.own)
    if kind is SESSIONS:
        return MethodCall("session_start", (), {"date": ""} | keywords)
    name = keywords.pop(kind.first.keyword)
    if kind is not BATTLES:
        return MethodCall(f"{kind.type}_add", (name,), keywords, creates=kind.id_prefix)
    scale = keywords.pop("scale", kind.by_name["scale"].default)
    keywords.pop("about", None)  # which is narrated afterwards
    if row.id:  # an export names even a world that is its war's, so here an empty cell is no world
        keywords.setdefault("world", "")
    return MethodCall("_battle", (scale, name), keywords, creates="S")


def stated_result(values: Values, find: Callable[[str], str | None]) -> str:
    """Give the attackers' result. `values` has each side's ids. A winner is one of a side, its name, or a draw."""
    results = {values["result"]} if "result" in values else set()
    for name in values.get("winner", ()):
        who, word = find(name) or name, name.casefold()
        if who in values["by"] or who in values["against"]:
            results.add("won" if who in values["by"] else "lost")
        elif word in _SIDES or RESULTS.get(word) == "drawn":
            results.add(_SIDES.get(word, "drawn"))
        else:
            raise Refusal(
                f"The winner, {name}, is on neither side.", "Name one who fought, or write draw.", code="bad_file"
            )
    if len(results) > 1:
        raise Refusal(
            f"By these cells the attackers' result is both {listing(sorted(results))}.",
            "A result is the attackers', and winners are all of one side.",
            code="bad_file",
        )
    return str(results.pop())


def edits(kind: Kind, thing: str | int, changed: Values, own: Mapping[str, str]) -> Iterator[MethodCall]:
    rest = dict(changed)
    if kind is not SESSIONS and kind.first.name in rest:
        yield MethodCall("rename", (thing, rest.pop(kind.first.name)))
    for name, (method, keyword) in _TRANSFERS.items():
        if name in rest:
            yield MethodCall(method, (thing,), {keyword: rest.pop(name)})
    if rest.pop("secret", False):
        yield MethodCall("conceal", (thing,))
    if keywords := _keywords(kind, rest, own):
        yield MethodCall(f"{kind.type}_edit", (thing,), keywords)


def join(faction: str, members: Iterable[Row]) -> MethodCall:
    return MethodCall("faction_edit", (faction,), {"members": [row.thing for row in members]})


def notes_and_narration(kind: Kind, thing: str, values: Values) -> Iterator[MethodCall]:
    for text in values.get("secret-note", ()):
        yield MethodCall("note_add", (text,), {"on": thing, "secret": True})
    if kind is BATTLES and "about" in values:
        yield from (MethodCall("narrate", (thing, text)) for text in _tellings(values["about"]))


def _tellings(narration: str) -> list[str]:
    """Part a narration between its paragraphs, where it is too long to be told at once."""
    tellings: list[str] = []
    for paragraph in narration.split("\n\n"):
        if tellings and len(longer := f"{tellings[-1]}\n\n{paragraph}") <= limits.MAX_TEXT:
            tellings[-1] = longer
        else:
            tellings.append(paragraph)
    return tellings


def tie(thing: str, field: str, other: str) -> MethodCall:
    if field == "heir":
        return _entering(CharacterSucceeded(character=thing, heir=other))  # each thing's own row says whose it is
    return MethodCall("character_capture", (thing,), {"captor": other})


def last(kind: Kind, thing: str, values: Values) -> Iterator[MethodCall]:
    status, order = values.get("status"), ["", *_CONDITIONS]
    conditions = (each for each in values.get("conditions", ()) if each != "captured" or "captor" not in values)
    for condition in sorted(conditions, key=lambda each: order.index(each) if each in order else 0):
        if method := _CONDITIONS.get(condition):
            yield MethodCall(method, (thing,))
        else:
            yield _entering(CharacterHarmed(character=thing, condition=condition))
    if kind is WORLDS and values.get("condition"):
        yield MethodCall("world_edit", (thing,), {"condition": values["condition"]})
    if kind is ASSETS and status:
        yield _entering(AssetSpent(asset=thing)) if status == "spent" else MethodCall("asset_destroy", (thing,))
    if kind is LIENS and status:
        yield MethodCall("lien_discharge", (thing,), {"how": None if status == "discharged" else status})


def _entering(event: Event) -> MethodCall:
    """Record a fact that has no command of its own."""
    return MethodCall("_import_fact", (event,))


def _keywords(kind: Kind, values: Values, own: Mapping[str, str]) -> dict[str, Any]:
    keywords = {kind.by_name[name].keyword: value for name, value in values.items() if name not in _APART}
    return keywords | ({"fields": own} if own else {})
