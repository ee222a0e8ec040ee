"""A scenario: its pools itemised, its ladder with the margin marked, and what to type next."""

from collections.abc import Iterator

from campaign import results
from campaign.cli.output import line, paragraphs, section, table
from campaign.cli.screens import politics
from combat.refusal import listing

_METHODS = {
    "mechanical": "resolved by counting advantages",
    "mediated": "resolved by agreement",
    "ruling": "resolved by ruling",
    "stalemate": "ended in a stalemate",
    "scene": "closed",
    "recorded": "recorded as stated",
}


def state(s: results.Scenario) -> str:
    marks = [
        _METHODS.get(s["method"] or "", s["state"]),
        "judged again" * s["judged_again"],
        "being retried" * bool(s["retrial"]),
        "disputed" * s["disputed"],
        "secret" * s["secret"],
    ]
    return ", ".join(filter(None, marks))


def full(s: results.Scenario) -> str:
    retrial = s["retrial"]
    anew = (
        paragraphs(f"RETRIAL: {line(s['retrial_reason'] or '')}", working(retrial), _proposal(retrial), _notes(retrial))
        if retrial
        else ""
    )
    return paragraphs(
        _heading(s),
        working(s),
        _proposal(s),
        _notes(s),
        outcome(s),
        party(s),
        politics.notes(s),
        politics.spread(s),
        anew,
        next_steps(s),
    )


def working(s: results.Scenario) -> str:
    if "scene" in s:
        return _scene(s)
    if s["method"] == "recorded":
        names, w = s["names"], s["win_conditions"][0]
        ours, theirs, winners = (
            listing(names[who] for who in side) for side in (w["pursuers"], w["preventers"], s["winners"])
        )
        return f"“{line(w['text'])}”: {ours} against {theirs}. " + (f"Won by {winners}." if winners else "Nobody won.")
    return paragraphs(*(paragraphs(_win_condition(s, w), _ladder(s, w)) for w in s["win_conditions"]))


def brief(s: results.Scenario) -> str:
    """After a command: the margins, and what could follow."""
    if s["state"] == "abandoned":
        return ""
    if "scene" in s:
        return paragraphs(_balance(s) if s["scene"]["beats"] else _scene(s), next_steps(s))
    margins = "\n".join(
        row for w in s["win_conditions"] for row in (f"{_title(s, w)}: {verdict(s, w)}", *_suggestions(s, w))
    )
    return paragraphs(margins, _proposal(s), s["obstacle"], next_steps(s, 4))


def next_steps(s: results.Scenario, most: int | None = None) -> str:
    return section("Next", [(step["command"], f"# {step['why']}") for step in s["next"][:most]])


def party(s: results.Scenario) -> str:
    rows = [
        (
            each["id"],
            s["names"][each["by"]],
            f"{each['score']} against {each['opposition']}",
            f"balance {each['balance']}",
            each["state"],
        )
        for each in s["party"]
    ]
    return section("The party", rows)


def outcome(s: results.Scenario) -> str:
    return "\n".join(["Outcome:", *(f"  {line(effect)}" for effect in s["outcome"])]) if s["outcome"] else ""


def _heading(s: results.Scenario) -> str:
    names = s["names"]
    where = [f"at {names[s['world']]}" if s["world"] else "", f"under {names[s['under']]}" if s["under"] else ""]
    kind = " ".join(filter(None, [s["scale"].title(), *where]))
    record = f" ({s['resolution']})" if s["resolution"] else ""
    return f"{s['id']}  {s['name']}\n{kind}; {state(s)}{record}; {s['rulebook']} rules"


def _title(s: results.Scenario, w: results.WinCondition) -> str:
    return f"{s['names'][w['by']]} wants “{line(w['text'])}”"


def verdict(s: results.Scenario, w: results.WinCondition) -> str:
    sums = f"margin {w['margin']} ({w['for']} against {w['against']})"
    if w["rating"] is None:
        if w["basis"] == "impossible":
            return f"{sums}; ruled impossible"
        cause = f" (no {s['scale'].title()} rung allows those effects)" if w["effects"] else ""
        return f"{sums}; off the list{cause}, and unrated"
    if w["met"]:
        result = ("achieved" if w["rating"] else "fought, with no winner") if w["achieved"] else "met"
        return f"{sums}; needs {w['rating']}: {result}"
    reach = "nothing" if w["reach"] is None else f"{s['ladder'][w['reach']]['name']} ({w['reach']})"
    return f"{sums}; needs {w['rating']}: {w['rating'] - w['margin']} short. Within reach: {reach}"


def _win_condition(s: results.Scenario, w: results.WinCondition) -> str:
    names, tallies = s["names"], {tally["character"]: tally for tally in s["tallies"]}
    lines = [f"{_title(s, w)}, against {listing(names[who] for who in w['targets'])}"]
    if w["effects"]:
        lines.append(f"  Effects: {listing(effect['text'] for effect in w['effects'])}")
    if w["basis"] in ("agreed", "ruled", "impossible"):
        lines.append(
            "  Rating agreed by both pools" if w["basis"] == "agreed" else f"  Facilitator: {line(w['ruling'] or '')}"
        )
    lines += _suggestions(s, w)
    for side, pool, first, total in (
        ("For", w["pursuers"], [w["by"]], w["for"]),
        ("Against", w["preventers"], w["targets"], w["against"]),
    ):
        lines.append(f"  {side}: {total}")
        for who in sorted(pool, key=lambda who: who not in first):
            lines += _tally(s, tallies[who])
    summary = verdict(s, w)
    return "\n".join([*lines, f"  {summary[0].upper()}{summary[1:]}"])


