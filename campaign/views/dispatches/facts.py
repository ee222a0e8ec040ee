"""Gather the facts of a dispatch for the Directorate to word."""

from collections.abc import Iterable

from campaign.difference_lines import in_brief
from campaign.history.places import fought
from campaign.ledger import events as le
from campaign.ledger.things import World
from campaign.store.journal.entry import EntriesCorrected, EntriesOverturned, Entry
from campaign.store.journal.seals import shortened
from campaign.store.story.timeline import Timeline
from campaign.views.dispatches import dispatch_voice, dispatches
from campaign.views.dispatches.deeds import deeds_of, liens_made, name_as_fought, narration, scene_facts, stated_rating
from campaign.views.history import difference, entries
from campaign.views.history.sentences import tell
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.counts import Request
from combat.events import PoolsCounted, RetrialConcluded, ScenarioEvent, ScenarioResolved, WinSettled
from combat.scenario import Scenario
from reports.voice.advisory import Advisory, Contest, Postscript


def advisory(view: ViewerFilter, dispatch: str) -> Advisory:
    standing = dispatches.standing(view, dispatch)
    entry = view.transaction.entry(standing.dispatch.entry)
    issued = entry.first(le.DispatchIssued)
    assert issued
    scenario = view.state(issued.scenario) if issued.scenario else None
    facts = Advisory(
        id=dispatch,
        kind=issued.kind,
        seal=shortened(entry.number, entry.seal),
        year=view.session_of(entry.number).year,
        distance=issued.distance,
        author=entry.header.author,
        reason=entry.header.reason,
        superseded=standing.ruling is not None,
        superseded_by=standing.superseded_by(view),
        withdrawn=standing.withdrawn,
        choice=dispatch_voice.choice(view, issued),
        memory=dispatch_voice.recollection(view, entry),
    )
    overturn = entry.ruling
    if isinstance(scenario, Scenario):
        concerned = overturn.struck if overturn else [entry.lapses_with or entry.number]
        facts = facts._replace(
            scenario=scenario.id,
            title=name_as_fought(view, scenario.id, view.transaction.entries(concerned)),
            scale=scenario.scale,
            restricted=scenario.secret,
            world=view.name(scenario.world) if scenario.world else None,
            war=view.name(view.ref(scenario.under)) or None,
        )
        if issued.kind == "resolution":
            facts = _amended(view, _dated(view, facts, scenario, entry), entry)
            return _resolution(view, facts, scenario, entry, standing.ruling)
    if overturn:
        return _correction(view, facts._replace(difference=in_brief(difference.of_ruling(view, entry))), overturn)
    return facts._replace(cites=_dispatches_of(view, [entry.lapses_with or 0]))


def _dated(view: ViewerFilter, facts: Advisory, scenario: Scenario, entry: Entry) -> Advisory:
    """Date a dispatch by the year and the world's distance at the scenario's place, as the story is now told."""
    issued, resolved = entry.first(le.DispatchIssued), entry.first(ScenarioResolved)
    assert issued and resolved
    timeline, own = view.timeline, entry.number
    first = (
        min(own, fought(view.transaction, timeline, scenario), key=timeline.story.place) if scenario.reopened else own
    )

    def distance_in(timeline: Timeline) -> float | None:
        world = timeline.after(first).get(scenario.world) if scenario.world else None
        return world.distance if isinstance(world, World) else None

    def dates(timeline: Timeline) -> tuple[int | None, float | None]:
        return timeline.session_at(timeline.story.place(first)).year, distance_in(timeline)

    now = view.session_of(first).year, distance_in(timeline)
    redated = now != (issued.year, issued.distance)
    if redated and first != own:  # it was issued with the dates of a later evening, and has never shown them
        redated = now != dates(view.transaction.timeline(view.transaction.story_as_of(own)))
    stated = resolved.request.year
    return facts._replace(
        year=now[0] if stated is None else stated,
        distance=now[1],
        redated=redated and stated is None,
        judged_again=first != own,
        late=(entry.header.date or entry.header.time[:10]) if _is_late(view, entry) else None,
    )


def _amended(view: ViewerFilter, facts: Advisory, entry: Entry) -> Advisory:
    """Say what an amendment or a retrial changed and why, and whether the battle was lowered."""
    resolved = entry.first(ScenarioResolved)
    if not (resolved and resolved.replaces):
        return facts
    first = view.transaction.entry(resolved.replaces[-1]).first(ScenarioResolved)
    achieved = [[(win.by, win.rating, win.effects) for win in each.wins] for each in (resolved, first) if each]
    facts = facts._replace(in_part=resolved.request.lowered and achieved[0] != achieved[-1])
    if (ruling := difference.ruling_on(view, entry)) is None:
        return facts
    concluding = view.transaction.entry(entry.number + 1)
    return facts._replace(
        difference=in_brief(difference.of_ruling(view, ruling)),
        retried=bool(concluding.first(RetrialConcluded)),
        reason=facts.reason or concluding.header.reason,
    )


def _is_late(view: ViewerFilter, entry: Entry) -> bool:
    """Tell whether a dispatch says when it was filed: an amendment does, and one of an earlier play session.

    A format that stored no date of filing said so of any placed entry, and its dispatches keep their words.
    """
    header, resolved = entry.header, entry.first(ScenarioResolved)
    if not header.place or not header.date or (resolved and resolved.replaces):
        return bool(header.place)
    return view.session_of(entry.number).session != (view.timeline.session_at((entry.number,)).number or None)


