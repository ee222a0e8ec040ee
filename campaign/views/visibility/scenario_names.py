"""What a scenario is called, whoever is reading."""

from combat.scenario import Scenario

_TITLE = 60


def scenario_name(scenario: Scenario) -> str:
    """Give a scenario's title, or else the start of its first win condition."""
    if scenario.name or not scenario.win_conditions:
        return scenario.name or f"{scenario.scale.title()} scenario"
    return title_from(scenario.win_conditions[0].text)


def title_from(text: str, most: int = _TITLE) -> str:
    words = " ".join(text.split())
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"
