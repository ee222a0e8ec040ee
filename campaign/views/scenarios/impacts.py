"""An impact as a result: what it would change, and the later entries that it reaches."""

from collections.abc import Sequence

from campaign import results
from campaign.history.audit import short
from campaign.history.impact import Impact, label
from campaign.store.story.order import END
from campaign.views.history import entries
from campaign.views.history.difference import known
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.spelling import action, command_line, flag, prose

_SPELLED_OUT = 8


def difference_of(view: ViewerFilter, impact: Impact) -> list[results.Change]:
    """Say how an impact changes today's ledger. It may name a Lien that is only imagined, so it is read there."""
    return known(view.of(impact.timeline.at(END)), impact.difference)


def dependant_results(view: ViewerFilter, impact: Impact, root: str) -> list[results.Dependant]:
    """Give an impact's dependants as results. Those that the change itself reaches hang from `root`."""
    branches: dict[int, tuple[str, int]] = {}
    affected: list[results.Dependant] = []
    for each in impact.affected:
        parent, depth = branches.get(each.parent, (root, 0))
        branches[each.entry] = each.id, depth + 1
        affected.append(
            {
                "id": each.id,
                "entry": f"E{each.entry}",
                "name": view.name(each.id) if each.id[0] == "S" else None,
                "session": view.session_of(each.entry).session,
                "verdict": each.verdict,
                "reason": view.spell(each.reason),
                "summary": entries.summary(view, view.transaction.entry(each.entry)),
                "parent": parent,
                "depth": depth + 1,
                "keepable": each.keepable,
                "lowerable": each.not_lowerable is None,
                "lowers_to": each.lowers_to,
                "decision": each.decision,
                "kept": each.decision == "keep",
                "lowered": each.decision == "lower",
            }
        )
    return affected


def impact_result(view: ViewerFilter, target: int, impact: Impact) -> results.Impact:
    entry = view.transaction.entry(target)
    affected = dependant_results(view, impact, label(entry))
    return {
        "id": label(entry),
        "entry": f"E{target}",
        "summary": entries.summary(view, entry),
        "difference": difference_of(view, impact),
        "affected": affected,
        "command": command_line(action("overturn", label(entry), flag("reason", prose("WHY")), *_flags(affected))),
    }


def shortfalls(view: ViewerFilter, scenario: str | None = None) -> list[results.Shortfall]:
    """List the battles that stand only by ruling: all of them, or one `scenario` if it does."""
    return [
        {"id": battle, "name": view.name(battle), "reason": view.spell(reason), "ruling": f"E{ruling}"}
        for battle, reason, ruling in short(view.transaction, scenario)
    ]


def _flags(affected: Sequence[results.Dependant]) -> list[str]:
    """Spell the decisions on what is broken. A long list leaves the commonest one to the flag for the rest."""
    broken = [each for each in affected if each["verdict"] == "broken"]
    if len(broken) <= _SPELLED_OUT:
        return [flag(each["decision"] or "strike", each["id"]) for each in broken]
    lower_rest = any(each["lowered"] for each in broken) and all(e["decision"] for e in broken if e["lowerable"])
    named = (
        each
        for each in broken
        if (each["lowerable"] != each["lowered"] if lower_rest else each["lowered"]) or each["kept"]
    )
    own = [flag(each["decision"] or "strike", each["id"]) for each in named]
    return [*own, *[flag("lower_rest")] * lower_rest, flag("cascade")]
