"""What an entry did and what was told of it, as dispatches and recaps both report it."""

from collections.abc import Iterable

from campaign.ledger import events as le
from campaign.ledger.things import Lien
from campaign.store.journal.entry import Entry
from campaign.views.dispatches import dispatches
from campaign.views.visibility.known_things import SOMETHING
from campaign.views.visibility.scenario_names import title_from
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import scenes
from combat.counts import Request
from combat.events import PoolsCounted, ScenarioResolved
from combat.facts import Event
from combat.scenario import Scenario
from reports.voice.advisory import Deed, LienFacts, SceneFacts


def deeds_of(view: ViewerFilter, entry: Entry) -> tuple[Deed, ...]:
    """List what an entry did to characters and things."""
    return tuple(dict.fromkeys(filter(None, (_deed(view, event) for event in events_told(view, entry)))))


def events_told(view: ViewerFilter, entry: Entry) -> list[Event]:
    """List an entry's events as a story may tell them to the viewer.

    The taking or destroying of a secret Asset was declared openly, so it is told, without the name.
    """
    seen = view.events(entry)
    moves = {e.asset: e for e in seen if isinstance(e, le.AssetTransferred | le.AssetDestroyed)}

    def as_told(e: Event) -> Event | None:
        if not isinstance(e, le.AssetTransferred | le.AssetDestroyed) or e in seen:
            return e if e in seen else None
        return moves.get(e.asset) or (e.replace(asset=SOMETHING) if view.ref(e.scenario) else None)

    return list(filter(None, map(as_told, entry.events)))


def _deed(view: ViewerFilter, e: Event) -> Deed | None:
    name = view.name
    match e:
        case le.CharacterHarmed():
            return Deed(e.condition, name(e.character))
        case le.AssetTransferred():
            return Deed("transferred", _asset(view, e.asset), name(e.giver), name(e.holder))
        case le.AssetDestroyed():
            return Deed("destroyed", _asset(view, e.asset))
        case le.AssetSpent():
            return Deed("spent", name(e.asset))
        case le.LienDischarged():
            return Deed("discharged", view.cite(e.lien))
        case le.SideRouted():
            return Deed("routed", " and ".join(map(name, e.targets)) or "the other side")
        case le.WorldHarmed():
            return Deed("world", name(e.world), f"still {e.already}" if e.already else e.condition)
    return None


def _asset(view: ViewerFilter, asset: str) -> str:
    return view.name(view.ref(asset)) or "An undisclosed Asset"


def liens_made(view: ViewerFilter, events: Iterable[Event]) -> tuple[LienFacts, ...]:
    created = [(e, view.state(e.lien)) for e in events if isinstance(e, le.LienCreated)]
    return tuple(
        LienFacts(e.lien, lien.name, view.name(e.bearer), view.name(e.owed_to) if e.owed_to else None, e.significant)
        for e, lien in created
        if isinstance(lien, Lien)
    )


def stated_rating(pools: PoolsCounted, request: Request) -> int | None:
    """The rating given to the very win condition that was agreed or recorded, not to one that a deal averted."""
    if request.method not in ("mediated", "recorded"):
        return None
    stated = (count for count in pools.counts if request.method == "recorded" or count.text == request.text)
    return next((count.given for count in stated), None)


def narration(view: ViewerFilter, s: Scenario, entry: Entry) -> tuple[tuple[str | None, str], ...]:
    """Each teller's name and words, without what was told of an earlier outcome while that stood."""
    earlier = dispatches.about(view, s.id) if any(told.entry < entry.number for told in s.story) else []
    struck = [
        range(each.dispatch.entry, each.ruling.number)
        for each in (dispatches.standing(view, dispatch) for dispatch in earlier)
        if each.ruling and each.ruling.number <= entry.number
    ]
    kept = (told for told in s.story if not any(told.entry in span for span in struck))
    return tuple((view.name(told.by) if told.by else None, told.text) for told in kept)


def name_as_fought(view: ViewerFilter, scenario: str, among: Iterable[Entry]) -> str:
    """Name a scenario as it was fought.

    An untitled one is called after its first win condition, which may have been replaced since it reopened.
    """
    if view.sees(scenario) and not getattr(view.state(scenario), "name", None):
        for entry in among:
            if (pools := entry.first(PoolsCounted)) and pools.scenario == scenario and pools.counts:
                return title_from(pools.counts[0].text)
    return view.name(scenario)


def scene_facts(view: ViewerFilter, s: Scenario, resolved: ScenarioResolved) -> SceneFacts | None:
    if s.scene is None:
        return None
    player = view.name(s.scene.by)
    # The record does not say who plays a kind of beat that a house rulebook adds.
    played_by = dict.fromkeys(("free", "clever", "blunder"), player)
    played_by |= dict.fromkeys(("grant", "thwart", "setback"), "the Director")
    return SceneFacts(
        player=player,
        opponent=view.name(s.scene.counterpart) or s.scene.opponent,
        risk=s.scene.risk,
        score=scenes.total(s.lines, "player"),
        opposition=scenes.total(s.lines, "opposition"),
        interactive=s.scene.interactive,
        beats=tuple(beat.text for beat in s.beats),
        played_by=tuple(played_by.get(beat.kind, "") for beat in s.beats),
        opponent_takes=resolved.consequences[1] if resolved.consequences and not s.scene.counterpart else "none",
    )
