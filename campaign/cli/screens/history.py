"""The log, chains of causes, replays, impacts and audits."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from campaign import results
from campaign.cli.output import line, paragraphs, table
from campaign.cli.run import Run
from campaign.cli.screens import scenario
from campaign.dates import local_date
from campaign.dependants import AS_IF_STRUCK, in_reading_order
from campaign.difference_lines import difference_lines

_BAR = 8
_LONG = 200
_LISTED = 30
_VERDICTS = {
    "broken": "broken: could not have happened as recorded; each must be lowered, kept or struck",
    "review": "to review: agreed or ruled on other pools; each stands",
    "holds": "holding: its margin or its estate changes, and it needs no decision",
}


def log(result: results.Log, run: Run) -> str:
    lines, session = list[str](), None
    sessions = [entry["session"] or 0 for entry in result["entries"]]
    in_story_order = sessions == sorted(sessions)
    width = max((len(entry["id"]) + 1 for entry in result["entries"]), default=0)
    for entry in result["entries"]:
        if entry["session"] != session and not (entry["placed"] and not in_story_order):
            session = entry["session"]
            lines += [f"── Play session {session} ──"] * bool(session)
        notes = [
            entry["placed"],
            entry["reason"] and f"Reason: {entry['reason']}",
            entry["because"] and f"Because of {entry['because']}",
            entry["struck"] and f"STRUCK: {entry['struck_note']}",
        ]
        mark, date = "✗ " if entry["struck"] else "", local_date(entry["time"])
        lines.append(f"{entry['id']:<{width}} {date}  {entry['author']}  {mark}{line(entry['summary'])}")
        lines += [f"{'':{width + 13}}{line(note)}" for note in notes if isinstance(note, str)]
    narrowing = "For less, name a thing or add --last N, --session N or --search WORDS."
    return paragraphs("\n".join(lines), narrowing * (len(result["entries"]) > _LONG)) or "No entry matches."


def _tree(nodes: Sequence[tuple[int, str]]) -> Iterator[str]:
    """Draw nodes that come in reading order, each with its depth from 0 and perhaps several lines."""
    drawn, continues = [], list[bool]()
    for depth, text in reversed(nodes):
        continues = (continues + [False] * (depth + 1))[: depth + 1]
        trunk = "".join("│  " if more else "   " for more in continues[:depth])
        first, *rest = text.split("\n")
        branch, below = ("├─ ", "│  ") if continues[depth] else ("└─ ", "   ")
        drawn.append("\n".join([trunk + branch + first, *(trunk + below + more for more in rest)]))
        continues[depth] = True
    return reversed(drawn)


def why(result: results.Why, run: Run) -> str:
    nodes = [(c["depth"], line(c["text"]) + (f" [{c['entry']}]" if c["entry"] else "")) for c in result["causes"]]
    return "\n".join([f"{result['id']}  {result['name']}", *_tree(nodes)])


def replay(result: results.Replay, run: Run) -> str:
    actual, names = result["scenario"], result["names"]
    lines = [f"{actual['id']}  {actual['name']}: {scenario.state(actual)}", ""]
    for step in result["steps"]:
        lines.append(f"{step['entry']:<5} {line(step['summary'])}")
        for m in step["margins"]:
            sums = f"{m['for']} against {m['against']}, margin {m['margin']}"
            needs = m["basis"] if m["rating"] is None else f"needs {m['rating']}"
            lines.append(f"      {_bar(m['margin'])}  {names[m['by']]}: {sums}, {needs}")
        if step["balance"] is not None:
            lines.append(f"      {_bar(step['balance'])}  balance {step['balance']}")
    return paragraphs("\n".join(lines), _what_if(actual, result["what_if"]) if result["what_if"] else "")


def _bar(value: int) -> str:
    blocks = "█" * min(abs(value), _BAR)
    return f"{blocks if value < 0 else '':·>{_BAR}}│{blocks if value > 0 else '':·<{_BAR}}"


def _what_if(actual: results.Scenario, imagined: results.Scenario) -> str:
    rows: list[Sequence[object]] = [("", "What happened", "What if")]
    if "scene" in actual:
        scene = actual["scene"]
        sides = [
            (s["score"], s["opposition"], s["balance"], *(s["scene"]["consequences"] or ())) for s in (actual, imagined)
        ]
        labels = (
            "Score",
            "Opposition",
            "Balance",
            f"{actual['names'][scene['by']]} takes",
            f"{scene['opponent']} takes",
        )
        rows += zip(labels, *sides, strict=False)
    both = [{w["by"]: w for w in s["win_conditions"]} for s in (actual, imagined)]
    for by in both[0] | both[1]:
        cells = [_figures(side.get(by)) for side in both]
        name = (actual["names"] | imagined["names"])[by]
        rows += zip((f"{name}'s pools", "margin", "rating", "achieved"), *cells, strict=True)
    ending = f"It would not be resolved: {imagined['obstacle']}" if imagined["obstacle"] else scenario.outcome(imagined)
    return paragraphs(table(rows), "What if:\n" + scenario.working(imagined), ending, "Nothing was stored.")


def _figures(w: results.WinCondition | None) -> Sequence[object]:
    if w is None:
        return ("not declared", "", "", "no")
    rating = w["basis"] if w["rating"] is None else w["rating"]
    achieved = ("yes" if w["rating"] else "no winner") if w["achieved"] else "no"
    return f"{w['for']} against {w['against']}", w["margin"], rating, achieved


def impact(result: results.Impact, run: Run) -> str:
    nodes = []
    for each in in_reading_order(result):
        text = f"{_title(each)}  {_verdict(each, stored=False)}: {line(each['reason'])}"
        nodes.append((min(each["depth"], 20) - 1, text))
    found = Counter(each["verdict"] for each in result["affected"])
    legend = (f"{found[verdict]:,} {words}" for verdict, words in _VERDICTS.items() if verdict in found)
    undecided = [each for each in result["affected"] if each["verdict"] == "broken" and not each["decision"]]
    again = f"myriad impact {result['id']}"
    return paragraphs(
        difference(result["difference"], stored=False),
        "\n".join([f"Without {result['entry']}: {line(result['summary'])}", *_tree(nodes)]),
        "\n".join(legend) or "Nothing later rests on it.",
        AS_IF_STRUCK * bool(undecided),
        f"To overturn it:\n  {result['command']}",
        f"To let battles fall to what was within reach, see first what that gives:\n  {again} --lower-rest"
        * any(each["lowerable"] for each in undecided),
        f"To let something stand by ruling, see first what that saves:\n  {again} --keep ID"
        * any(each["keepable"] for each in undecided),
    )


def consequences(result: Mapping[str, Any], stored: bool) -> str:
    """Lead the receipt of a preview, or of a change to the past, with the difference and then with what it reached."""
    if "difference" not in result or (stored and not result.get("corrects")):
        return ""
    dependants = result.get("affected", ())
    lines = [f"  {_title(each)}  {_verdict(each, stored)}: {line(each['reason'])}" for each in dependants]
    reached = _at_most([f"{'It reached' if stored else 'It would reach'}:", *lines]) if lines else ""
    return paragraphs(difference(result["difference"], stored), reached)


def difference(changes: Sequence[results.Change], stored: bool) -> str:
    lines = [f"  {line(text)}" for text in difference_lines(changes)]
    if not lines:
        return f"Today's ledger {'is' if stored else 'would be'} as it was."
    return _at_most([f"What {'is' if stored else 'would be'} different now:", *lines])


def _at_most(lines: Sequence[str]) -> str:
    more = len(lines) - 1 - _LISTED
    return "\n".join([*lines[: _LISTED + 1], *[f"  and {more:,} more, which --json lists"] * (more > 0)])


def _title(each: results.Dependant) -> str:
    """Name a battle by its title and its evening, and anything else by what it did."""
    what = f"“{line(each['name'])}”" if each["name"] else line(each["summary"]).partition(". ")[0].removesuffix(".")
    evening = f"play session {each['session']}, " if each["session"] else ""
    return f"{what} ({evening}{each['id']})"


def _verdict(each: results.Dependant, stored: bool) -> str:
    if each["verdict"] != "broken" and each["decision"] != "strike":
        return each["verdict"].upper()
    lower = "a stalemate" if each["lowers_to"] is None else f"rating {each['lowers_to']}"
    match each["decision"]:
        case "lower":
            return f"LOWERED to {lower}"
        case "keep":
            return "KEPT"
        case None if not stored:
            options = [f"lowers to {lower}"] * each["lowerable"] + ["can't be kept"] * (not each["keepable"])
            return "BROKEN" + "".join(f" ({option})" for option in options)
    return "STRUCK"


def audit(result: results.Audit, run: Run) -> str:
    rules = f"the {result['rules']} rulebook" if result["rules"] else "their own rules"
    found = [f"{d['id']}  {d['name']}\n    {line(d['reason'])}" for d in result["differences"]]
    short = [f"{d['id']}  {d['name']}\n    {line(d['reason'])}. Kept by {d['ruling']}." for d in result["short"]]
    mend = "`myriad amend S --within-reach --reason WHY` lowers one to what was within reach."
    return paragraphs(
        "\n".join(["These stand only by ruling:", *short, mend]) if short else "",
        "\n".join(found),
        f"Resolutions judged again by {rules}: {result['judged']:,}. Would differ: {len(found):,}.",
    )


def verified(result: results.Verification, run: Run) -> str:
    held = f"\nThe seal {result['matched']} matches: the history up to there is unchanged." if result["matched"] else ""
    return f"Sound. Entries checked: {result['entries']:,}. Latest seal: {result['seal']}{held}"


def rebuilt(result: results.Rebuilt, run: Run) -> str:
    return f"The working tables are rebuilt. Entries read: {result['entries']:,}."
