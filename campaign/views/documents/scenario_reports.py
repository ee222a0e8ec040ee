"""A scenario on paper: its own page, and the packet for a dispute."""

from collections.abc import Iterator, Sequence

from campaign import results
from campaign.dependants import in_reading_order
from campaign.difference_lines import in_brief
from campaign.history.decisions import Decisions
from campaign.history.places import lost_resolutions
from campaign.history.strikes import weigh_overturn
from campaign.views.dispatches import dispatches
from campaign.views.documents.blocks import identity, notes_on, origins, summary_table
from campaign.views.documents.plain_entries import plainly
from campaign.views.documents.sources import ReportSources
from campaign.views.scenarios.impacts import impact_result
from campaign.views.scenarios.replays import replay_result
from combat.scenario import Scenario
from combat.spelling import action, command_line, prose
from reports.documents.document import (
    Block,
    Branch,
    Callout,
    Document,
    Heading,
    Outline,
    Paragraph,
    Pools,
    Quote,
    Ref,
    Table,
    Text,
    Tree,
    facts,
)

_DEEPEST = 4
_VERDICTS = {
    "broken": "Broken: it could not have happened as recorded, and needs a decision.",
    "review": "Review: it stands, though it was agreed or ruled on other pools.",
    "holds": "Holds: its margin changes, and its outcome does not.",
}


def scenario_page(sources: ReportSources, s: results.Scenario, enclosed: Sequence[Block]) -> Document:
    """Make a scenario's page.

    `enclosed` is its dispatch, which carries the story, and whatever else is filed with it.
    """
    story = [] if s["advisory"] else s["story"]
    (engagement,) = sources.engagements.among([s["id"]])
    blocks: list[Block] = [
        *_past(sources, s),
        *_particulars(sources, s),
        *_arithmetic(sources, s),
        *(Quote(f"As told by {sources.name(told['by'])}" if told["by"] else "As told", told["text"]) for told in story),
        *enclosed,
        *notes_on(sources, s["id"]),
        summary_table(
            "Proceedings", (summary for summary in sources.summaries.about(s["id"]) if summary.kind != "note")
        ),
    ]
    properties = identity(s["id"], s["name"], s["former_names"])
    properties |= {"scale": s["scale"], "state": s["state"], "method": s["method"], "disputed": s["disputed"]}
    properties |= {"world": sources.maybe(s["world"]), "under": sources.maybe(s["under"]), "secret": s["secret"]}
    properties |= {"participants": [sources.ref(who) for who in s["participants"]]}
    return Document(s["id"], "scenario", s["name"], blocks, ", ".join([_stamp(s), *engagement.flags]), properties)


def _past(sources: ReportSources, s: results.Scenario) -> Iterator[Block]:
    """Tell what has been done to a scenario's outcome, which a reader must know before the particulars."""
    view, struck = sources.view, []
    if lost_resolutions(view.transaction, view.timeline, view.transaction.scenario(s["id"])):
        standings = (dispatches.standing(view, each) for each in dispatches.about(view, s["id"]))
        struck = [each for each in standings if each.ruling]
        now = "What follows is the outcome that stands." if s["method"] else "It has no outcome now."
        yield Callout("warning", "Struck from the record", f"An earlier outcome was struck. {now}")
    yield facts(
        ("Superseded", sources.refs(each.dispatch.id for each in struck)),
        ("Corrected by", sources.refs(view.refs(filter(None, (each.superseded_by(view) for each in struck))))),
        *origins(sources, s["id"]),
    )


def dispute_packet(sources: ReportSources, scenario: Scenario) -> Document:
    """Make the packet for a dispute. It is the facilitator's alone: the impact is not filtered for any viewer."""
    sources.view.uncounted = True  # what did not count may be the very point at issue
    replay = replay_result(sources.view, scenario, None)
    s = replay["scenario"]
    blocks: list[Block] = [
        *_particulars(sources, s),
        Table("The replay", ("Entry", "Step"), [(step["entry"], _step(sources, step)) for step in replay["steps"]]),
        *_arithmetic(sources, s),
        *dependants(sources, scenario),
    ]
    return Document(s["id"], "dispute", s["name"], blocks, _stamp(s))


