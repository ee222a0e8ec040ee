"""Freeze a campaign in today's stored format: `python -m tests.frozen_campaign tests/data/format-N`.

Run it once for each new format, after adding any new event to `play`. A frozen folder never changes.
"""

import json
import sys
import tempfile
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import msgspec

from campaign import Campaign, demo
from campaign.store.journal import catalogue
from combat.facts import Fact

LISTS = ("characters", "assets", "liens", "worlds", "scenarios", "dispatches")
# What is worded or worked out for display, which a later release may improve.
WORDING = {
    "ladder", "label", "messages", "names", "next", "note", "notes", "obstacle", "outcome", "struck_note",
    "summary", "version", "why_not", "wording",
}  # fmt: skip
WORDING_WITHIN = {"dispatch": {"text", "title"}, "effects": {"text"}, "scene": {"owed"}}


def play(c):
    """Every kind of event, at least once."""
    demo.play(c)
    c.session_start("Loose Ends", year=4121)
    c.character_add("Søren Ash 𝕏", player="the one who “quotes”")
    c.character_edit("Vesk", player="a guest", tags="Regent", untag="Archivist", about="Tired.")
    c.rename("Vesk", "Vesk the Regent")
    c.asset_add("Flare", holder="Senna", scales="local", points=1, single_use=True)
    c.asset_add("Cudgel", holder="Tobiah", scales="local", points=1, about="Ash wood.")
    c.asset_edit("Flare", requires="Signaller", tags="damp", about="Red.")
    c.asset_edit("Flare", requires="", untag="damp")
    c.asset_edit("Cudgel", scales=["local", "regional"], points=2, tags="heirloom")
    c.reveal("Glass Needle")
    c.world_edit("Brine", distance=12.5, about="Salt.")
    c.lien_add("A quiet word", bearer="Vesk", owed_to="Senna", secret=True)
    c.lien_edit("A quiet word", significant=True, about="Unwritten.")
    c.lien_transfer("A quiet word", owed_to="Søren")

    c.use("S9", "Flare")
    c.withhold("S9", "Cudgel")
    c.join("S9", "Søren", for_="Tobiah")
    c.leave("S9", "Søren")
    c.confirm("S9", c.claim("S9", "Senna", "she has bribed the porter", points=3)["entry"], by="Ilse")
    c.call("S9", by="Ilse")
    c.answer("S9")
    c.pause("S9")
    c.resume("S9")
    c.propose("S9", "she comes quietly", by="Tobiah", capture="Ilse", giving_up="the chase")
    c.reject("S9", by="Ilse")
    c.go_ahead("S9", by="Tobiah")
    c.resolve("S9")
    c.dispute("S9", reason="the porter was honest", by="Ilse")
    c.uphold("S9", reason="he was not")
    c.character_release("Ilse")

    c.open("local", "The Tasting", secret=True)
    c.declare("S12", "make him admire the vintage", by="Søren", against="Vesk")
    c.rate("S12", "Søren", 2, by="Vesk")
    c.rate("S12", "Søren", 3, reason="it is a poor vintage")
    c.forbid("S12", "Søren", reason="taste can't be imposed")
    c.abandon("S12")

    c.rules_adopt("lethal")
    c.open("local", "The Last Word")
    c.declare("S13", "end the argument", by="Senna", against="Tobiah", hurt="Tobiah", destroy="Cudgel")
    c.advantage("S13", "Senna", "she has the stairs", points=9)
    c.resolve("S13")
    c.character_heal("Tobiah")
    c.open("regional", "The Salt Road")
    c.declare("S14", "clear the road", by="Ilse", against="Tobiah", rout=True)
    c.advantage("S14", "Ilse", "the militia are unpaid", points=9)
    c.resolve("S14")
    c.lien_discharge("A favour to the Archive")
    c.undo()
    c.redo()
    c.acting(because="S13", request_key="once").character_kill("Søren")
    c.undo(reason="he was only asleep")
    _politics(c)
    _intrigue(c)
    _voice(c)
    correct_the_past(c)
    _import(c)


def correct_the_past(c):
    c.session_edit(4, title="Loose Ends, Tied", date="2026-03-14")
    c.acting(session=1, reason="a lost slip").fight(
        "local", "a duel", by="Vesk", against="Ilse", result="lost", year=4111
    )
    c.asset_edit("Cudgel", points=3, all_along=True)
    c.scenario_edit("S13", world="Brine")
    c.move("Søren", session=0)
    c.conceal("S14")
    c.retry("S13", reason="Vesk was on the stairs")
    c.join("S13", "Vesk", against="Senna")
    c.abandon("S13")
    c.retry("S13", reason="he was, after all")
    c.advantage("S13", "Tobiah", "Vesk's warning")
    c.resolve("S13")
    c.acting(session=3, keep="S14").asset_destroy("Ninth Levy")
    _settle_disputes(c)


def _settle_disputes(c):
    c.character_add("Old Harrow", player="a visitor")
    c.asset_add("Tug", holder="Old Harrow", scales="fleet", points=1)
    c.asset_add("Logbook", holder="Old Harrow")
    c.asset_add("Ram", holder="Vesk", scales="fleet", points=9)
    c.fight("fleet", "take the tug", by="Vesk", against="Old Harrow", take="Tug")
    c.fight("fleet", "see off the barges", by="Vesk", against="Senna", rating=1)
    c.character_kill("Old Harrow")
    c.character_succeed("Old Harrow", heir="Tobiah", except_="Logbook")
    c.character_succeed("Old Harrow", heir="Senna")
    c.acting(lower_rest=True, reason="it was a barge").asset_edit("Ram", points=0, all_along=True)
    remembered = c.fight("local", "the ford", by="Vesk", against="Ilse", result="won")["id"]
    c.amend(remembered, text="the weir", preventer="Senna", scale="regional", year=4109, reason="from my notes")


