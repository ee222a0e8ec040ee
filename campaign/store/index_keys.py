"""The keys under which an entry is indexed.

changes:X     an event whose subject is X; folding these gives X at any point
names:X       the entry names X, or is a resolution whose scenario ever did
pools:C:scale a resolution that may read C's Assets at that scale (and pools:C, at any)
then:X        the same, for a reopened scenario, which reads X as it stood earlier
tends:C       a healing or a release, which reads C's lesser conditions
name:...      the entry gives a character or a world this name
scale:WORD    the entry gives an Asset this scale, which the rulebook in force must have
rests:N       the entry states entry N as its cause, or answers it
keeps:N       an overturn that kept entry N
request:K     the caller's key for the command
"""

from collections.abc import Callable, Iterable

from campaign.ledger.events import AssetAdded, AssetEdited, CharacterHealed, CharacterReleased
from campaign.ledger.headings import called, given_name
from campaign.store.entry import EntriesOverturned, Entry
from combat.events import PoolsCounted


def touches(entry: Entry, first_event: int, cast_of: Callable[[str], Iterable[str]]) -> set[tuple[str, int]]:
    """Pairs of a key and the position of an event, which is 0 where the whole entry is meant."""
    header, changes, keys = entry.header, set(), set()
    if header.because:
        keys.add(f"rests:{header.because}")
    if header.request_key:
        keys.add(f"request:{header.request_key}")
    for position, event in enumerate(entry.events, first_event + 1):
        keys.update(f"names:{thing}" for thing in event.things())
        keys.update(f"rests:{answered}" for answered in event.answers())
        if subject := event.subject:
            changes.add((f"changes:{subject}", position))
            if subject[0] in "CW" and (name := given_name(event)):
                keys.add(called(name))
        if isinstance(event, CharacterHealed | CharacterReleased):
            keys.add(f"tends:{event.character}")
        elif isinstance(event, AssetAdded | AssetEdited):
            keys.update(f"scale:{scale}" for scale in event.scales or ())
        elif isinstance(event, EntriesOverturned):
            keys.update(f"keeps:{kept}" for kept in event.kept)
        elif isinstance(event, PoolsCounted):
            # The whole cast, struck talk included: a later undo or redo can bring anyone back in.
            for thing in cast_of(event.scenario):
                keys.add(f"names:{thing}")
                if event.judged_at < entry.number - 1:
                    keys.add(f"then:{thing}")
                if thing[0] == "C":
                    keys.update((f"pools:{thing}", f"pools:{thing}:{event.scale}"))
    return changes | {(key, 0) for key in keys}
