"""The commands that make a campaign, and so have none to open."""

import os
import shlex
from typing import Annotated, Any

from campaign import Campaign, results
from campaign.api.declarations import Declaration, Param
from campaign.api.parameters import Author
from campaign.cli.commands import TerminalCommand
from campaign.cli.output import paragraphs, table
from campaign.cli.run import Run


def init(
    run: Run,
    title: Annotated[str, Param("The campaign's title.", "TITLE")],
    *,
    rules: Annotated[str, Param("standard (the default), lethal or a file.", "RULES")] = "standard",
    author: Author = None,
) -> object:
    """Start a campaign."""
    return {**run.closing(Campaign.init(title, run.location(), rules=rules, author=author)).status(), "entry": "E1"}


def demo(run: Run) -> object:
    """Play a small campaign into demo.myriad, to explore.

    --campaign or MYRIAD_CAMPAIGN chooses another file. One that exists is never changed.
    """
    from campaign.demo import demo

    return demo(run.location("demo.myriad"))


def restore(run: Run, file: Annotated[str, Param("The backup.", "FILE.jsonl")]) -> results.Status:
    """Make a new campaign from a backup.

    It never overwrites a campaign, and a backup that is cut off or altered creates nothing.
    """
    return run.closing(Campaign.restore(file, run.location(), progress=run.progress)).status()


def _founded(result: Any, run: Run) -> str:
    begun = f"E1  The campaign “{result['title']}” begins, under the {result['rulebook']} rules."
    return f"{begun}\nNext: myriad character add NAME"


def _demonstrated(result: Any, run: Run) -> str:
    # Windows' Command Prompt knows only double quotes, and no file name there can hold one.
    file = f'"{result["campaign"]}"' if os.name == "nt" else shlex.quote(result["campaign"])
    where = f" --campaign {file}"
    steps = [(f"myriad {step['command']}{where}", f"# {step['why']}") for step in result["next"]]
    played = "has been played into" if result["created"] else "is already in"
    return paragraphs(
        result["dispatch"],
        result["correction"] and "Later a player disputed an early fight, and one command settled that:",
        result["correction"],
        f"“{result['title']}” {played} {result['campaign']}. Try:\n{table(steps, '  ')}",
    )


def _restored(result: Any, run: Run) -> str:
    return f"Restored “{result['title']}” up to the seal {result['seal']}. Every seal was checked."


COMMANDS = [
    TerminalCommand(Declaration(example, everyday=call is not restore).of(call), "Starting", call, screen)
    for call, example, screen in (
        (init, '"The Ash Succession"', _founded),
        (demo, "", _demonstrated),
        (restore, "ash-2026-03.jsonl --campaign ash.myriad", _restored),
    )
]
