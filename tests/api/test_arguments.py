"""A wrong type is refused, and whatever means the same as the right one is taken."""

import inspect
from decimal import Decimal

import pytest

from campaign import Campaign, Refusal
from tests.support import refused


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda c: c.fight("local", "x", by="Ines", against="Oru", agreed="no"), "agreed"),
        (lambda c: c.fight("local", "x", by="Ines", against="Oru", rout="no"), "rout"),
        (lambda c: c.fight("local", "x", by="Ines", against=[None]), "against"),
        (lambda c: c.fight("local", "x", by="Ines", against="Oru", rating=1.5), "rating"),
        (lambda c: c.character_add(name=None), "name"),
        (lambda c: c.character_add("Vey", tags=b"Noble"), "tags"),
        (lambda c: c.asset_add("Knife", holder="Ines", points=[1]), "points"),
        (lambda c: c.asset_add("Knife", holder="Ines", points=None), "points"),
        (lambda c: c.asset_add("Knife", holder="Ines", secret=2), "secret"),
        (lambda c: c.overturn("E2", reason="x", cascade="no"), "cascade"),
        (lambda c: c.list("assets", holder=[1]), "holder"),
        (lambda c: c.replay("S1", give={"Ines": "2"}), "give"),
        (lambda c: c.seen_by(["Ines"]), "characters"),
        (lambda c: Campaign(7), "location"),
    ],
)
def test_a_wrong_type_is_refused_by_name(c, call, argument):
    with refused(c, f"`{argument}` must be"):
        call(c)


@pytest.mark.parametrize("name", [name for name in dir(Campaign) if not name.startswith("_")])
def test_no_method_takes_a_mere_object_for_any_argument(c, name):
    parameters = inspect.signature(getattr(c, name)).parameters.values()
    ordinary = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p for p in ordinary if p.default is p.empty]
    plausible = {"rating": 1, "number": 1, "abilities": (1, 1), "opponent_abilities": (1, 1), "after": 1}
    for wrong in ordinary:
        values = {p: plausible.get(p.name, "x") for p in required} | {wrong: object()}
        positional = [value for p, value in values.items() if p.kind is p.POSITIONAL_ONLY]
        with pytest.raises(Refusal, match=f"`{wrong.name}` must be"):
            getattr(c, name)(*positional, **{p.name: v for p, v in values.items() if p.kind is not p.POSITIONAL_ONLY})


def test_what_means_the_same_is_taken(c, tmp_path):
    asset = c.asset_add(
        "Knife", holder="Ines", scales=("local",), tags=iter(["old"]), points=2.0, secret=1, single_use=0
    )
    assert [asset[key] for key in ("scales", "tags", "points", "secret", "single_use")] == [
        ["local"],
        ["old"],
        2,
        True,
        False,
    ]
    assert c.world_add("Brine", distance=Decimal("1.5"))["distance"] == 1.5
    assert (
        c.fight("local", "x", by={"Ines"}, against=["Oru"], rating=0, agreed=None, hurt=None, use=None)["method"]
        == "mechanical"
    )
    assert c.show(2)["id"] == c.impact(2, keep=())["id"] == "E2"
    assert c.backup(tmp_path / "out.jsonl")["entries"] == c.status()["entries"]
