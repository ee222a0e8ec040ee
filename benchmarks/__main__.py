"""Build the campaigns, take every measure, and print a Markdown table."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import commands, past, postgres, sheets, strikes, whole
from benchmarks.commands import LARGE, MEDIUM, SIZES, SMALL

PARTS = ("everyday", "overturning", "batching", "folding", "passes", "strikes", "past", "sheets", "postgres", "table")


def rows(built, scratch, parts):
    def fresh(*sizes):
        return {size: shutil.copy(built / f"{size}.myriad", scratch / f"{size}.myriad") for size in sizes}

    if "everyday" in parts:
        yield from commands.everyday(fresh(*SIZES), scratch)
    if "overturning" in parts:
        yield from commands.overturning(fresh(MEDIUM, LARGE))
    if "batching" in parts:
        yield from commands.batching(fresh(MEDIUM)[MEDIUM], scratch)
    if "folding" in parts:
        yield from whole.folding(fresh(LARGE)[LARGE], scratch)
    if "passes" in parts:
        yield from whole.passes(fresh(MEDIUM, LARGE), scratch)
    if "strikes" in parts:
        yield from strikes.measure(scratch)
    if "past" in parts:
        yield from past.measure(fresh(SMALL, LARGE), scratch)
    if "sheets" in parts:
        yield from sheets.measure(fresh(MEDIUM)[MEDIUM], scratch)
    if "postgres" in parts:
        yield from postgres.measure(fresh(SMALL, LARGE), scratch)
    if "table" in parts:  # last, because it loads libraries into this process
        from benchmarks import table

        campaign = fresh(MEDIUM)[MEDIUM]
        yield from table.measure(campaign, commands.one_fight(campaign).seconds)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="take only these measures")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the built campaigns for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        built = options.keep or scratch / "built"
        built.mkdir(exist_ok=True)
        for size in SIZES:
            if not (built / f"{size}.myriad").exists():
                print(f"Playing a campaign of {size:,} entries…", file=sys.stderr)
                player = [sys.executable, "-m", "benchmarks.campaigns", str(built / f"{size}.myriad"), str(size)]
                subprocess.run(player, check=True)
        print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
        print("| What | Measured | Target | |\n|---|---|---|---|")
        for what, measured, target, met in rows(built, scratch, options.only or PARTS):
            print(f"| {what} | {measured} | {target} | {'met' if met else '**missed**'} |", flush=True)


main()