def _stamp(s: results.Scenario) -> str:
    return ", ".join(["Disputed" if s["disputed"] else s["state"].title(), *["secret"] * s["secret"]])


def _particulars(sources: ReportSources, s: results.Scenario) -> Iterator[Block]:
    (engagement,) = sources.engagements.among([s["id"]])
    session = sources.sessions.of(engagement.entry)
    yield facts(
        ("Id", s["id"]),
        ("Scale", s["scale"].title()),
        ("World", sources.maybe(s["world"])),
        ("Under", sources.maybe(s["under"])),
        ("Logged", session.ref if session.number else None),
        ("Outcome", engagement.verdict),
        ("With", sources.refs(each["id"] for each in s["party"] if each["id"] != s["id"])),
        ("Liens", sources.refs(s["liens"])),
        ("Dispatch", sources.maybe(s["dispatch"])),
        ("Rules", s["rulebook"]),
    )
    for objection in s["objections"]:
        whose = f"{sources.name(objection['by'])}: " if objection["by"] and len(s["objections"]) > 1 else ""
        yield Callout("warning", "The objection", whose + objection["reason"])
    if "filed late" in engagement.marks:
        written = sources.sessions.when_written(engagement.entry)
        yield Callout("note", "Filed late", f"It was entered during {written.words}, and belongs to {session.words}.")
    if s["kept"]:
        yield Callout("note", "Stands by ruling", _beneath(sources, s["id"]))
    if (terms := s["proposal"]) and not s["method"]:
        yield Quote(f"Terms on the table, from {sources.name(terms['by'])}", terms["terms"])


def _beneath(sources: ReportSources, scenario: str) -> str:
    """Say what was struck or changed beneath a battle that stands by ruling."""
    view, transaction = sources.view, sources.transaction
    outcome = transaction.scenario(scenario).outcome
    keepers = [n for n in (transaction.keepers(outcome.entry) if outcome else ()) if transaction.stands(n)]
    told = " ".join(plainly(view, entry) for entry in transaction.entries(keepers) if view.sees_whole(entry))
    return f"It rested on what was then corrected. {told}" if told else "Something that it rested on was struck."


def _arithmetic(sources: ReportSources, s: results.Scenario) -> Iterator[Block]:
    tallies = {tally["character"]: tally for tally in s["tallies"]}
    for w in s["win_conditions"]:
        pools = [[tallies[who] for who in pool] for pool in (w["pursuers"], w["preventers"])]
        pursuing, preventing = ([(sources.name(t["character"]), t["total"]) for t in pool] for pool in pools)
        yield Heading(["The case of ", sources.ref(w["by"])])
        yield Quote("Win condition", w["text"])
        if s["method"] == "recorded":
            yield facts(("For", sources.refs(w["pursuers"])), ("Against", sources.refs(w["preventers"])))
            continue
        yield Paragraph(_sums(s, w))
        yield Pools(pursuing, preventing, [rung["name"] for rung in s["ladder"]], w["rating"])
        rows = [
            (f"{side} {tally['total']}", sources.ref(tally["character"]), _advantages(tally))
            for side, pool in zip(("For", "Against"), pools, strict=True)
            for tally in pool
        ]
        yield Table("", ("Pool", "Character", "Advantages"), rows)
    if scene := s.get("scene"):
        sides = {"player": sources.name(scene["by"]), "opposition": scene["opponent"]}
        yield Heading("The scene")
        yield Paragraph(f"At {scene['risk']} Risk, {s['score']} against {s['opposition']}: a result of {s['result']}.")
        lines = [(f"{line['points']:+}", sides[line["side"]], line["label"]) for line in scene["lines"]]
        yield Table("", ("Points", "Side", "Source"), lines)
        beats = [(f"{beat['change']:+} → {beat['balance']}", beat["kind"], beat["text"]) for beat in scene["beats"]]
        yield Table("Beats", ("Balance", "Beat", "What happened"), beats)