def _import(c):
    with tempfile.TemporaryDirectory() as folder:
        (sheet := Path(folder) / "assets.csv").write_text("Name,Holder,Status\nOld Flare,Senna Okoro,spent\n")
        c.import_sheet(sheet)


def _politics(c):
    c.character_add("Wren Ash", about="Two lines.\n\nOf words.", fields={"Species": "Human"})
    c.character_add("Pell Ash")
    c.faction_add("The Ash Combine", leader="Wren", about="Shippers.")
    c.faction_edit("The Ash Combine", members="Pell", fields={"Seat": "Cinder"}, about="Smugglers.")
    c.world_add("Cinder", distance=4, ruler="Wren", about="Hot.")
    c.lien_add("A surety", bearer="Vesk", due_year=4200, due_session=40, guarantor="Wren")
    c.lien_edit("A surety", undated=True, due_year=4190)
    c.asset_add("Cinder Batteries", holder="The Ash Combine", scales="global", points=9)
    won = c.fight("global", "darken it", by="The Ash Combine", against="Pell", rating=4, world="Cinder")["id"]
    c.waive(won, fief=True)
    c.lien_add("The Cinder Accord", kind="pact", bearer="Vesk", owed_to="Senna", parties="Wren")
    c.character_succeed("Wren", heir="Pell")
    c.character_retire("Wren")
    c.character_recall("Wren")
    c.character_capture("Wren", captor="Vesk")
    c.lien_discharge("The Cinder Accord", how="broken", by="Vesk")
    c.lien_discharge("A surety", how="paid", reason="early")
    note = c.note_add("Pell is not redy.", on=["Pell", "Cinder"], by="Wren", secret=True)["id"]
    c.note_edit(note, "Pell is not ready.")
    c.note_remove(c.note_add("A slip.")["id"])
    c.scene_open(like="S7", by="Pell", abilities=(1, 1))


def _intrigue(c):
    c.asset_add("Codebook", holder="Vesk", tags="unsecured")
    c.asset_add("Pen", holder="Vesk")
    c.asset_transfer("Codebook", to="Pell", secret=True)
    c.tell("Codebook", to="Senna", by="Pell")
    c.note_add("Burn this.", by="Senna", to="Pell", on="Codebook")
    c.conceal(c.fight("local", "lift it", by="Pell", against="Vesk", result="won", take="Pen")["id"])
    c.lien_discharge(c.lien_add("Ink", bearer="Pell", owed_to="Senna")["id"], pay="Pen")
    c.waive(c.fight("global", "look", by="The Ash Combine", against="Vesk", rating=1)["id"], information=True)


def _voice(c):
    with TemporaryDirectory() as folder:
        phrases = Path(folder, "voice.toml")
        phrases.write_text('[recorded]\nclosing = ["So it is written."]\n', encoding="utf-8")
        c.voice_adopt(phrases)
    for result in ("won", "lost"):
        c.fight("local", "the last berth", by="Pell", against="Vesk", result=result)


def state(c):
    """Every thing, today and half way through, and every entry."""
    entries = c.log(all=True)["entries"]
    half_way = entries[len(entries) // 2]["id"]
    return {
        "today": _things(c, None),
        "then": {half_way: _things(c, half_way)},
        "entries": {entry["id"]: _facts(entry) for entry in entries},
    }


def ids(c, at):
    return [item["id"] for kind in LISTS for item in c.list(kind, at=at)["items"]]


def _things(c, at):
    return {thing: _facts(c.show(thing, at=at)) for thing in ids(c, at)}


def _facts(value, within=None):
    if isinstance(value, list):
        return [_facts(item, within) for item in value]
    if not isinstance(value, dict):
        return value
    worded = WORDING | WORDING_WITHIN.get(value.get("type", within), set())
    return {key: _facts(item, key) for key, item in value.items() if key not in worded}


def fields(fact, prefix=""):
    """Each field's type, by its path. A default is part of the format, since an absent field takes it."""
    found = {}
    for field in msgspec.structs.fields(fact):
        name, default = field.name, ""
        if not field.required:
            default = (
                f" = {json.dumps(field.default_factory() if field.default is msgspec.NODEFAULT else field.default)}"
            )
        inner = []
        found[prefix + name] = _spelled(field.type, inner) + default
        for part in inner:
            found |= fields(part, f"{prefix}{name}.")
    return found


def _spelled(kind, inner):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _spelled(parts[0], inner)
    if origin is Literal:
        return " | ".join(sorted(f"'{part}'" for part in parts))
    if origin in (Union, UnionType):
        return " | ".join(_spelled(part, inner) for part in parts)
    if origin:
        return f"{origin.__name__}[{', '.join(_spelled(part, inner) for part in parts)}]"
    if kind in (..., NoneType):
        return "..." if kind is ... else "null"
    if issubclass(kind, Fact):
        inner.append(kind)
        return "object"
    return kind.__name__


def freeze(folder):
    folder.mkdir(parents=True)
    with Campaign.init(demo.TITLE, folder / "campaign.myriad", author="facilitator") as c:
        play(c)
        c.backup(folder / "backup.jsonl")
        records = {
            "expected.json": state(c),
            "fields.json": {catalogue.topic_of(kind): fields(kind) for kind in catalogue.EVENTS},
        }
    for name, record in records.items():
        (folder / name).write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
