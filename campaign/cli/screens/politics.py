"""The calendar, and a group's own words on things."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign import results
from campaign.cli.output import line, paragraphs, section
from campaign.cli.run import Run


def calendar(result: results.Calendar, run: Run) -> str:
    return dated("To come", result["items"]) or "Nothing is on its way, and nothing falls due."


def dated(heading: str, items: Sequence[results.CalendarItem]) -> str:
    """Secret items stand apart, so that the rest can be read aloud."""

    def rows(secret: bool) -> list[tuple[object, ...]]:
        return [(item["year"], item["id"], item["text"]) for item in items if item["secret"] == secret]

    return paragraphs(section(heading, rows(False)), section(f"{heading} in secret (not to be read out)", rows(True)))


def running(heading: str, items: Sequence[results.Running]) -> str:
    return section(heading, [(item["id"], item["text"] + " (secret)" * item["secret"]) for item in items])


def quoted(text: str, indent: str = "") -> str:
    """Several paragraphs, each line marked, so that none can pass for the lines around it."""
    return "\n".join(f"{indent}│ {each}".rstrip() for each in text.splitlines())


def words(thing: Mapping[str, Any]) -> list[str]:
    fields = section("Fields", [(f"{name}:", value) for name, value in thing["fields"].items()])
    return [quoted(thing["about"] or ""), fields, notes(thing), spread(thing)]


def spread(thing: Mapping[str, Any]) -> str:
    """Who knows a secret, for a facilitator; for anyone else, the tellings that they know."""
    names = thing.get("names", {})
    if "known_to" in thing:
        rows = [
            (
                names[each["who"]],
                each["why"],
                f"since play session {each['session']}" if each["session"] else "",
                each["entry"],
            )
            for each in thing["known_to"]
        ]
        return section("Known to", rows) or "Known to facilitators alone."
    told = [
        (names[each["to"]], each["by"] and f"by {names[each['by']]}", each["entry"]) for each in thing.get("told", ())
    ]
    return section("Told to", told)


def information(status: results.Status) -> str:
    names = status["names"]
    rows = [
        (each["id"], f"{names[each['from']]} owes {names[each['to']]}, from “{names[each['id']]}”")
        for each in status["information"]
    ]
    return section("Information owed (pay with `tell` or a letter, and --because)", rows)


def notes(thing: Mapping[str, Any]) -> str:
    told = [f"  {byline(note, thing['names'])}\n{quoted(note['text'], '  ')}" for note in thing["annotations"]]
    return "\n".join(["Notes:", *told]) if told else ""


def byline(note: results.Annotation, names: Mapping[str, str]) -> str:
    marks = [
        note["id"],
        note["by"] and f"by {line(names[note['by']])}",
        note["session"] and f"play session {note['session']}",
        note["secret"] and "secret",
    ]
    return ", ".join(str(mark) for mark in marks if mark)
