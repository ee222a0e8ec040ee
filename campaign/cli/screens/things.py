"""Things, lists of them, receipts and the status."""

from collections.abc import Callable
from typing import Any

from campaign import results
from campaign.cli.output import line, paragraphs, section, table
from campaign.cli.run import Run
from campaign.cli.screens import history, politics, scenario
from reports.documents.document import counted


def receipt(result: Any, run: Run) -> str:
    """What it changed and reached, if in the past; the entry; then any dispatch, or where a scenario now stands."""
    told = f"{result['entry'] or 'Nothing was stored. It would be:'}  {line(result['summary'])}"
    heading = "\n".join([told, *(f"Note: {w}" for w in result["warnings"])])
    heading = paragraphs("" if result.get("retrial") else history.consequences(result, bool(result["entry"])), heading)
    heading = paragraphs(heading, politics.dated("Come to pass", result.get("came_to_pass", ())))
    heading = paragraphs(heading, "\n".join(map(line, result.get("disclosed_lines", ()))))
    if not result["entry"]:
        return heading
    if result.get("retrial"):
        return paragraphs(heading, "In the retrial:\n" + scenario.brief(result["retrial"]))
    fought = result.get("type") == "scenario"
    if result["issued"]:
        sums = scenario.working(result) if fought and "scene" in result and not result["scene"]["interactive"] else ""
        choices = scenario.next_steps(result, -1) if fought else ""
        sums = paragraphs(sums, scenario.party(result)) if fought else sums
        return paragraphs(heading, sums, run.campaign.dispatch(result["issued"])["text"], choices)
    return paragraphs(heading, scenario.brief(result) if fought and result["state"] != "resolved" else "")


def shown(result: results.Shown, run: Run) -> str:
    match result["type"]:
        case "scenario":
            return scenario.full(result)
        case "dispatch":
            return result["text"]
        case "character" | "faction":
            return _character(result)
        case "entry":
            return _entry(result)
        case "asset" if result["holder"] is None:
            return _card(result, f"Asset: {result['note']}", "Missing")
        case "asset":
            holder = _named(result, result["holder"])
            status = (
                f"Held by {holder}"
                if result["status"] == "held"
                else f"{result['status'].title()}; last held by {holder}"
            )
            return _card(result, f"Asset: {result['note']}", status)
        case "world":
            return _card(
                result,
                f"World: {result['distance']:,} light-years out, {result['condition']}",
                result["ruler"] and f"Ruler: {result['names'][result['ruler']]}",
                _group(result, "Fiefs, wars and other Liens", result["liens"]),
                _group(result, "Battles", result["scenarios"]),
            )
    names = result["names"]
    return _card(
        result,
        f"Lien: {result['note']}; {result['status']}" + (f" ({result['how']})" if result["how"] else ""),
        result["world"] and f"Concerns {names[result['world']]}",
        result["source"] and f"From {result['source']}, {names[result['source']]}",
        _group(result, "Battles", result["battles"]),
    )


def _card(thing: Any, *lines: object) -> str:
    former = f" (formerly {', '.join(thing['former_names'])})" if thing["former_names"] else ""
    return "\n".join(
        [
            f"{thing['id']}  {thing.get('name') or thing['title']}{former}",
            *(str(x) for x in (*lines, *politics.words(thing)) if x),
        ]
    )


def _group(thing: Any, label: str, ids: list[str]) -> str:
    return section(label, [(each, thing["names"][each], thing.get("notes", {}).get(each)) for each in ids])


def _named(thing: Any, *ids: str | None) -> str:
    return ", ".join(thing["names"][each] for each in ids if each)


def _character(c: results.Character | results.Faction) -> str:
    facts = {"Player": c["player"], "Tags": ", ".join(c["tags"]), "Conditions": _conditions(c)}
    if c["type"] == "faction":
        facts |= {"Faction": f"led by {_named(c, c['leader']) or 'nobody'}", "Members": _named(c, *c["members"])}
    else:
        facts |= {"Held by": _named(c, c["captor"]), "Factions": _named(c, *c["factions"])}
    facts |= {"Rules": _named(c, *c["worlds"]), "Succeeded by": _named(c, c["heir"])}
    groups = {"Assets": c["assets"], "Bears": c["liens"], "Is owed": c["owed"], "Guarantees": c["guarantees"]}
    return _card(
        c,
        *(f"{label}: {value}" for label, value in facts.items() if value),
        *(_group(c, label, things) for label, things in groups.items()),
        not any(groups.values()) and "No Assets and no Liens.",
    )


def _conditions(c: results.Holder) -> str:
    return ", ".join([*c["conditions"], *["retired"] * c["retired"]])


