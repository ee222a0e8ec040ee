"""Replays and impacts as results."""

from collections.abc import Collection

from campaign import results
from campaign.history import replay
from campaign.history.impact import Impact, label
from campaign.views import entries
from campaign.views.lens import Lens
from campaign.views.scenarios import scenario_result, what_if_result
from combat.scenario import Scenario


def replay_result(lens: Lens, scenario: Scenario, imagined: replay.WhatIf | None) -> results.Replay:
    steps: list[results.Step] = [
        {
            "entry": f"E{entry.number}",
            "author": entries.author(lens, entry),
            "summary": entries.summary(lens, entry),
            "state": state.state,
            "margins": [
                {"by": c.by, "rating": c.rating, "for": c.pursuing, "against": c.preventing, "margin": c.margin}
                for c in pools.counts
            ],
            "balance": state.balance if state.scene else None,
        }
        for entry, state, pools in replay.steps(lens.books, scenario.id)
        if lens.events(entry)
    ]
    return {
        "scenario": scenario_result(lens, scenario),
        "steps": steps,
        "what_if": what_if_result(lens, imagined) if imagined else None,
        "names": lens.names(margin["by"] for step in steps for margin in step["margins"]),
    }


def impact_result(lens: Lens, target: int, impact: Impact, keep: Collection[int]) -> results.Impact:
    journal = lens.books.journal
    entry = journal.entry(target)
    places = {target: (label(entry), 0)}
    affected: list[results.Dependant] = []
    for each in impact.affected:
        parent, depth = places.get(each.parent, places[target])
        places[each.entry] = each.id, depth + 1
        affected.append(
            {
                "id": each.id,
                "entry": f"E{each.entry}",
                "verdict": each.verdict,
                "reason": lens.spell(each.reason),
                "summary": entries.summary(lens, journal.entry(each.entry)),
                "parent": parent,
                "depth": depth + 1,
                "keepable": each.keepable,
                "kept": each.entry in keep,
            }
        )
    broken = [each for each in affected if each["verdict"] == "broken"]
    decisions = [f" --{'keep' if each['kept'] else 'strike'} {each['id']}" for each in broken]
    if len(decisions) > 8:
        decisions = [*(flag for flag in decisions if "--keep" in flag), " --cascade"]
    return {
        "id": label(entry),
        "entry": f"E{target}",
        "summary": entries.summary(lens, entry),
        "affected": affected,
        "command": f'myriad overturn {label(entry)} --reason "WHY"{"".join(decisions)}',
    }
