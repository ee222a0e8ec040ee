"""Commands for the Directorate's voice."""

from typing import Annotated

from campaign.cli.commands import PAST, Run, argument, command, option
from campaign.results.voice import VoiceAdoption


@command("voice export", "reads", "--output voice.toml", lambda result, run: result["text"].rstrip(), document=True)
def voice_export(run: Run) -> object:
    """Print the Directorate's phrases as commented TOML, to edit."""
    return run.campaign.voice_export()


def _adopted(result: VoiceAdoption, run: Run) -> str:
    heading = f"{result['entry']}  The phrases are adopted, for dispatches issued from now on."
    own = [f"  {slot}" for slot in result["slots"]]
    listed = ["These lists are your own:", *own] if own else ["Every list is as shipped."]
    return "\n".join([heading if result["entry"] else "Nothing was stored. The file is sound.", *listed])


@command("voice adopt", "writes", "voice.toml", _adopted, past="today")
def voice_adopt(
    run: Run,
    file: Annotated[str, argument("FILE", "A TOML file of phrases.")],
    dry_run: Annotated[bool, option("--dry-run", None, "Check it and show which lists are your own.", PAST)] = False,
) -> object:
    """Adopt your own phrases, for dispatches issued from now on."""
    return run.campaign.voice_adopt(file, dry_run=dry_run)


@command("report recap", "views", "3 --format markdown", lambda result, run: result["text"], document=True)
def recap(
    run: Run,
    session: Annotated[int | None, argument("[N]", "The play session. Default: the latest.")] = None,
    format: Annotated[str, option("--format", "FORMAT", "text (the default), markdown or html.")] = "text",
) -> object:
    """Print a play session as a short story. It is the public copy, unless --as is given."""
    return run.campaign.report_recap(session, format=format)
