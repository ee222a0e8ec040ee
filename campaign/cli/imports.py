"""Commands that take in spreadsheets and batches."""

from collections import Counter
from typing import Annotated

from campaign import results
from campaign.cli.batch import Batched, run_batch
from campaign.cli.commands import Run, argument, command, option
from campaign.cli.output import notes, paragraphs, table
from campaign.cli.screens.history import affected
from combat.refusal import listing
from reports.document import counted

Encoding = Annotated[
    str | None, option("--encoding", "NAME", "For text that is not Unicode or Windows-1252, such as cp1251.")
]


def _imported(result: results.Imported, run: Run) -> str:
    changes, warned = result["changes"], notes(result["warnings"])
    if not changes:
        return paragraphs(warned, f"Read {counted(result['rows'], 'row')}. There is nothing to add or change.")
    rows = [
        (
            f"Row {change['row']}",
            change["action"],
            change["id"],
            change["name"] + (f", held by {change['holder_name']}" if change["holder_name"] else ""),
            "; ".join(change["details"]),
        )
        for change in changes
    ]
    counts = Counter((change["action"], change["type"].replace("asset", "Asset")) for change in changes)
    done = listing(f"{counted(count, noun)} {action}ed" for (action, noun), count in counts.items())
    if result["dry_run"]:
        return paragraphs(table(rows), warned, f"Nothing was stored. Without --dry-run: {done}.")
    return paragraphs(table(rows), warned, f"{result['entry']}  {done}. One `myriad undo` takes it all back.")


@command("import", "writes", "roster.xlsx --dry-run", _imported)
def import_roster(
    run: Run,
    file: Annotated[str, argument("FILE", "A CSV, xlsx or ods file.")],
    dry_run: Annotated[bool, option("--dry-run", None, "Show what would change, and store nothing.")] = False,
    encoding: Encoding = None,
) -> results.Imported:
    """Add and update characters and Assets from a roster.

    It has a row for each Asset, under the headings Character, Player, Tags, Asset, Scale, Points, Requires,
    Asset tags, Single-use and Secret. Only Character is needed. Importing it again changes nothing.
    """
    return run.campaign.import_roster(file, dry_run=dry_run, encoding=encoding)


def _batched(result: Batched, run: Run) -> str:
    lines = result["lines"]
    warnings = [f"Line {each['line']}: {warning}" for each in lines for warning in each["warnings"]]
    short = [
        f"Line {each['line']}: the fight fell short, and {s} stayed open. `myriad show {s}` says what is within reach."
        for each in lines
        if (s := each["left_open"])
    ]
    stored = f"{result['entry']}  {counted(len(lines), 'command')} stored. One `myriad undo` takes it all back."
    return paragraphs(
        table([(f"Line {each['line']}", each["entry"], each["summary"]) for each in lines]),
        notes(result["warnings"] + warnings),
        "\n".join(short),
        affected(result["affected"], stored=not result["dry_run"]),
        stored if result["entry"] else "Nothing was stored." if result["dry_run"] else "There was nothing to store.",
    )


@command("batch", "writes", "slips.txt", _batched)
def batch(
    run: Run, file: Annotated[str, argument("FILE", "A text file, or - for standard input.")], encoding: Encoding = None
) -> Batched:
    """Store a file of commands, all or none.

    Put one writing command on each line, as you would type it. A # starts a comment.
    """
    from campaign import files

    campaign, name = run.campaign, None if file == "-" else file
    text, warnings = files.decode(files.read(name, "batch"), name or "The batch", encoding)
    lines, receipt = run_batch(campaign, text, run.progress)
    return {
        "entry": receipt["entry"],
        "lines": lines,
        "warnings": warnings,
        "affected": receipt["affected"],
        "dry_run": run.flags["dry_run"],
    }