def _resolution(view: ViewerFilter, facts: Advisory, s: Scenario, entry: Entry, overturn: Entry | None) -> Advisory:
    pools, resolved, name = entry.first(PoolsCounted), entry.first(ScenarioResolved), view.name
    assert pools and resolved
    if overturn:  # as it read just before it was struck
        then = view.transaction.timeline(view.transaction.story, also=view.transaction.struck_in(overturn.number))
        earlier = then.before(overturn.number).get(s.id)
        s = earlier if isinstance(earlier, Scenario) else s
    request, ratings = resolved.request, {win.by: win.rating for win in resolved.wins}
    rungs = () if s.scene else view.transaction.rulebook(s.rulebook).ladder(pools.scale).rungs
    contests = tuple(
        Contest(
            by=name(count.by),
            target=name(count.targets[0]),
            text=count.text,
            rating=count.rating,
            rung=rungs[count.rating].name if count.rating is not None and count.listed else None,
            meaning=rungs[count.rating].meaning if count.rating is not None and count.listed else None,
            basis=count.basis,
            pursuing=count.pursuing,
            preventing=count.preventing,
            achieved=count.by in ratings,
            other_targets=tuple(map(name, count.targets[1:])),
            allies=tuple(map(name, count.pursuers[1:])),
            defenders=tuple(name(who) for who in count.preventers if who not in count.targets),
        )
        for count in pools.counts
    )
    settlements = s.outcome.settlements if s.outcome and s.outcome.entry == entry.number else ()
    leaders = _leaders(pools, request)
    allies, defenders = _side(pools, *leaders), _side(pools, *reversed(leaders))
    return facts._replace(
        scale=pools.scale,
        method=request.method,
        result=request.result,
        cites=_dispatches_of(view, resolved.replaces[:1]),
        contests=contests,
        actor=name(leaders[0]) if leaders[0] else None,
        counterpart=name(leaders[1]) if leaders[1] else None,
        allies=tuple(map(name, allies)),
        defenders=tuple(map(name, defenders)),
        others=tuple(name(t.character) for t in pools.tallies if t.character not in (*leaders, *allies, *defenders)),
        rating=stated_rating(pools, request),
        text=request.text,
        why=request.why,
        giving_up=request.giving_up,
        scene=scene_facts(view, s, resolved),
        deeds=deeds_of(view, entry),
        liens=liens_made(view, view.events(entry)),
        story=narration(view, s, entry),
        postscripts=tuple(_postscript(view, view.transaction.entry(settled.entry)) for settled in settlements),
        disputed=bool(s.outcome and s.outcome.dispute is not None and not overturn),
        kept=any(map(view.ledger.stands, view.transaction.keepers(entry.number))),
    )


def _leaders(pools: PoolsCounted, request: Request) -> tuple[str | None, str | None]:
    """Find who led each side. A stalemate names nobody, so its sides are those of its first win condition."""
    if request.method == "stalemate" and pools.counts:
        return pools.counts[0].by, pools.counts[0].targets[0]
    return request.actor, request.counterpart


def _side(pools: PoolsCounted, leader: str | None, opponent: str | None) -> list[str]:
    """List the characters who shared a pool with the leader, and never one with the opponent."""
    every = [pool for count in pools.counts for pool in (count.pursuers, count.preventers)]
    opposed = {who for pool in every if opponent in pool for who in pool}
    beside = dict.fromkeys(who for pool in every if leader in pool for who in pool)
    return [who for who in beside if who != leader and who not in opposed]


def _postscript(view: ViewerFilter, entry: Entry) -> Postscript:
    settled, events = entry.first(WinSettled), view.events(entry)
    assert settled
    return Postscript(
        view.name(settled.by), deeds_of(view, entry), liens_made(view, events), shortened(entry.number, entry.seal)
    )


def _correction(view: ViewerFilter, facts: Advisory, overturn: EntriesOverturned | EntriesCorrected) -> Advisory:
    def items(numbers: Iterable[int]) -> tuple[tuple[str, str], ...]:
        found = view.transaction.entries(list(filter(view.knows_act, numbers)))
        told = (_item(view, e) for e in found if not e.lapses_with or e.number == overturn.about)
        return tuple((item if numbered or item[0] == "S" else "", text) for item, text in told)

    corrected = view.transaction.entry(overturn.about).act.subject or "G"
    numbered = overturn.difference is None  # earlier formats gave entries' ids, and keep their words
    subject = view.name(corrected) if corrected[0] in "CALW" else "An entry in the ledger"
    return facts._replace(
        title=facts.title or (f"Entry E{overturn.about}" if numbered else subject),
        struck=items(overturn.struck_outright),
        lowered=tuple((s, f"the outcome of {view.cite(s)}.") for s, _ in items(overturn.lowered)),
        retained=items(overturn.kept),
        cites=_dispatches_of(view, overturn.struck),
        method="overturned" if isinstance(overturn, EntriesOverturned) else "corrected",
    )


def _item(view: ViewerFilter, entry: Entry) -> tuple[str, str]:
    resolved = entry.first(ScenarioResolved)
    if not (resolved and view.sees_whole(entry)):
        return f"E{entry.number}", entries.summary(view, entry)
    effects = (tell(view, event) for event in view.events(entry) if not isinstance(event, ScenarioEvent))
    said = " ".join(filter(None, effects))
    s = resolved.scenario
    return s, f"the outcome of {name_as_fought(view, s, [entry])} ({s})." + (said and f" On file: {said}")


def _dispatches_of(view: ViewerFilter, numbers: Iterable[int]) -> tuple[str, ...]:
    issued = (entry.first(le.DispatchIssued) for entry in view.transaction.entries(list(numbers)))
    return tuple(view.refs(each.dispatch for each in issued if each))
