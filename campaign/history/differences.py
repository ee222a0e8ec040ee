"""Which index keys lead to the entries that could notice a thing differing between two histories.

Too many keys only cost time. Too few would miss a dependant, which the property tests would show.
"""

from collections.abc import Callable

from campaign.ledger.filing import called
from campaign.ledger.things import Asset, Character, Game, Lien, Thing, World
from combat.rulebook import Rulebook
from combat.scenario import Scenario


def keys(thing: str, one: Thing | None, other: Thing | None, rulebook: Callable[[int], Rulebook]) -> set[str]:
    if one == other:
        return set()
    sides = [side for side in (one, other) if side]
    everything = {f"names:{thing}", f"then:{thing}"}

    def differ(*fields: str) -> bool:
        return len(sides) < 2 or any(getattr(one, field) != getattr(other, field) for field in fields)

    found: set[str] = set()
    for side in sides:
        match side:
            case Character():
                dead = {isinstance(s, Character) and "dead" in s.conditions for s in sides}
                found |= everything if differ("tags") or len(dead) > 1 else set()
                found |= {f"tends:{thing}"} if differ("conditions") else set()
                found |= {called(side.name)} if differ("name") else set()
            case World():
                found |= everything if differ() else set()
                found |= {called(side.name)} if differ("name") else set()
            case Asset() if differ("holder", "status", "scales", "points", "requires", "tags", "single_use", "secret"):
                found |= everything | _pools_of(side)
            case Lien() if differ("status", "kind", "bearer", "owed_to", "secret"):
                found |= everything
            case Scenario():
                found |= everything
            case Game() if differ("session"):
                found.add(f"changes:{thing}")
    if isinstance(one, Game) and isinstance(other, Game):
        scales = rulebook(one.rulebook).scales.keys() ^ rulebook(other.rulebook).scales.keys()
        found.update(f"scale:{scale}" for scale in scales)
    return found


def _pools_of(asset: Asset) -> set[str]:
    if asset.status != "held" or not (asset.scales or asset.points):
        return set()
    pools = f"pools:{asset.holder}"
    return {f"then:{asset.holder}", *([f"{pools}:{scale}" for scale in asset.scales] or [pools])}
