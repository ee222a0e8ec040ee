"""What everyday commands cost on the server that MYRIAD_TEST_POSTGRES names."""

import os
import subprocess
import sys
import uuid
from contextlib import ExitStack, contextmanager

from benchmarks.commands import FIGHT, ROUNDS, arm, ratio
from benchmarks.timer import ask, in_turns, myriad

SERVER = os.environ.get("MYRIAD_TEST_POSTGRES")
_EXECUTE = "import psycopg, sys; psycopg.connect(sys.argv[1], autocommit=True).execute(sys.argv[2])"


def execute(statement):
    """In a process of its own, because whatever this one imports counts towards each command's memory."""
    subprocess.run([sys.executable, "-c", _EXECUTE, SERVER, statement], check=True)


@contextmanager
def copy_on_server(campaign, scratch):
    schema = f"benchmark_{uuid.uuid4().hex}"
    url = f"{SERVER}{'&' if '?' in SERVER else '?'}options=-csearch_path%3D{schema}"
    backup = scratch / f"{schema}.jsonl"
    execute(f"CREATE SCHEMA {schema}")
    try:
        ask(campaign, f"backup '{backup}'")
        ask(url, f"restore '{backup}'")
        backup.unlink()
        execute("ANALYZE")  # or the server would do so at a moment of its own, amid the timings
        yield url
    finally:
        execute(f"DROP SCHEMA {schema} CASCADE")


def everyday_words(campaign):
    arm(campaign)
    latest = ask(campaign, FIGHT)["id"]
    return {
        "fight": FIGHT,
        "undo": "undo",
        "show S": f"show {latest}",
        "show C": "show C7",
        "dispatch": f"dispatch {latest}",
        "replay": f"replay {latest}",
        "status": "status",
    }


def measure(campaigns, scratch):
    """`campaigns` gives SQLite files by size. The smallest and the largest are used. No rows without a server."""
    if not SERVER:
        return
    small, large = min(campaigns), max(campaigns)
    with ExitStack() as copies:
        places = {
            "small": copies.enter_context(copy_on_server(campaigns[small], scratch)),
            "large": copies.enter_context(copy_on_server(campaigns[large], scratch)),
            "file": campaigns[large],
        }
        words = {place: everyday_words(campaign) for place, campaign in places.items()}
        names = list(words["file"])
        commands = {(name, place): myriad(places[place], words[place][name]) for name in names for place in places}
        cost = in_turns(commands, ROUNDS)
    for other, label, limit in (("file", "SQLite", 1.5), ("small", f"{small:,}", 1.15)):
        for name in names:
            what = f"`{name}` on PostgreSQL at {large:,}, against {label}"
            yield ratio(what, cost[name, "large"], cost[name, other], limit, 120)
