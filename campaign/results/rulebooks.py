"""Rulebooks."""

from typing import TypedDict

from campaign.results.scenarios import Rung


class Rules(TypedDict):
    """A rulebook as TOML, and the parts of it from which players and Directors pick."""

    name: str
    text: str
    ladders: dict[str, list[Rung]]
    scales_needing_assets: list[str]
    risks: list[str]
    beats: dict[str, list[int]]


class Adoption(TypedDict):
    entry: str | None
    name: str
    changes: list[str]
    warnings: list[str]