def _sums(s: results.Scenario, w: results.WinCondition) -> str:
    sums = f"{w['for']} for, {w['against']} against: a margin of {w['margin']}."
    effects = f" Effects sought: {'; '.join(effect['text'] for effect in w['effects'])}." if w["effects"] else ""
    if w["rating"] is None:
        return f"{sums} It is {'ruled impossible' if w['basis'] == 'impossible' else 'off the list'}.{effects}"
    achieved = "is achieved" if w["rating"] else "is fought out, with no winner"
    met = achieved if w["achieved"] else "was not imposed" if s["method"] else "is within reach"
    rung = f" ({w['rung']})" if w["rung"] else ""
    verdict = met if w["met"] else f"falls {w['rating'] - w['margin']} short"
    return f"{sums} It needs {w['rating']}{rung}, and {verdict}.{effects}"


def _advantages(tally: results.Tally) -> Text:
    spans: list[str | Ref] = []
    by_reason: dict[str | None, list[results.PoolLine]] = {None: []}
    for line in tally["lines"]:
        by_reason.setdefault(line["why_not"], []).append(line)
    for reason, lines in by_reason.items():
        spans += [f" Not counted ({reason}): "] if reason else [] if lines else ["None."]
        for place, line in enumerate(lines, 1):
            label = Ref(line["label"], line["asset"]) if line["asset"] else line["label"]
            spans += [label, ("" if reason else f" {line['points']:+}") + (", " if place < len(lines) else ".")]
    return spans


def _step(sources: ReportSources, step: results.Step) -> str:
    margins = [
        f"{sources.name(m['by'])} {m['for']} against {m['against']}, margin {m['margin']}" for m in step["margins"]
    ]
    standing = "; ".join(margins) if step["balance"] is None else f"balance {step['balance']}"
    return f"{step['summary']} → {standing}" if standing else step["summary"]


def dependants(sources: ReportSources, scenario: Scenario) -> Iterator[Block]:
    assert scenario.outcome and sources.view.viewer is None
    resolution = scenario.outcome.entry
    impact = impact_result(sources.view, resolution, weigh_overturn(sources.transaction, resolution, Decisions()))
    affected = list(in_reading_order(impact))
    yield Heading("If it is overturned")
    yield Paragraph(in_brief(impact["difference"]))
    if affected:
        branches = (
            Branch(each["depth"], _matter(sources, each["id"], each["summary"]), each["verdict"]) for each in affected
        )
        yield Tree([Branch(0, sources.ref(scenario.id), "contested"), *branches], ids="SE")
        yield Outline([(min(each["depth"] - 1, _DEEPEST), _finding(each)) for each in affected])
        found = {each["verdict"] for each in affected}
        yield Paragraph(" ".join(meaning for verdict, meaning in _VERDICTS.items() if verdict in found))
    else:
        yield Paragraph("Nothing later rests on it.")
    yield Callout("note", "To overturn it", impact["command"])
    if scenario.outcome.dispute is not None:
        yield Callout("note", "To let it stand", command_line(action("uphold", scenario.id, reason=prose("WHY"))))


def _matter(sources: ReportSources, label: str, summary: str) -> Ref:
    """Label an entry in a picture: a resolution by its scenario's name, and any other by what it says."""
    return sources.ref(label) if label[0] == "S" else Ref(summary, label)


def _finding(each: results.Dependant) -> Text:
    return [Ref(each["id"], each["id"]), f", {each['verdict']}: {each['reason']}. {each['summary']}"]
