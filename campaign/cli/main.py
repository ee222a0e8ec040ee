"""The entry point, and how every failure reaches the user."""

# Only what Python has loaded or has built in. Until `main` runs, Ctrl-C prints a traceback.
import atexit
import errno
import gc
import io
import os
import sys


def script() -> None:
    """The `myriad` command, which has its process to itself."""
    statuses: list[int] = []
    # Registered first, so run last. After it Python would only take each module apart, which adds a third to a command.
    atexit.register(lambda: statuses and os._exit(statuses[0]))
    try:
        main()
    except SystemExit as leaving:
        statuses += [leaving.code] if isinstance(leaving.code, int) else []
        raise


def main() -> None:
    try:
        _use_utf8()
        # Start-up makes a great many objects and no garbage; collecting among them costs a tenth of a command.
        gc.set_threshold(200_000)
        # CPython asks the system for 16 KB of stack at a time, and gives it back on return: 1,700 times in a command's
        # nested imports. Under one outsize frame it takes a block that is big enough for them all.
        run.__code__ = run.__code__.replace(co_stacksize=2**14)
        from campaign.cli.signals import clean_stops

        with clean_stops():
            status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)


def _use_utf8() -> None:
    """For output always; for arguments and file names too, where the locale knows only ASCII."""
    if sys.getfilesystemencoding() == "ascii":  # chosen as Python starts, and fixed from then on
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started the command
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def run(words: list[str]) -> int:
    """Run one command line, and return its exit status."""
    import typer

    from campaign.cli.catalogue import root
    from campaign.cli.output import complain, discard
    from combat.refusal import Refusal

    try:
        command = root()
        try:
            if words == ["--version"]:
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
    except UnicodeEncodeError as error:
        complain(
            f"“{error.object[error.start : error.end]}” can't be written in the encoding {error.encoding}.",
            "Use a UTF-8 locale, or set PYTHONUTF8=1, and try again.",
        )
        return 1
    except OSError as error:
        discard(sys.stdout)
        # EINVAL is how Windows reports a pipe whose reader has gone.
        if isinstance(error, BrokenPipeError) or (
            os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        ):
            return 0
        complain(
            f"{error.filename or 'The output'}: {error.strerror}.", "`myriad log --last 1` shows the last entry stored."
        )
        return 1
    return 0
