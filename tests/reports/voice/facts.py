"""Varied facts of dispatches, and a stand-in for the counters that a campaign keeps."""

import random
import re
from collections import Counter

from reports.voice import forecast
from reports.voice.advisory import Advisory, Contest, Deed, SceneFacts
from reports.voice.choice import Choice
from reports.voice.memory import Memory
from reports.voice.slots import RUNGS, SCALES

PEOPLE = ("Ines Vane", "Oru Tal", "Mother Sable", "Kade", "House Merrow", "Bo")
WORLDS = ("Kessary", "Tessaly Deep")
LADDERS = {scale: [name for at, name in RUNGS if at == scale] for scale in SCALES}
BLANK = Advisory("D1", "resolution", "E1:0", 4112, None, "facilitator", scenario="S1", title="A quarrel")
MEMORIES = (
    Memory("turned_asset", "S2", ("the Lantern Fleet", "Bo")),
    Memory("first_defeat", "S2", ("Bo",), (4,)),
    Memory("reversal", "S2", ("Kade", "Bo")),
    Memory("broken_lien", "L2", ("Kade", "Bo", "Safe passage")),
    Memory("bombarded", "S2", ("Kessary",), (2,)),
    Memory("war", "S2", ("the Lantern War", "Kade", "Bo"), (5, 3, 2)),
    Memory("in_flight", "S2", ("Kessary",), (4150,)),
    Memory("debts", "S2", ("Kade", "Bo"), (3,)),
    Memory("rivalry", "S2", ("Kade", "Bo"), (5, 3, 2)),
)


def contest(scale, rating, by="Kade", target="Bo", **more):
    return Contest(by, target, "prevail", rating, LADDERS[scale][rating], "it hurts", "ladder", 6, 1, True)._replace(
        **more
    )


def battle(scale, rating, **more):
    return BLANK._replace(scale=scale, method="mechanical", contests=(contest(scale, rating, **more),))


def varied(dice, rung=None):
    """A dispatch of that rung, or of any kind."""
    by, target, ally, defender, victim = dice.sample(PEOPLE, 5)
    scale, rating = rung or (dice.choice(SCALES), dice.randrange(6))
    world = dice.choice((*WORLDS, *WORLDS, None))
    facts = BLANK._replace(scale=scale, world=world, distance=world and dice.choice((0, 1, 41, 41, 600)))
    sides = {"allies": (ally,) * (dice.random() < 0.3), "defenders": (defender,) * (dice.random() < 0.2)}
    kinds = ("mechanical",) * 8 + (
        "mediated",
        "mediated",
        "ruling",
        "stalemate",
        "recorded",
        "scene",
        "scene",
        "review",
    )
    method = "mechanical" if rung else dice.choice(kinds)
    if method == "mechanical":
        unusual = {} if rung else dice.choice(({},) * 8 + ({"rung": None}, {"rung": "Rout"}))
        won = contest(scale, rating, by, target, other_targets=(victim,) * (dice.random() < 0.2), **sides, **unusual)
        return facts._replace(
            method=method, contests=(won, contest(scale, rating, ally, victim))[: dice.choice((1,) * 9 + (2,))]
        )
    if method == "scene":
        scene = SceneFacts(by, "three dock guards", "benign", dice.randrange(3), 1, dice.random() < 0.4, (), "none")
        return facts._replace(scale="scene", method=method, scene=scene, text=dice.choice((None, "a trick")))
    if method == "review":
        return facts._replace(
            kind=dice.choice(("upholding", "correction")), struck=(("S1", "The outcome."),), cites=("D1",), reason="so"
        )
    facts = facts._replace(method=method, actor=by, counterpart=target, text="so", **sides)
    if method == "recorded":
        return facts._replace(result=dice.choice(("won", "lost", "drawn")), rating=dice.choice((None, rating)))
    harm = (Deed("hurt", target),) * (method == "mediated" and dice.random() < 0.4)
    return facts._replace(deeds=harm, others=(victim,) * (dice.random() < 0.2))


def issued(dispatches, edition=1):
    turns = Counter()
    for serial, facts in enumerate(dispatches):
        yield facts._replace(choice=Choice(edition, turns[forecast.series(facts)], serial))
        turns[forecast.series(facts)] += 1


def campaign(count, seed=1):
    dice = random.Random(seed)
    return list(issued(varied(dice) for _ in range(count)))


def sentences(text):
    """With names and numbers masked."""
    text = re.sub(r"(one|forty-one|600) years?|\{\w+\}|the world|D1|" + "|".join(PEOPLE + WORLDS), "X", text)
    return re.split(r"(?<=[.?!]) ", re.sub(r"X(, X)* and X", "X", text))


def released_cases():
    """One of each thing that format 1 worded rightly. The frozen files hold their words, so never change these."""
    at = {"world": "Kessary", "distance": 41}
    for scale in SCALES:
        yield from (battle(scale, rating)._replace(**at) for rating in range(6))
    yield battle("global", 3)
    yield battle("local", 0, rung="Tiff")._replace(world="Kessary", distance=0)
    yield battle("local", 2, rung="Rout")
    yield battle("local", 2, rung=None)
    yield battle("local", 2, basis="ruled")
    yield battle("local", 5)._replace(
        deeds=(Deed("dead", "Bo"),), contests=(contest("local", 5), contest("local", 5, "Oru Tal"))
    )
    for method in ("mediated", "ruling", "stalemate"):
        deal = BLANK._replace(
            method=method, actor="Kade", counterpart="Bo", others=("Oru Tal", "Ines Vane"), text="so", **at
        )
        yield from (deal._replace(scale=scale) for scale in (*SCALES, "orbital"))
    for score, interactive, text in ((2, False, None), (1, False, None), (0, True, None), (0, True, "a trick")):
        scene = SceneFacts("Kade", "a guard", "benign", score, 1, interactive, (), "hurt" if score else "none")
        yield BLANK._replace(method="scene", scale="scene", scene=scene, text=text, world="Kessary" if score else None)
    for kind in ("upholding", "correction"):
        yield from (
            BLANK._replace(kind=kind, struck=(("S1", "The outcome."),), cites=cites)
            for cites in ((), ("D1", "D2", "D3"))
        )


def later_cases():
    """What format 1 worded wrongly or not at all."""
    yield battle("fleet", 2, allies=("Ines Vane",), defenders=("Oru Tal",), other_targets=("Mother Sable",))
    yield battle("local", 0, rung=None)
    deal = BLANK._replace(method="mediated", actor="Kade", counterpart="Bo", rating=2, text="so")
    yield from (deal._replace(scale=scale) for scale in (*SCALES, "orbital"))
    yield from (deal._replace(method="recorded", scale="local", result=result) for result in ("won", "lost", "drawn"))
    yield BLANK._replace(method="scene", scene=SceneFacts("Kade", "a guard", "benign", 0, 1, False, (), "none"))
    yield from (battle("local", 1)._replace(memory=remembered) for remembered in MEMORIES)
