"""Run a text of writing commands, one a line, as a single command."""

import io
import re
import shlex
from collections.abc import Callable
from difflib import get_close_matches
from itertools import islice
from typing import TYPE_CHECKING, Any, TypedDict

import typer

from campaign.cli import catalogue
from campaign.cli.commands import COMMANDS
from campaign.results import BatchReceipt, Dependant
from combat.refusal import Refusal, listing

if TYPE_CHECKING:
    from campaign import Campaign

MAX_COMMANDS = 50_000
MAX_LINE = 50_000

_ALONE = ("undo", "redo", "overturn", "batch")
_WORDS = [word for _, _, words in catalogue.SECTIONS for word in words.split()]
# Where a typed-up slip differs from a shell's line. The first alternative that fits is taken. By itself `shlex`
# makes one word of O'Brien --against D'Arcy, splits “curly quotes”, and cuts Fleet#7 short as a comment.
_TYPING = re.compile(
    r"""
      (?P<kept> \\. | "(?:\\.|[^"\\])*" )
    | (?P<apostrophe> (?<=[\w.])' )
    | '(?P<single> .*? )'(?!\w)
    | (?<![^\s=]) (?: [“”„«](?P<curly> .*? )[”“»] | [‘‚](?P<curly_single> .*? )[’‘] ) (?!\S)
    | (?P<unclosed> ["'] | (?<![^\s=])[“”„«‘‚] )
    | (?<!\S) (?: (?P<number> \#[0-9]\S* ) | (?P<comment> \#.* ) | (?P<dash> [–—](?=[a-z]) ) )
    | (?P<space> [^\S ] )
    """,
    re.VERBOSE,
)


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
    affected: list[Dependant]
    dry_run: bool


def run_batch(
    campaign: "Campaign", text: str, progress: Callable[[str, int, int], None]
) -> tuple[list[Line], BatchReceipt]:
    slips, lines = _slips(text), []
    with campaign.batch():
        for number, slip in slips:
            try:
                lines.append(_run(campaign, number, slip))
            except Refusal as refusal:
                raise Refusal(
                    f"Nothing was stored, because of line {number}: {refusal}", refusal.hint, code=refusal.code
                ) from None
            progress("Recording the batch", len(lines), len(slips))
        for line in lines:
            if line["left_open"] and campaign.show(line["left_open"]).get("state") not in ("open", "paused"):
                line["left_open"] = None
        return lines, campaign.batch_receipt()


def _slips(text: str) -> list[tuple[int, str]]:
    """The lines that hold a command, with their numbers."""
    lines = enumerate(map(str.strip, io.StringIO(text, newline=None)), 1)
    slips = list(islice(((number, line) for number, line in lines if line and line[0] != "#"), MAX_COMMANDS + 1))
    if len(slips) > MAX_COMMANDS:
        raise Refusal(
            f"At line {slips[-1][0]}, the batch passes its limit of {MAX_COMMANDS:,} commands.",
            "Split it.",
            code="over_limit",
        )
    return slips


def words_of(line: str) -> list[str]:
    if len(line) > MAX_LINE:
        raise Refusal(
            f"It has {len(line):,} characters; the limit is {MAX_LINE:,}.",
            "Put one command on each line.",
            code="over_limit",
        )
    try:
        return shlex.split(_TYPING.sub(_as_in_a_shell, line))
    except ValueError:
        raise Refusal(
            "It ends in a backslash.", "Put each command on one line, however long.", code="invalid_argument"
        ) from None


def _as_in_a_shell(piece: re.Match[str]) -> str:
    match kind := piece.lastgroup:
        case "single" | "curly" | "curly_single":
            return shlex.quote(piece[kind])
        case "unclosed":
            raise Refusal(
                f"The quotation mark at {piece.string[piece.start() :][:30]} is never closed.",
                'Close it with a mark of the same kind, or put the whole text in "straight double quotes".',
                code="invalid_argument",
            )
        case "number":
            raise Refusal(
                f"{piece[0][:30]} could be part of a name, or a comment.",
                'Quote the whole name, as in "Fleet #7", or put a space after the # of a comment.',
                code="ambiguous",
            )
    return {"apostrophe": r"\'", "comment": "", "dash": "--", "space": " "}.get(kind or "", piece[0])


def _run(campaign: "Campaign", number: int, slip: str) -> Line:
    words = words_of(slip)
    path, arguments = _command(words[1:] if words and words[0].casefold() == "myriad" else words)
    try:
        command = catalogue.build(path)
        with command.make_context(path, arguments, obj=campaign, help_option_names=[]) as context:
            if context.params["campaign"] is not None:
                raise Refusal(
                    "A line can't have --campaign.", "Give it once, to `myriad batch`.", code="invalid_argument"
                )
            result: dict[str, Any] = command.invoke(context)
    except typer.TyperException as misuse:
        hint = f"Put text of several words in quotes. `myriad {path} --help` shows how it is used."
        raise Refusal(misuse.format_message(), hint, code="invalid_argument") from None
    return {
        "line": number,
        "entry": result["entry"],
        "summary": result.get("summary", path),
        "issued": result.get("issued"),
        "left_open": result["id"] if path == "fight" and result["state"] == "open" else None,
        "warnings": result.get("warnings", []),
    }


def _command(words: list[str]) -> tuple[str, list[str]]:
    """A writing command's path, in any letter case, and what follows it."""
    first = words[0].casefold() if words else ""
    if first not in _WORDS:
        near = listing(get_close_matches(first[:40], _WORDS), "or")
        hint = f"Did you mean {near}?" if near else "Start a comment with #. `myriad --help` lists the commands."
        raise Refusal(f"There is no command “{first[:40]}”.", hint, code="not_found")
    paths, length = catalogue.paths(first), 2 if first in catalogue.GROUPS else 1
    path = " ".join(words[:length]).casefold()
    if path not in paths:
        raise Refusal(f"There is no command “{path[:60]}”.", f"Choose {listing(paths, 'or')}.", code="not_found")
    if COMMANDS[path].role != "writes" or path in _ALONE:
        raise Refusal(
            f"`{path}` can't be part of a batch.",
            "A batch only records play. Run that by itself.",
            code="invalid_argument",
        )
    return path, words[length:]
