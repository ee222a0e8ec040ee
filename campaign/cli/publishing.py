"""Commands that print dispatches and reports, and publish the archive."""

from typing import Annotated

from campaign.cli.wiring import Run, argument, command, option


@command("dispatch", "views", "S1 --format markdown", lambda result, run: result["text"])
def dispatch(
    run: Run,
    thing: Annotated[str, argument("S|D", "A dispatch, or a scenario for its latest.")],
    format: Annotated[str, option("--format", "FORMAT", "text (the default) or markdown.")] = "text",
) -> object:
    """Print a dispatch of the Prescience Directorate."""
    return run.campaign.dispatch(thing, format=format)
