"""Commands for house rules."""

from typing import Annotated

from campaign import results
from campaign.cli.commands import PAST, Run, argument, command, option


@command("rules export", "reads", "--output house.toml", lambda result, run: result["text"].rstrip(), document=True)
def rules_export(
    run: Run,
    rules: Annotated[
        str | None, argument("[RULES]", "standard, lethal or a file. Default: the rules in force.")
    ] = None,
) -> object:
    """Print a rulebook as commented TOML, to edit."""
    from campaign import Campaign

    return Campaign.rules_read(run.source(rules)) if rules else run.campaign.rules_export()


def _adopted(result: "results.Adoption", run: Run) -> str:
    heading = f"{result['entry']}  The {result['name']} rulebook is adopted, for scenarios opened from now on."
    changes = [f"  {change}" for change in result["changes"]] or ["  Nothing differs from the rules in force."]
    changes += [f"Note: {warning}" for warning in result["warnings"]]
    return "\n".join([heading if result["entry"] else "Nothing was stored. Adopting it would change:", *changes])


@command("rules adopt", "writes", "house.toml", _adopted, past="today")
def rules_adopt(
    run: Run,
    rules: Annotated[str, argument("RULES", "standard, lethal or a file.")],
    dry_run: Annotated[bool, option("--dry-run", None, "Check it and show what would change.", PAST)] = False,
) -> object:
    """Adopt a rulebook, for scenarios opened from now on."""
    return run.campaign.rules_adopt(rules, dry_run=dry_run)
