"""Starting a campaign, and seeing where it stands."""

import os
import shlex
from typing import Annotated, Any

from campaign import results
from campaign.cli.commands import Run, argument, command, option
from campaign.cli.output import paragraphs, table
from campaign.cli.screens import things


def _founded(result: Any, run: Run) -> str:
    begun = f"E1  The campaign “{result['title']}” begins, under the {result['rulebook']} rules."
    return f"{begun}\nNext: myriad character add NAME"


@command("init", "creates", '"The Ash Succession"', _founded)
def init(
    run: Run,
    title: Annotated[str, argument("TITLE", "The campaign's title.")],
    rules: Annotated[str, option("--rules", "RULES", "standard (the default), lethal or a file.")] = "standard",
) -> object:
    """Start a campaign."""
    from campaign import Campaign

    campaign = run.closing(Campaign.init(title, run.location(), rules=rules, author=run.flags["author"]))
    return {**campaign.status(), "entry": "E1"}


def _demonstrated(result: Any, run: Run) -> str:
    # Windows' Command Prompt knows only double quotes, and no file name there can hold one.
    file = f'"{result["campaign"]}"' if os.name == "nt" else shlex.quote(result["campaign"])
    where = f" --campaign {file}"
    steps = [(f"myriad {step['command']}{where}", f"# {step['why']}") for step in result["next"]]
    played = "has been played into" if result["created"] else "is already in"
    return paragraphs(
        result["dispatch"], f"“{result['title']}” {played} {result['campaign']}. Try:\n{table(steps, '  ')}"
    )


@command("demo", "reads", "", _demonstrated)
def demo(run: Run) -> object:
    """Play a small campaign into demo.myriad, to explore.

    --campaign or MYRIAD_CAMPAIGN chooses another file. One that exists is never changed.
    """
    from campaign.demo import demo

    return demo(run.location("demo.myriad"))


@command("status", "views", "", things.status, document=True)
def status(run: Run) -> results.Status:
    """List the loose ends, and what is running.

    Loose ends are calls for help, open, paused and disputed scenarios, dying characters, this play
    session's wins with a Fief or a fate still to choose, overdue Liens and the estates of the dead.
    """
    return run.campaign.status()
