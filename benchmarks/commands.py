"""What single commands cost. Each measure yields rows: what, measured, target, and whether it is met."""

import sys

from benchmarks.timer import SQLITE_UTILS, ask, in_turns, myriad

ROUNDS = 15
SMALL, MEDIUM, LARGE = SIZES = (100, 10_000, 100_000)
FIGHT = 'fight local "floor him" --by C7 --against C8 --hurt C8 --world W2'
SCENE = "scene open Chase --by C9 --opponent Sentry --risk benign --abilities 2 2 --opponent-abilities 2 3"
# The oldest battle wins an Asset that decides three more battles and is then lost.
OLDEST_BATTLE = "S1"
# This one wins an Asset that goes on counting in its winner's Fleet battles to the end.
LASTING_BATTLE = "S5"


def ratio(what, cost, against, limit, memory=None):
    times = cost.seconds / against.seconds
    measured, target = f"{times:.2f}× ({cost.seconds:.2f} s)", f"{limit}×"
    if memory:
        measured, target = f"{measured}, {cost.megabytes:.0f} MB", f"{target}, {memory} MB"
    return what, measured, target, times <= limit and (not memory or cost.megabytes < memory)


def arm(campaign):
    """Make sure that `FIGHT` is won, so that it stores a resolution and prints a dispatch."""
    ask(campaign, "asset add Maul --holder C7 --scale local --points 50")


def one_fight(campaign):
    arm(campaign)
    return in_turns({"fight": myriad(campaign, FIGHT)}, 5)["fight"]


def everyday(campaigns, scratch):
    (scratch / "row.json").write_text('{"value": 1}')
    commands = {
        "libraries": [sys.executable, "-m", "benchmarks.libraries", str(scratch / "libraries.db")],
        "sqlite-utils": [SQLITE_UTILS, "insert", str(scratch / "utils.db"), "rows", str(scratch / "row.json")],
    }
    words = {}
    for size, campaign in campaigns.items():
        arm(campaign)
        latest = ask(campaign, FIGHT)
        words[size] = {
            "fight": FIGHT,
            "undo": "undo",
            "show S": f"show {latest['id']}",
            "show C": "show C7",
            "show C --at": f"show C7 --at E{int(latest['entry'][1:]) // 2}",
            "dispatch": f"dispatch {latest['id']}",
            "replay": f"replay {latest['id']}",
            "status": "status",
            "calendar": "calendar",
        }
    for name in words[SMALL]:
        commands |= {(name, size): myriad(campaigns[size], words[size][name]) for size in SIZES}
    commands["scene"] = myriad(campaigns[MEDIUM], SCENE)
    cost = in_turns(commands, ROUNDS)
    fight = cost["fight", MEDIUM]
    return [
        ratio("`fight` at 10,000, against the libraries alone", fight, cost["libraries"], 1.25, 120),
        ratio("`fight` at 10,000, against `sqlite-utils insert`", fight, cost["sqlite-utils"], 3),
        ratio("`scene open` at 10,000, against the libraries alone", cost["scene"], cost["libraries"], 1.25, 120),
        *(
            ratio(f"`{name}` at 10,000, against `fight`", cost[name, MEDIUM], fight, 1.25)
            for name in ("undo", "replay")
        ),
        *(
            ratio(f"`{name}` at 100,000, against 100", cost[name, LARGE], cost[name, SMALL], 1.15, 120)
            for name in words[SMALL]
            if "--at" not in name and name != "calendar"
        ),
        # Battles stay in flight for up to 164 years, so only from about 10,000 entries does it show as many items.
        ratio("`calendar` at 100,000, against 10,000", cost["calendar", LARGE], cost["calendar", MEDIUM], 1.15, 120),
        ratio(
            "`show C --at` halfway, at 100,000, against `show C`",
            cost["show C --at", LARGE],
            cost["show C", LARGE],
            1.5,
        ),
    ]


def overturning(campaigns):
    for campaign in campaigns.values():
        arm(campaign)
    for size, battle, label in (
        (MEDIUM, OLDEST_BATTLE, "the oldest battle"),
        (LARGE, OLDEST_BATTLE, "the oldest battle"),
        (MEDIUM, LASTING_BATTLE, "a battle whose prize counts ever after"),
    ):
        campaign = campaigns[size]
        dependants = len(ask(campaign, f"impact {battle}")["affected"])
        words = {
            "impact": f"impact {battle}",
            "overturn": f"overturn {battle} --reason wrong --cascade",
            "undo": "undo",
            "fight": FIGHT,
            "undo the fight": "undo",
        }
        cost = in_turns({name: myriad(campaign, line) for name, line in words.items()}, 5)
        for name in ("impact", "overturn"):
            what = f"`{name}` of {label} ({dependants} dependants) at {size:,}, against `fight`"
            yield ratio(what, cost[name], cost["fight"], 3)


def batching(campaign, scratch):
    """The cost of each further line: a long batch less a batch of one line."""
    slips = [
        line
        for turn in range(400)
        for by, against in [(f"C{turn % 10 + 11}", f"C{turn % 7 + 21}")]
        for line in (
            f'asset add "Slip {turn}" --holder {by} --scale regional --points 1',
            f'fight local "a scuffle" --rating 0 --agreed --by {by} --against {against}',
            f'lien add "Slip debt {turn}" --bearer {against} --owed-to {by}',
            f'asset transfer "Slip {turn}" --to {against}',
            f'asset destroy "Slip {turn}"',
        )
    ]
    arm(campaign)
    words = {"fight": FIGHT}
    for name, lines in (("short", slips[:1]), ("long", slips)):
        (scratch / f"{name}.txt").write_text("\n".join(lines))
        words |= {name: f"batch '{scratch / name}.txt'", f"undo {name}": "undo"}
    cost = in_turns({name: myriad(campaign, line) for name, line in words.items()}, 3)
    rate = (len(slips) - 1) / (cost["long"].seconds - cost["short"].seconds) * cost["fight"].seconds
    yield "Further `batch` lines in the time of one `fight`, at 10,000", f"{rate:.0f}", "200", rate >= 200
