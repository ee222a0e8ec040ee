"""Commands that read the campaign."""

from typing import Annotated

import typer

from campaign.cli.commands import PAST, Run, Scenario, argument, command, option
from campaign.cli.screens import history, things

Thing = Annotated[str, argument("THING", "A name or any id, an entry's included.")]
At = Annotated[str | None, option("--at", "E", "What the record said once this entry was written.", PAST)]
AtSession = Annotated[
    int | None, option("--at-session", "N", "The story as told today, to the end of this play session.", PAST)
]
Corrected = Annotated[bool, option("--corrected", None, "With --at: the story as told today, up to that entry.", PAST)]
Last = Annotated[int | None, option("--last", "N", "Only the newest N.")]


@command("show", "views", "S1", things.shown, document=True)
def show(
    run: Run,
    thing: Thing,
    at: At = None,
    corrected: Corrected = False,
    at_session: AtSession = None,
    everything: Annotated[bool, option("--all", None, "Add the Assets that do not count in a scenario.")] = False,
) -> object:
    """Show a thing. For a scenario: its pools, its ladder and what to type next."""
    return run.campaign.acting(uncounted=everything or None).show(
        thing, at=at, corrected=corrected, at_session=at_session
    )


@command("list", "views", "liens --bearer Oru --status active", things.listed, document=True)
def list_things(
    run: Run,
    what: Annotated[
        str, argument("WHAT", "characters, factions, assets, liens, worlds, scenarios, dispatches, sessions or notes.")
    ],
    at: At = None,
    corrected: Corrected = False,
    at_session: AtSession = None,
    last: Last = None,
    player: Annotated[str | None, option("--player", "NAME", "Characters.")] = None,
    tag: Annotated[str | None, option("--tag", "T", "Characters, Assets.")] = None,
    condition: Annotated[str | None, option("--condition", "WORD", "Characters, worlds.")] = None,
    holder: Annotated[str | None, option("--holder", "WHO", "Assets.")] = None,
    scale: Annotated[str | None, option("--scale", "SCALE", "Assets, scenarios.")] = None,
    status: Annotated[
        str | None, option("--status", "WORD", "Assets (held, spent, destroyed), Liens (active, discharged).")
    ] = None,
    bearer: Annotated[str | None, option("--bearer", "WHO", "Liens.")] = None,
    owed_to: Annotated[str | None, option("--owed-to", "WHO", "Liens.")] = None,
    kind: Annotated[str | None, option("--kind", "KIND", "Liens, dispatches.")] = None,
    world: Annotated[str | None, option("--world", "W", "Liens, scenarios.")] = None,
    state: Annotated[str | None, option("--state", "WORD", "Scenarios (open, paused, resolved, abandoned).")] = None,
    under: Annotated[str | None, option("--under", "LIEN", "Scenarios.")] = None,
    participant: Annotated[str | None, option("--participant", "WHO", "Scenarios.")] = None,
    session: Annotated[int | None, option("--session", "N", "Scenarios, notes.")] = None,
    faction: Annotated[str | None, option("--faction", "NAME", "Characters.")] = None,
    retired: Annotated[bool | None, option("--retired/--in-play", None, "Characters.")] = None,
    member: Annotated[str | None, option("--member", "WHO", "Factions.")] = None,
    leader: Annotated[str | None, option("--leader", "WHO", "Factions.")] = None,
    guarantor: Annotated[str | None, option("--guarantor", "WHO", "Liens.")] = None,
    overdue: Annotated[bool, option("--overdue", None, "Liens.")] = False,
    how: Annotated[str | None, option("--how", "WORD", "Liens (paid, forgiven, broken).")] = None,
    ruler: Annotated[str | None, option("--ruler", "WHO", "Worlds.")] = None,
    on: Annotated[str | None, option("--on", "THING", "Notes.")] = None,
    by: Annotated[str | None, option("--by", "WHO", "Notes.")] = None,
    scenario: Annotated[str | None, option("--scenario", "S", "Dispatches.")] = None,
) -> object:
    """List things of one kind. Each filter says what it applies to."""
    return run.campaign.list(
        what, at=at, corrected=corrected, last=last, player=player, tag=tag, condition=condition, holder=holder,
        scale=scale, status=status, bearer=bearer, owed_to=owed_to, kind=kind, world=world, state=state,
        under=under, participant=participant, scenario=scenario, session=session, at_session=at_session,
        faction=faction, retired=retired, member=member, leader=leader, guarantor=guarantor, overdue=overdue or None,
        how=how, ruler=ruler, on=on, by=by,
    )  # fmt: skip


@command("log", "views", '--search "brand rating"', history.log, document=True)
def log(
    run: Run,
    thing: Annotated[str | None, argument("[THING]", "Only entries that concern it.")] = None,
    everything: Annotated[bool, option("--all", None, "Add struck entries, undos and redos.")] = False,
    search: Annotated[str | None, option("--search", "TEXT", "Only entries that hold each of these words.")] = None,
    by: Annotated[str | None, option("--author", "NAME", "Only entries that they recorded.")] = None,
    session: Annotated[int | None, option("--session", "N", "Only this play session.")] = None,
    last: Last = None,
    story: Annotated[bool, option("--story", None, "In the order of the story, not of writing.", PAST)] = False,
) -> object:
    """Tell the story so far, oldest first."""
    return run.campaign.log(thing, all=everything, search=search, author=by, session=session, last=last, story=story)


@command("why", "views", "L7", history.why, document=True)
def why(run: Run, thing: Thing) -> object:
    """Trace a thing's causes back to the declarations."""
    return run.campaign.why(thing)


@command("replay", "views", "S3 --without E41 --give Oru=1", history.replay, document=True)
def replay(
    run: Run,
    scenario: Scenario,
    without: Annotated[list[str] | None, option("--without", "E", "What if this entry had not been made?")] = None,
    give: Annotated[list[str] | None, option("--give", "WHO=N", "What if they had N more advantages?")] = None,
    rules: Annotated[str | None, option("--rules", "RULES", "What if this rulebook had applied?")] = None,
) -> object:
    """Step through a scenario, or ask what if. It stores nothing."""
    gifts: dict[str, int] = {}
    for gift in give or ():
        who, _, points = gift.rpartition("=")
        try:
            gifts[who] = gifts.get(who, 0) + int(points)
        except ValueError:
            raise typer.BadParameter(f"--give takes WHO=N, as in Oru=2, not “{gift}”.") from None
    return run.campaign.replay(scenario, without=without or (), give=gifts, rules=run.source(rules))
