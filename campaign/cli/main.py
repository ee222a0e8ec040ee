"""The entry point, and how every failure reaches the user."""

import gc
import io
import os
import sys
from collections.abc import Sequence


def main() -> None:
    # Start-up makes a great many objects and no garbage; collecting among them costs a tenth of a command.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(words: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    import typer

    from campaign.cli.catalogue import root
    from campaign.cli.output import complain
    from combat.refusal import Refusal

    try:
        command = root()
        try:
            if list(words) == ["--version"]:
                from importlib.metadata import version

                print("myriad-chronicle", version("myriad-chronicle"))
                return 0
            with command.make_context("myriad", list(words) or ["--help"]) as context:
                command.invoke(context)
        except typer.Exit as leaving:
            return leaving.exit_code
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        complain(refusal.message, refusal.hint)
        return 1
    except typer.TyperException as misuse:
        path = getattr(getattr(misuse, "ctx", None), "command_path", "myriad")
        order = "Flags go after the command's own words. " * any(word.startswith("-") for word in words[:1])
        complain(misuse.format_message(), f"{order}`{path} --help` shows how it is used.")
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting would flush it again
        if isinstance(error, BrokenPipeError):
            return 0
        complain(
            f"{error.filename or 'The output'}: {error.strerror}.", "`myriad log --last 1` shows the last entry stored."
        )
        return 1
    return 0
