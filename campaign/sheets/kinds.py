"""The kinds of sheet, and their fields. Import and export both follow this one description."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from campaign.ledger.things import LienKind
from combat.rulebook import Condition, WorldCondition

Holds = Literal[
    "name", "label", "text", "note", "tag", "scale", "choice", "answer", "points", "number", "distance", "date", "thing"
]  # fmt: skip

ID_HEADING = "Myriad id"
# In that column, the id of each secret note that the row holds follows this mark.
NOTE_MARK = "+"
# In an export, a column headed "Field: Species" holds one of the group's own fields.
FIELD_PREFIX = "Field: "
# The most characters that Excel keeps in a cell.
MAX_CELL = 32_767
# A page's words for the fields whose headings say too little out of their sheet.
_LABELS = {"by": "Attacker", "against": "Defender", "under": "War", "session": "Play session", "field": "Own field"}


def heading_of(field: str) -> str:
    return field.capitalize() if field == "single-use" else field.capitalize().replace("-", " ")


def label_of(field: str) -> str:
    """What a page calls a field."""
    return _LABELS.get(field) or heading_of(field)


@dataclass(frozen=True, eq=False)
class Field:
    """A heading that is its `name` or an `alias` is read as it. One that holds any of its `guesses` is only suggested.

    A `thing` is named in the cell, and its id starts with `id_prefix`. `choices` gives the meaning of each word.
    `default` is what an empty cell gives something new. A heading for a `telling` field shows what kind a sheet is.
    """

    name: str
    holds: Holds
    alias: str = ""
    guesses: str = ""
    many: bool = False
    id_prefix: str = ""
    choices: Mapping[str, str] | None = None
    default: str | None = None
    telling: bool = False

    @property
    def heading(self) -> str:
        return heading_of(self.name)

    @property
    def is_a_number(self) -> bool:
        return self.holds in ("points", "number", "distance")

    @property
    def meanings(self) -> list[str]:
        """What its `choices` can mean."""
        return list(dict.fromkeys(filter(None, (self.choices or {}).values())))

    @property
    def keyword(self) -> str:
        """Its name in a command, and in a thing's state."""
        plural = {"scale": "scales", "party": "parties"}.get(self.name) if self.many else None
        return plural or self.name.replace("-", "_")


@dataclass(frozen=True, eq=False)
class Kind:
    """`needs` has the fields that must be given: of each group, one. A `type`'s commands start with its name."""

    name: str
    type: str
    id_prefix: str
    fields: tuple[Field, ...]
    needs: tuple[tuple[str, ...], ...]

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {field.name: field for field in self.fields}

    @property
    def first(self) -> Field:
        return self.fields[0]

    @property
    def nouns(self) -> tuple[str, ...]:
        """What one of its rows is called, which may head its first field."""
        return ("character", "character name", "npc") if self.type == "character" else (self.type,)

    @property
    def has_own_fields(self) -> bool:
        return self.id_prefix not in ("S", "")


def _words(*plain: str, **synonyms: str) -> dict[str, str]:
    meanings = {word: word for word in (*plain, *synonyms)}
    return meanings | {word: meaning for meaning, words in synonyms.items() for word in words.split()}


def _party(name: str, alias: str = "", guesses: str = "", *, many: bool = False) -> Field:
    return Field(name, "thing", alias, guesses, many, "C", telling=True)


def _name(guesses: str) -> Field:
    return Field("name", "name", "title", f"name {guesses}")


def _kind(name: str, type: str, id_prefix: str, needs: str, *fields: Field) -> Kind:
    return Kind(name, type, id_prefix, fields, tuple(tuple(group.split("|")) for group in needs.split()))


RESULTS = _words(won="w win wins victory", lost="l loss lose defeat", drawn="d draw drew tie tied stalemate")

_ABOUT = Field("about", "text", "description", "descr summary bio background detail terms narrat")
NOTE = Field("secret-note", "note", "", "note secret private gm dm", many=True)
_PLAYER = Field("player", "label", "", "player played", telling=True)
_TAGS = Field("tags", "tag", "", "tag trait keyword", many=True)
SECRET = Field("secret", "answer", "", "hidden")
# No kind lists it: each column that is given to it becomes one of the group's own fields.
OWN = Field("field", "text", many=True)
_WORLD = Field("world", "thing", "", "world planet location place region", id_prefix="W")
_SESSION = Field("session", "number", "", "session episode evening")
_YEAR = Field("year", "number", "", "year")
_SCALES = Field("scale", "scale", many=True)
_POINTS = Field("points", "points", "", "pts bonus value")
_REQUIRES = Field("requires", "tag", "", "requir", telling=True)
_SINGLE_USE = Field("single-use", "answer", "", "once consumable", telling=True)

