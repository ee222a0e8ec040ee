"""Run a text of writing commands, one a line, as a single command."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any, TypedDict

import typer

from campaign import Campaign, files
from campaign.api.declarations import Declaration, Param
from campaign.cli.commands import TerminalCommand
from campaign.cli.custom.slips import slips_in, words_of
from campaign.cli.output import notes, paragraphs, table
from campaign.cli.run import Run
from campaign.cli.screens.history import consequences
from campaign.results import BatchReceipt, Change, Dependant
from combat.refusal import Refusal, listing
from combat.spelling import for_terminal
from reports.documents.document import counted

Commands = Mapping[str, TerminalCommand]


class Line(TypedDict):
    """`line` counts every line of the file. `left_open` is a fight that fell short, and is open at the end."""

    line: int
    entry: str | None
    summary: str
    issued: str | None
    left_open: str | None
    warnings: list[str]


class Batched(TypedDict):
    entry: str | None
    lines: list[Line]
    warnings: list[str]
    difference: list[Change]
    corrects: bool
    affected: list[Dependant]
    dry_run: bool


def run_batch(
    campaign: Campaign, commands: Commands, text: str, again: bool, progress: Callable[[str, int, int], None]
) -> tuple[list[Line], BatchReceipt]:
    """Parse every line, and only then run them."""
    slips, lines, parsed = slips_in(text), [], []
    for number, slip in slips:
        with _blaming(number):
            parsed.append(_parse(campaign, commands, slip))
    with campaign.batch(source=repr([words for words, _ in parsed]), again=again):
        for (number, _), (_, context) in zip(slips, parsed, strict=True):
            with _blaming(number):
                lines.append(_run(number, context))
            progress("Recording the batch", len(lines), len(slips))
        for line in lines:
            if line["left_open"] and campaign.show(line["left_open"]).get("state") not in ("open", "paused"):
                line["left_open"] = None
        return lines, campaign.batch_receipt()


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    """Put a line's number on a refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            f"Nothing was stored, because of line {number}: {refusal}", refusal.hint, code=refusal.code
        ) from None


@contextmanager
def _misuse_of(path: str) -> Iterator[None]:
    try:
        yield
    except typer.TyperException as misuse:
        hint = f"Put text of several words in quotes. `myriad {path} --help` shows how it is used."
        raise Refusal(misuse.format_message(), hint, code="invalid_argument") from None


def _parse(campaign: Campaign, commands: Commands, slip: str) -> tuple[list[str], Any]:
    """A line's words, and the context in which its command will run."""
    words = words_of(slip)
    path, arguments = _command(commands, words[1:] if words and words[0].casefold() == "myriad" else words)
    with _misuse_of(path):
        context = commands[path].built.make_context(path, list(arguments), obj=campaign, help_option_names=[])
    if context.params["campaign"] is not None:
        raise Refusal("A line can't have --campaign.", "Give it once, to `myriad batch`.", code="invalid_argument")
    return [path, *arguments], context


def _run(number: int, context: Any) -> Line:
    path = context.info_name
    with _misuse_of(path), context:
        result: dict[str, Any] = context.command.invoke(context)
    return {
        "line": number,
        "entry": result["entry"],
        "summary": result.get("summary", path),
        "issued": result.get("issued"),
        "left_open": result["id"] if path == "fight" and result["state"] == "open" else None,
        "warnings": result.get("warnings", []),
    }


def _command(commands: Commands, words: list[str]) -> tuple[str, list[str]]:
    """A writing command's words, in any letter case, and what follows them."""
    first = words[0].casefold() if words else ""
    length = 1 if first in commands else 2
    if (path := " ".join(words[:length]).casefold()) not in commands:
        if family := [each for each in commands if each.split()[0] == first]:
            raise Refusal(f"There is no command “{path[:60]}”.", f"Choose {listing(family, 'or')}.", code="not_found")
        near = listing(get_close_matches(first[:40], {each.split()[0] for each in commands}), "or")
        hint = f"Did you mean {near}?" if near else "Start a comment with #. `myriad --help` lists the commands."
        raise Refusal(f"There is no command “{first[:40]}”.", hint, code="not_found")
    if commands[path].declaration.past is None or commands[path].declaration.alone:
        raise Refusal(
            f"`{path}` can't be part of a batch.",
            "A batch only records play. Run that by itself.",
            code="invalid_argument",
        )
    return path, words[length:]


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
        consequences(result, stored=not result["dry_run"]),
        table([(f"Line {each['line']}", each["entry"], each["summary"]) for each in lines]),
        notes(result["warnings"] + warnings),
        "\n".join(short),
        stored if result["entry"] else "Nothing was stored." if result["dry_run"] else "There was nothing to store.",
    )


def batch(
    commands: Commands,
    run: Run,
    file: Annotated[str, Param("A text file, or - for standard input.", "FILE")],
    *,
    again: Annotated[bool, Param("Store it a second time in this play session.")] = False,
    encoding: Annotated[str | None, Param("The text's encoding, such as cp1251.", "NAME")] = None,
) -> Batched:
    """Store a file of commands, all or none.

    Put one writing command on each line, as you would type it. A # starts a comment.
    """
    campaign, name = run.campaign, None if file == "-" else file
    text, warnings = files.text_of(files.read(name, "batch"), name or "The batch", encoding)
    lines, receipt = run_batch(campaign, commands, text, again, run.progress)
    return {
        "entry": receipt["entry"],
        "lines": lines,
        "warnings": [for_terminal(f"{cause} {advice}") for cause, advice in warnings],
        "difference": receipt["difference"],
        "corrects": receipt["corrects"],
        "affected": receipt["affected"],
        "dry_run": "dry_run" in run.flags,
    }


def command(commands: Commands) -> TerminalCommand:
    """The `batch` command, whose lines may be any of these that write."""
    declaration = Declaration("slips.txt", past="placed", alone=True).of(batch)
    return TerminalCommand(declaration, "Data in and out", partial(batch, commands), _batched)
