"""The chain of events that the example tests of history share."""

from types import SimpleNamespace


def frigate_affair(c):
    """Ines takes Oru's Frigate in S1, needs it to beat Kade in S2, and S2's Lien is later discharged."""
    c.asset_add("Skiff", holder="Ines", scales="fleet", points=1)
    built = c.asset_add("Frigate", holder="Oru", scales="fleet", points=2)["entry"]
    c.asset_add("Barge", holder="Kade", scales="fleet", points=1)
    c.fight("local", "take the keys", by="Ines", against="Oru", take="Frigate")
    return SimpleNamespace(
        built=built,
        ambush=c.advantage("S1", "Ines", "ambush", points=2)["entry"],
        taken=c.resolve("S1")["entry"],
        harried=c.fight("fleet", "harry the barge", rating=2, by="Ines", against="Kade")["entry"],
        paid=c.lien_discharge("L1")["entry"],
    )


def verdicts(c, target, **options):
    return [(each["id"], each["verdict"]) for each in c.impact(target, **options)["affected"]]


def reasons(c, target, **options):
    return [each["reason"] for each in c.impact(target, **options)["affected"]]


def ledger(c):
    return [c.list(kind)["items"] for kind in ("characters", "assets", "liens", "worlds", "scenarios")]


def brawl(c, opponent="Oru", **options):
    """A scene that Bo wins by 1."""
    scores = {"abilities": (2, 2), "opponent_abilities": (2, 1)}
    return c.scene_open("Brawl", by="Bo", opponent=opponent, risk="benign", **scores, **options)
