"""Who stands where, what counts for them, and the margins that follow."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from combat.counts import Basis, Count, Exclusion, Line, Tally
from combat.effects import AssetTags, listed_rating
from combat.rulebook import Ladder
from combat.scenario import Scenario, WinCondition


class Holding(Protocol):
    """What the rules need to know of an Asset."""

    @property
    def id(self) -> str: ...
    @property
    def points(self) -> int: ...
    @property
    def scales(self) -> tuple[str, ...]: ...
    @property
    def requires(self) -> str | None: ...
    @property
    def single_use(self) -> bool: ...
    @property
    def secret(self) -> bool: ...


def preventers(scenario: Scenario, w: WinCondition) -> tuple[str, ...]:
    """The targets, those who joined them, and any pool in which a target pursues the declarer."""
    pool, targets = [*w.targets, *w.defenders], set(w.targets)
    for other in scenario.win_conditions:
        if (w.by in other.targets or w.by in other.defenders) and not targets.isdisjoint(other.pursuers):
            pool += other.pursuers
    pursuing = set(w.pursuers)
    return tuple(who for who in dict.fromkeys(pool) if who not in pursuing)


def exclusion(scenario: Scenario, holder: str, tags: Collection[str], asset: Holding) -> Exclusion | None:
    """Why an Asset does not count for its holder here. `tags` are the holder's, case-folded."""
    if unfit := _unfit(scenario.scale, tags, asset):
        return unfit
    if (asset.id, holder) in scenario.withheld:
        return "withheld"
    if (asset.secret or asset.single_use) and (asset.id, holder) not in scenario.used:
        return "unused"
    return None


def _unfit(scale: str, tags: Collection[str], asset: Holding) -> Exclusion | None:
    if asset.scales and scale not in asset.scales:
        return "scale"
    return "tag" if asset.requires and asset.requires.casefold() not in tags else None


def bears(line: Line, asset: Holding) -> bool:
    """Whether an Asset's line gave points or admission, or shows a choice. Any other is `idle_line`'s."""
    if line.excluded:
        return line.excluded == "withheld"
    return bool(line.points or asset.scales or asset.secret or asset.single_use)


def idle_line(scale: str, tags: Collection[str], asset: Holding) -> Line:
    """The line of an Asset that had no bearing, which follows from the Asset and its holder alone."""
    dormant: Exclusion | None = "unused" if asset.secret or asset.single_use else None
    return Line(asset=asset.id, points=asset.points, excluded=_unfit(scale, tags, asset) or dormant)


def tally(scenario: Scenario, ladder: Ladder, who: str, tags: Collection[str], assets: Iterable[Holding]) -> Tally:
    lines, admitted = [], not ladder.needs_asset
    for asset in assets:
        excluded = exclusion(scenario, who, tags, asset)
        lines.append(Line(asset=asset.id, points=asset.points, excluded=excluded))
        admitted = admitted or (not excluded and bool(asset.scales))
    lines += [
        Line(reason=change.reason, entry=change.entry, points=change.points)
        for change in scenario.advantages
        if change.character == who
    ]
    return Tally(character=who, admitted=admitted, lines=tuple(lines), total=total_of(lines, admitted))


def total_of(lines: Iterable[Line], admitted: bool) -> int:
    return max(0, sum(line.points for line in lines if not line.excluded)) if admitted else 0


def weigh(pursuers: Sequence[str], preventing: Sequence[str], totals: Mapping[str, int]) -> dict[str, int]:
    """The two pools' totals and the margin, under the names that a `Count` gives them."""
    ours, theirs = sum(totals[who] for who in pursuers), sum(totals[who] for who in preventing)
    return {"pursuing": ours, "preventing": theirs, "margin": ours - theirs}


def count(scenario: Scenario, ladder: Ladder, w: WinCondition, totals: Mapping[str, int], tags: AssetTags) -> Count:
    against = preventers(scenario, w)
    on_ladder = listed_rating(ladder, w.given, w.effects, tags)
    basis, rating = _rating(w, on_ladder, against)
    return Count(
        by=w.by,
        declaration=w.entry,
        text=w.text,
        targets=w.targets,
        effects=w.effects,
        asset_tags={asset: tuple(marks) for asset, marks in tags.items()},
        given=w.given,
        listed=on_ladder is not None,
        basis=basis,
        rating=rating,
        pursuers=w.pursuers,
        preventers=against,
        **weigh(w.pursuers, against, totals),
    )


def suggestions(w: WinCondition, listed: bool) -> dict[str, int]:
    """Who has suggested which rating. Off the list, a declared rating is the declarer's suggestion."""
    declared = {w.by: w.given} if w.given is not None and not listed else {}
    return declared | dict(w.suggestions)


def _rating(w: WinCondition, on_ladder: int | None, against: Sequence[str]) -> tuple[Basis, int | None]:
    if w.impossible:
        return "impossible", None
    if w.ruled is not None:
        return "ruled", w.ruled
    if on_ladder is not None:
        return "ladder", on_ladder
    suggested = suggestions(w, listed=False)
    voices = {suggested.get(who) for who in (*w.pursuers, *against)}
    if len(voices) == 1 and None not in voices:
        return "agreed", voices.pop()
    return "unrated", None


def rerated(weighed: Count, own: Ladder, other: Ladder) -> Count:
    """A count under another rulebook, with a listed rating worked out again from its effects."""
    if weighed.basis not in ("ladder", "unrated"):
        return weighed
    effects, tags = weighed.effects, weighed.asset_tags
    chosen = weighed.listed and weighed.given != listed_rating(own, None, effects, tags)
    rating = listed_rating(other, weighed.given if chosen else None, effects, tags)
    basis = "unrated" if rating is None else "ladder"
    return weighed.replace(rating=rating, basis=basis, listed=rating is not None)