CHARACTERS = _kind(
    "characters", "character", "C", "name",
    _name("character npc pc person who"),
    _PLAYER,
    _TAGS,
    _party("faction", "house", "faction house affiliation allegiance organi guild clan family", many=True),
    Field(
        "conditions", "choice", "", "status", many=True,
        choices=_words(*get_args(Condition), "retired", dead="deceased killed") | {"alive": "", "healthy": ""},
    ),
    Field("captor", "thing", "", "captor captured", id_prefix="C"),
    Field("heir", "thing", "", "heir successor", id_prefix="C"),
    _ABOUT,
    NOTE,
)  # fmt: skip
FACTIONS = _kind(
    "factions", "faction", "C", "name",
    _name("faction house organi guild clan group"),
    _party("leader", "", "leader led head chief"),
    _ABOUT,
    NOTE,
)  # fmt: skip
WORLDS = _kind(
    "worlds", "world", "W", "name",
    _name("world planet system place location"),
    Field("distance", "distance", "", "dist light", telling=True),
    Field("condition", "choice", "", "status state", choices=_words(*get_args(WorldCondition)), default="intact"),
    _party("ruler", "", "rule owner governor control"),
    _ABOUT,
    NOTE,
)  # fmt: skip
ASSETS = _kind(
    "assets", "asset", "A", "name holder",
    _name("asset item thing"),
    _party("holder", "owner", "hold held has own owns owned owner character carrie"),
    _SCALES,
    _POINTS,
    _REQUIRES,
    _TAGS,
    _SINGLE_USE,
    SECRET,
    Field("status", "choice", choices=_words("held", "spent", "destroyed", "missing"), default="held"),
    _ABOUT,
    NOTE,
)  # fmt: skip
SESSIONS = _kind(
    "sessions", "session", "", "number",
    Field("number", "number", "", "session no num episode"),
    Field("title", "label", "name", "title"),
    _YEAR,
    Field("date", "date", "", "date played when"),
)  # fmt: skip
LIENS = _kind(
    "liens", "lien", "L", "title bearer",
    Field("title", "name", "name", "lien debt promise favour favor what"),
    _party("bearer", "debtor", "bearer debtor owes from who"),
    _party("owed-to", "creditor", "creditor owed whom"),
    Field("party", "thing", "", "parties signator", many=True, id_prefix="C"),
    Field("kind", "choice", "", "type", choices=_words(*get_args(LienKind)), default="debt"),
    Field("significant", "answer", "", "major important"),
    _WORLD,
    Field("due-year", "number", "", "due deadline", telling=True),
    Field("due-session", "number", telling=True),
    _party("guarantor", "", "guarant surety"),
    SECRET,
    Field(
        "status", "choice", default="active",
        choices=_words("paid", "forgiven", "broken", active="open outstanding", discharged="settled closed"),
    ),
    _SESSION,
    _ABOUT,
    NOTE,
)  # fmt: skip
BATTLES = _kind(
    "battles", "battle", "S", "title by against result|winner",
    Field("title", "label", "name", "battle fight engagement event"),
    _party("by", "attacker", "attack aggressor", many=True),
    _party("against", "defender", "defend enemy opponent target vs", many=True),
    Field("result", "choice", "outcome", "result outcome", choices=RESULTS, telling=True),
    _party("winner", "", "winner victor", many=True),
    Field("scale", "scale", default="local"),
    Field("rating", "number"),
    _SESSION,
    _YEAR,
    _WORLD,
    Field("under", "thing", "", "war", id_prefix="L"),
    SECRET,
    _ABOUT,
)  # fmt: skip
# Each of its rows is a character's row, and perhaps an Asset's.
ROSTER = _kind(
    "roster", "character", "C", "character",
    Field("character", "name", "character name", "name"),
    Field("player", "label", "player name"),
    Field("tags", "tag", "character tags", many=True),
    Field("asset", "name", "asset name"),
    _SCALES,
    _POINTS,
    _REQUIRES,
    Field("asset-tags", "tag", many=True),
    _SINGLE_USE,
    SECRET,
    NOTE,
)  # fmt: skip

# A row names only things of the kinds before its own, but for a character's factions, captor and heir.
IN_ORDER = (CHARACTERS, FACTIONS, WORLDS, ASSETS, SESSIONS, LIENS, BATTLES)
# Besides its own name, these words in a file's name or a sheet's say what it lists.
SYNONYMS = {
    CHARACTERS: "npcs pcs cast people",
    FACTIONS: "organisations organizations",
    WORLDS: "planets atlas",
    ASSETS: "items loot inventory gear equipment treasure",
    SESSIONS: "episodes evenings",
    LIENS: "debts loans favours favors",
    BATTLES: "fights",
}
KINDS = {kind.name: kind for kind in (ROSTER, *IN_ORDER)}
