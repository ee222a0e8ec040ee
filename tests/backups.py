"""Read and write backups from the manual's description alone, to forge ones whose seals are good."""

import json
from hashlib import sha256


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def entries_of(backup):
    """Each entry's list of events."""
    return [json.loads(line)["events"] for line in backup.splitlines()[1:-1]]


def resealed(entries):
    lines, seal = [{"format": "myriad-chronicle backup", "version": 1, "entries": len(entries)}], ""
    for number, events in enumerate(entries, 1):
        parts = ["myriad-chronicle seal 1", seal]
        for event in events:
            if isinstance(event, dict):
                parts += [*str(event.get("type")).split("."), compact(event.get("data"))]
        seal = sha256(b"".join(len(part).to_bytes(8, "big") + part for part in map(str.encode, parts))).hexdigest()
        lines.append({"entry": number, "seal": seal, "events": events})
    lines.append({"end": len(entries), "seal": seal})
    return "".join(compact(line) + "\n" for line in lines).encode()
