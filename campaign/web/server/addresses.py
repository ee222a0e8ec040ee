"""Where each kind of thing has its page, and what that is called."""

from collections.abc import Mapping
from textwrap import shorten
from typing import Any

from campaign.api.table import BRIEFING

PATHS = {
    "C": "characters",
    "A": "assets",
    "L": "liens",
    "W": "worlds",
    "S": "scenarios",
    "D": "dispatches",
    "E": "entries",
    "P": "sessions",
}


def address(thing: str) -> str:
    return "/briefing" if thing == BRIEFING else f"/{PATHS[thing[0]]}/{thing}"


def title_of(thing: Mapping[str, Any]) -> str:
    match thing["type"]:
        case "session":
            return f"Play session {thing['number']}" + (f": {thing['title']}" if thing["title"] else "")
        case "note":
            return shorten(thing["text"], 120, placeholder="…")
        case "entry":
            return f"Entry {thing['id']}"
    return str(thing.get("name") or thing["title"])