def _entry(e: results.Entry) -> str:
    facts = {
        "Recorded": f"{e['time']} by {e['author']}"
        + (f", in play session {e['session']}" if e["session"] and not e["placed"] else ""),
        "Place": e["placed"],
        "Reads": "note" in e and e["note"]["text"] not in e["summary"] and e["note"]["text"],
        "Reason": e["reason"],
        "Because of": e["because"],
        "Struck": e["struck"] and (e["struck_note"] or "yes"),
        "Seal": e["seal"],
    }
    return "\n".join(
        [
            f"{e['id']}  {line(e['summary'])}",
            *(f"{k}: {line(str(v))}" for k, v in facts.items() if v),
            *filter(None, [politics.spread(e.get("note", {}))]),
        ]
    )


_COLUMNS: dict[str, dict[str, Callable[[Any], object]]] = {
    "character": {
        "Name": lambda c: c["name"],
        "Player": lambda c: c["player"],
        "Tags": lambda c: ", ".join(c["tags"]),
        "Assets": lambda c: len(c["assets"]),
        "Liens": lambda c: len(c["liens"]),
        "Conditions": _conditions,
    },
    "faction": {
        "Name": lambda f: f["name"],
        "Leader": lambda f: _named(f, f["leader"]),
        "Members": lambda f: len(f["members"]),
        "Assets": lambda f: len(f["assets"]),
        "Liens": lambda f: len(f["liens"]),
    },
    "note": {
        "Session": lambda n: n["session"],
        "By": lambda n: _named(n, n["by"]),
        "On": lambda n: _named(n, *n["on"]),
        "Text": lambda n: "(secret) " * n["secret"] + n["text"],
    },
    "asset": {
        "Name": lambda a: a["name"],
        "Holder": lambda a: _named(a, a["holder"]),
        "Status": lambda a: a["status"],
        "Terms": lambda a: a["note"],
    },
    "lien": {
        "Title": lambda x: x["title"],
        "Status": lambda x: x["status"],
        "From": lambda x: x["source"],
        "Terms": lambda x: x["note"],
    },
    "world": {
        "Name": lambda w: w["name"],
        "Light-years": lambda w: w["distance"],
        "Condition": lambda w: w["condition"],
        "Ruler": lambda w: _named(w, w["ruler"]),
    },
    "scenario": {
        "Title": lambda s: s["name"],
        "Session": lambda s: s["session"],
        "Scale": lambda s: s["scale"],
        "State": scenario.state,
        "Between": lambda s: ", ".join(s["names"][who] for who in s["participants"]),
    },
    "session": {"Title": lambda s: s["title"], "Year": lambda s: s["year"], "Date": lambda s: s["date"]},
    "dispatch": {
        "Kind": lambda d: d["kind"],
        "Scenario": lambda d: d["scenario"],
        "Title": lambda d: d["title"],
        "Superseded": lambda d: (d["superseded"] and f"by {d['superseded_by'] or 'a correction'}") or "",
    },
}


def listed(result: results.Listing, run: Run) -> str:
    if not result["items"]:
        return "There are none."
    kind = result["items"][0]["type"]
    columns, key = _COLUMNS[kind], "number" if kind == "session" else "id"
    items: list[Any] = result["items"]
    return table(
        [(key.title(), *columns), *((item[key], *(cell(item) for cell in columns.values())) for item in items)]
    )


def found(result: results.Found, run: Run) -> str:
    def row(each: results.Brief) -> str:
        marks = f" ({', '.join(each['marks'])})" if each["marks"] else ""
        return f"  {each['id']}  {line(each['title'])}{marks}  {line(each['detail'])}".rstrip()

    groups = ["\n".join([f"{name.capitalize()}:", *map(row, each)]) for name, each in result["found"].items()]
    more = f"There are more {', '.join(result['more'])}. Add a word, or raise --most." if result["more"] else ""
    return paragraphs(*groups, more) or "Nothing has all of those words."


def status(result: results.Status, run: Run) -> str:
    session, ends = result["session"], result["loose_ends"]
    when = "No play session yet: `myriad session start --year N` dates the dispatches."
    if session:
        parts = [
            f"Play session {session['number']}",
            session["title"],
            session["year"] is not None and f"year {session['year']}",
        ]
        when = ", ".join(str(part) for part in parts if part)
    count = counted(result["entries"], "entry", "entries")
    record = f"{count}; {result['rulebook']} rules; seal {result['seal']}"
    loose = "\n".join(f"  {end['id']}  {line(end['text'])}\n      {end['command']}" for end in ends)
    return paragraphs(
        f"{result['title']}\n{when}\n{record}",
        f"Loose ends:\n{loose}" if ends else "No loose ends.",
        politics.information(result),
        politics.running("Wars", result["wars"]),
        politics.running("Prisoners", result["prisoners"]),
        politics.dated("Next to come", result["calendar"]),
    )


def settled(result: Any, run: Run) -> str:
    return paragraphs(receipt(result, run), run.campaign.dispatch(result["advisory"])["text"])
