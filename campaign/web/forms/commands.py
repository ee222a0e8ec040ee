"""The layout of the forms that are made from the declarations. A command that has none here gets a plain one."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from campaign.api.declarations import DECLARED, Declaration
from campaign.api.table import WARS
from campaign.web.forms import options
from campaign.web.forms.declared_fields import declared_fields
from campaign.web.forms.fields import Field
from combat.effects import KEYWORDS

MORE, EFFECTS, PAST = "More", "Effects on the ledger", "Enter it late, or give its cause"
# Changes to the fields that the declaration gives, by name. None leaves a field out.
FieldLayouts = Mapping[str, Mapping[str, Any] | None]


class Layout(NamedTuple):
    """The words of a form, and how its fields are shown. `more` names those that are folded away.

    A form that `edits` starts from the thing, and sends what was changed. One that is `previewed` always shows what
    it would do before it does it, and any other does so if it changes the past. `question` is asked of a dangerous tap.
    """

    label: str = ""
    fields: FieldLayouts = MappingProxyType({})
    more: str = ""
    extra: tuple[Field, ...] = ()
    edits: bool = False
    previewed: bool = False
    question: str = ""
    help: str = ""
    players_label: str = ""
    act: str = ""  # on its preview's button, if the label would not do


class CommandForm(NamedTuple):
    declared: Declaration
    layout: Layout
    fields: list[Field]

    @property
    def late(self) -> bool:
        """Whether it takes a place in the past, besides its own fields."""
        return self.declared.past == "placed" and "after" not in self.declared.parameters


# The commands that a scenario's page lays out by hand, and those with a page of their own.
MOVES = (
    "join", "leave", "use", "withhold", "claim", "confirm", "decline", "rate", "propose", "accept", "reject",
    "go_ahead", "narrate", "call", "pause", "settle", "waive", "dispute", "advantage", "forbid", "resolve",
    "adjudicate", "answer", "resume", "abandon", "uphold", "scene_beat", "scene_close",
)  # fmt: skip
_LAID_OUT_ELSEWHERE = {*MOVES, "open", "declare", "scene_open", "overturn", "link_rename"}

_PEOPLE, _OWN, _FACILITATORS = {"options": options.people}, {"options": options.own}, {"facilitators_only": True}
_NUMBERED = {"kind": "menu", "whole": True}
_SESSIONS = {**_NUMBERED, "options": options.sessions}
_ALLIES = "Allies on either side"
_ON_EVERY_FORM: FieldLayouts = {
    **{keyword: {"fold": EFFECTS} for keyword in KEYWORDS},
    "fields": {"fold": MORE},
    "under": {"options": options.wars},
    "session": {**_SESSIONS, "blank": "Not chosen"},
}
_FACTION: FieldLayouts = {"leader": _PEOPLE, "members": _PEOPLE}
_LIEN: FieldLayouts = {
    "kind": _FACILITATORS,
    "bearer": _OWN,
    "parties": {**_FACILITATORS, "fold": MORE},
    "guarantor": _OWN,
    "owed_to": {"blank": "Nobody in particular"},
}
_DUE = "due_session guarantor"
_AT_WAR: FieldLayouts = {
    **dict.fromkeys(("parties", "guarantor", "due_year", "due_session")),
    "kind": {**_FACILITATORS, "options": options.words(sorted(WARS, reverse=True))},
    "bearer": {"label": "Waged by"},
    "owed_to": {"label": "Against", "blank": "Nobody in particular"},
}
_IN_A_PACT: FieldLayouts = {
    "kind": {"kind": "hidden"},
    "bearer": {"label": "Between"},
    "owed_to": {"label": "And", "required": True},
    "parties": {"label": "And also"},
}
_UNCHANGED = {"blank": "No change"}
_GIVEN_AWAY = "Its holder loses it at once, and only a facilitator can take that back."
_NOT_A_PLAYERS = dict.fromkeys(("by", "reason"))
_NO_REASON: FieldLayouts = dict.fromkeys(("reason", "mine", "latest"))

_LAYOUTS = {
    "session_start": Layout(
        "Start a play session",
        more="number after",
        help="With no year it keeps the last session's, and with no date it is today.",
    ),
    "session_edit": Layout(previewed=True),
    "character_add": Layout("Add a character"),
    "character_edit": Layout(),
    "faction_add": Layout("Add a faction", _FACTION),
    "faction_edit": Layout(fields=_FACTION),
    "asset_add": Layout("Add an Asset", more="requires tags"),
    "asset_edit": Layout(fields={"any_scale": None}, more="requires tags"),
    "asset_transfer": Layout("Give it away", {"to": {"options": options.receivers}}, help=_GIVEN_AWAY),
    "lien_add": Layout("Add a Lien or a war", _LIEN, _DUE, players_label="Take on a Lien"),
    "lien_edit": Layout(fields=_LIEN, more=_DUE),
    "lien_transfer": Layout("Transfer one side", {side: {"blank": "No change"} for side in ("bearer", "owed_to")}),
    "lien_discharge": Layout(
        "Discharge",
        {"how": {"blank": "Not said"}, "by": {"options": options.parties}, "pay": {"options": options.payments}},
    ),
    "world_add": Layout("Add a world"),
    "world_edit": Layout(),
    "fight": Layout(
        "Record a battle",
        {
            # The first of each side leads it. A whole campaign has too many Assets and Liens for picks.
            **{name: {"kind": "menu"} for name in ("by", "against", "take", "destroy", "yield_", "discharge")},
            "scale": {"blank": ""},
            "result": {"blank": "Count the pools"},
            "world": {"blank": "Its war's, if any"},
            "use": None,
        },
        "no_world title year agreed secret",
        (
            Field("allies", "With the declarer", "picks", options.cast, fold=_ALLIES, follows="by"),
            Field("also_against", "Also against", "picks", options.cast, fold=_ALLIES, follows="against"),
        ),
        act="Record the battle",
        previewed=True,
        help="For a battle that was fought away from this table. With a result, it has only the effects that you name. "
        "Those under “Declared by” and “Against” lead their sides: a Lien or a Fief is between those two alone.",
    ),
    "scenario_edit": Layout("Set its world or war", previewed=True),
    "amend": Layout(
        "Amend the outcome",
        edits=True,
        previewed=True,
        act="Amend the battle",
        help="Only what you change is amended, at the battle's old place. If the winner changes, its effects go. "
        "To take back a claim, overturn its step in the replay. To agree other terms, open a retrial.",
    ),
    "retry": Layout(
        "Open a retrial",
        previewed=True,
        help="It is played again at its old place. The old outcome stays in force until you resolve the retrial.",
    ),
    "note_add": Layout(
        "Write a note",
        {"on": {"kind": "hidden"}, "by": {"options": options.authors, "blank": ""}, "to": {"options": options.readers}},
        "to",
    ),
    "tell": Layout(
        "Tell it",
        {"to": {"options": options.hearers}, "by": {**_FACILITATORS, "options": options.tellers}},
        help="They see it as its owner does, from then on. Nobody else learns that it was told.",
    ),
    "note_edit": Layout("Edit the note"),
    "note_remove": Layout("Remove the note", question="Remove it from every page?"),
    "rename": Layout(),
    "reveal": Layout(question="Show it to every player, now?"),
    "conceal": Layout(question="Make it secret, as if it had always been?"),
    "undo": Layout(fields=_NO_REASON, previewed=True),
    "redo": Layout(fields=_NO_REASON, previewed=True),
    "move": Layout("Move it in the story", previewed=True),
    "character_heal": Layout("Heal"),
    "character_capture": Layout("Make them a prisoner"),
    "character_release": Layout("Release"),
    "character_succeed": Layout(
        "Name an heir",
        {"except_": {"kind": "picks", "options": options.estate}},
        act="Pass on the estate",
        previewed=True,
    ),
    "character_recall": Layout("Recall"),
    "character_retire": Layout("Retire", question="Take them out of play? They can be recalled."),
    "character_kill": Layout("Record their death", question="Record that they have died, outside any fight?"),
    "asset_destroy": Layout("Destroy", question="Destroy it, outside any fight?"),
}
# Where one method does what the group thinks of as several things, each has a layout of its own.
_VARIANTS = {
    ("asset_transfer", "secret"): Layout(
        "Give it away",
        {"to": {"options": options.receivers}, "secret": None},
        help=f"{_GIVEN_AWAY} It passes in secret: to anyone else who knows of it, it is then missing.",
    ),
    ("lien_add", "war"): Layout("Declare a war", _AT_WAR),
    ("lien_add", "pact"): Layout("Record a pact", _IN_A_PACT, _DUE),
    ("lien_edit", "war"): Layout(fields=_AT_WAR),
    ("lien_transfer", "war"): Layout(
        "Change who is at war",
        {"bearer": {**_UNCHANGED, "label": "Waged by"}, "owed_to": {**_UNCHANGED, "label": "Against"}},
    ),
    ("lien_transfer", "pact"): Layout(
        "Change a party", {"bearer": {**_UNCHANGED, "label": "Between"}, "owed_to": {**_UNCHANGED, "label": "And"}}
    ),
    ("lien_discharge", "war"): Layout(
        "End the war",
        {"how": None, "by": None, "pay": None, "reason": _FACILITATORS},
        question="End it for both sides? Only a facilitator can take that back.",
    ),
    ("lien_discharge", "pact"): Layout(
        "End the pact",
        {
            "how": {"options": options.words(["broken"]), "blank": "By consent"},
            "by": {"options": options.parties},
            "pay": None,
        },
    ),
    ("lien_discharge", "owed"): Layout(
        "Forgive it, or mark it paid",
        {
            **_NOT_A_PLAYERS,
            "pay": None,
            "how": {"label": "It is", "options": options.words(["forgiven", "paid"]), "blank": ""},
        },
        help="You are then owed nothing by it. Only a facilitator can take that back.",
    ),
    ("lien_discharge", "borne"): Layout(
        "Pay it",
        {**_NOT_A_PLAYERS, "how": None, "pay": {"options": options.payments, "required": True}},
        help="You lose the Assets that you pick, and no longer owe it. Only a facilitator can take that back.",
    ),
    ("note_add", "letter"): Layout(
        "Send a letter",
        {
            **dict.fromkeys(("on", "secret")),
            "text": {"label": "Your letter", "focus": True},
            "by": {"options": options.authors, "blank": "", "label": "From"},
            "to": {"options": options.hearers, "required": True, "label": "To"},
        },
        help="Only you, those whom you pick and the facilitators can read it. Once it is sent you can't change it.",
    ),
}

# The arguments of `Campaign.acting`. A page names each with `late_` before it, to keep it from the method's own.
_ACTING = {field.name: field for field in declared_fields(DECLARED["acting"])}
_LATE: dict[str, Any] = {
    "session": {**_SESSIONS, "blank": "Now"},
    "after": {},
    "reason": {"kind": "line"},
    "because": {},
}
LATE = tuple(_ACTING[name]._replace(name=f"late_{name}", fold=PAST, **shown) for name, shown in _LATE.items())
# The one cause that a player gives: the fight whose information a telling or a letter pays.
PAYS = Field("late_because", "It pays the information that you owe", "menu", options.information_owed, blank="No")


def command_forms() -> list[str]:
    """List the methods that have a form, in the order of their offers. None has one that reads a server's file."""
    writing = (name for name, declared in DECLARED.items() if declared.past and name not in _LAID_OUT_ELSEWHERE)
    return [*_LAYOUTS, *(name for name in writing if name not in _LAYOUTS and _can_be_filled_in(DECLARED[name]))]


def _can_be_filled_in(declared: Declaration) -> bool:
    return not any(p.required and (not p.param or p.names_a_file) for p in declared.parameters.values())


def has_a_layout(method: str) -> bool:
    return method in _LAYOUTS


@lru_cache(256)
def command_form(method: str, variant: str = "") -> CommandForm:
    """Make a method's form. The thing that it is about has no field if it is the method's first argument."""
    declared, layout = DECLARED[method], _VARIANTS.get((method, variant)) or _LAYOUTS.get(method, Layout())
    edits = method.endswith("_edit")
    layout = layout._replace(
        label=layout.label or ("Edit" if edits else declared.words.capitalize()), edits=layout.edits or edits
    )
    implied = declared.subject.name if declared.subject and declared.subject.positional else None
    fields = []
    for field in declared_fields(declared, edits=layout.edits):
        shown = layout.fields.get(field.name, {})
        if shown is not None and field.name != implied:
            folded: dict[str, Any] = {"fold": MORE} if field.name in layout.more.split() else {}
            fields.append(field._replace(**{**(_ON_EVERY_FORM.get(field.name) or {}), **folded, **shown}))
    return CommandForm(declared, layout, [*fields, *layout.extra])