def _suggestions(s: results.Scenario, w: results.WinCondition) -> list[str]:
    suggested = ", ".join(f"{s['names'][who]} {rating}" for who, rating in w["suggestions"].items())
    return [f"  Suggested ratings: {suggested}"] if suggested else []


def _tally(s: results.Scenario, tally: results.Tally) -> Iterator[str]:
    counted = sum(each["points"] for each in tally["lines"] if not each["why_not"])
    note = " (never below 0)" if counted < 0 else ""
    note = note if tally["admitted"] else f" (has no {s['scale'].title()} Asset that counts)"
    yield f"    {s['names'][tally['character']]}: {tally['total']}{note}"
    for each in sorted(tally["lines"], key=lambda each: bool(each["why_not"])):
        source = each["asset"] or each["entry"]
        label = line(each["label"]) + (f" ({source})" if source else "")
        if each["why_not"]:
            yield f"       ·  {label}: {each['points']:+} not counted, {each['why_not']}"
        else:
            yield f"    {each['points']:+4}  {label}"


def _ladder(s: results.Scenario, w: results.WinCondition) -> str:
    rows: list[tuple[object, ...]] = []
    for rung in reversed(s["ladder"]):
        at = rung["rating"]
        marks = [f"margin {w['margin']}"] * (at == w["reach"]) + ["rating"] * (at == w["rating"])
        bar = "█" if w["reach"] is not None and at <= w["reach"] else "░"
        offers = "; ".join([*rung["allows"], *(f"gives {gift}" if "Lien" in gift else gift for gift in rung["gives"])])
        rows.append((bar, at, rung["name"], f"◀ {', '.join(marks)}" if marks else "", offers))
    if w["reach"] is None:
        rows.append(("", "", "", f"◀ margin {w['margin']}", ""))
    return table(rows, "  ")


def _proposal(s: results.Scenario) -> str:
    if not (p := s["proposal"]):
        return ""
    names = s["names"]
    details = {
        "Effects": listing(effect["text"] for effect in p["effects"]),
        "Why": p["why"],
        "Giving up": p["giving_up"],
        "Accepted by": listing(names[who] for who in p["accepted"]),
        "Waiting for": listing(names[who] for who in p["awaited"]),
    }
    heading = f"Terms ({p['id']}) from {names[p['by']]}: “{line(p['terms'])}”"
    return "\n".join([heading, *(f"  {label}: {line(text)}" for label, text in details.items() if text)])


def _notes(s: results.Scenario) -> str:
    names, unresolved = s["names"], s["state"] != "resolved"
    notes = [
        *(
            f"{names[c['character']]} claims {c['points']:+} ({c['id']}): {c['reason']}"
            for c in s["claims"]
            if unresolved
        ),
        *(f"{names[who]} has given the go-ahead." for who in s["go_aheads"] if unresolved),
        *(f"{names[told['by']] if told['by'] else 'Story'}: “{told['text']}”" for told in s["story"]),
        s["called"] and "A facilitator has been called.",
        s["judged_at"] and f"Reopened: judged on the Assets as they stood after {s['judged_at']}.",
        s["placed"],
        s["ruling"] and f"Reason: {s['ruling']}",
        s["kept"] and "It stands by ruling, although something that it rested on was struck.",
        *(f"Disputed{' by ' + names[each['by']] if each['by'] else ''}: {each['reason']}" for each in s["objections"]),
        s["obstacle"],
    ]
    return "\n".join(line(note) for note in notes if isinstance(note, str))


def _scene(s: results.Scenario) -> str:
    scene = s["scene"]
    lines = [f"Risk: {scene['risk']}"]
    for side, name, total in (
        ("player", s["names"][scene["by"]], s["score"]),
        ("opposition", scene["opponent"], s["opposition"]),
    ):
        lines.append(f"  {name}: {total}")
        lines += [f"  {each['points']:+4}  {each['label']}" for each in scene["lines"] if each["side"] == side]
    lines.append(f"  Result: {s['score']} − {s['opposition']} = {s['result']}")
    if taken := scene["consequences"]:
        lines.append(f"  Consequences: {s['names'][scene['by']]}, {taken[0]}; {scene['opponent']}, {taken[1]}")
    beats = [(b["id"], b["kind"], f"{b['change']:+}", f"→ {b['balance']}", b["text"]) for b in scene["beats"]]
    return paragraphs("\n".join(lines), table(beats, "  "), _balance(s) if scene["interactive"] else "")


def _balance(s: results.Scenario) -> str:
    return f"Balance {s['balance']}: {s['scene']['owed']}."
