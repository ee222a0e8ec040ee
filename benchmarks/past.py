"""What changing the past costs in a long campaign, and what everyday commands cost afterwards."""

from benchmarks.commands import FIGHT, LARGE, ROUNDS, SMALL, arm, ratio
from benchmarks.timer import ask, in_turns, myriad

LATE_BATTLES = 2_000
LATE_FIGHT = 'fight local "a shove" --rating 0 --agreed --by C7 --against C8 --session 1'
# The oldest battle's prize decides three more, and the last of those leaves a Lien that is then discharged.
AMEND = "amend S1 --hurt C2 --reason misread --cascade"


def measure(campaigns, scratch):
    small, large = campaigns[SMALL], campaigns[LARGE]
    for campaign in (small, large):
        arm(campaign)
    dependants = len(ask(large, f"{AMEND} --dry-run")["affected"])
    words = {"fight": FIGHT, "late": LATE_FIGHT, "amend": AMEND, "undo": "undo"}
    cost = in_turns({name: myriad(large, line) for name, line in words.items()}, 5)
    yield ratio("A late `fight` in the first play session at 100,000, against `fight`", cost["late"], cost["fight"], 3)
    yield ratio(f"`amend` ({dependants} dependants) at 100,000, against `fight`", cost["amend"], cost["fight"], 3)

    sides = (f"--by C{turn % 10 + 11} --against C{turn % 7 + 21}" for turn in range(LATE_BATTLES))
    (slips := scratch / "battles.txt").write_text(
        "\n".join(f"fight local scuffle --rating 0 --agreed {each}" for each in sides)
    )
    words = {"end": f"batch '{slips}'", "undo": "undo", "late": f"batch '{slips}' --session 1"}
    cost = in_turns({name: myriad(large, line) for name, line in words.items()}, 1)
    yield ratio(
        f"A batch of {LATE_BATTLES:,} late battles at 100,000, against one at the end", cost["late"], cost["end"], 3
    )

    latest = {campaign: ask(campaign, FIGHT)["id"] for campaign in (small, large)}
    everyday = {
        "fight": FIGHT,
        "undo": "undo",
        "show S": "show {}",
        "show C": "show C7",
        "dispatch": "dispatch {}",
        "status": "status",
    }
    commands = {
        (name, each): myriad(each, line.format(latest[each])) for name, line in everyday.items() for each in latest
    }
    cost = in_turns(commands, ROUNDS)
    for name in everyday:
        yield ratio(f"`{name}` at 100,000 after that batch, against 100", cost[name, large], cost[name, small], 1.15)
