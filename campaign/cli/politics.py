"""Commands for factions, notes and the calendar."""

from typing import Annotated

from campaign.cli.commands import About, AllAlong, Fields, Run, argument, command, option, read_fields
from campaign.cli.screens import politics
from campaign.cli.screens.things import receipt

Leader = Annotated[str | None, option("--leader", "WHO", "A member who knows its secrets and acts for it.")]
Members = Annotated[list[str] | None, option("--member", "WHO", "A character who belongs to it.")]
Note = Annotated[str, argument("E", "The note, by its entry.")]
Text = Annotated[str, argument("TEXT", "Up to 20,000 characters.")]


@command("faction add", "writes", '"House Vane" --leader Ines --member Kade', receipt)
def faction_add(
    run: Run,
    name: Annotated[str, argument("NAME", "Up to 200 characters.")],
    leader: Leader = None,
    members: Members = None,
    about: About = None,
    fields: Fields = None,
) -> object:
    """Add a House, a guild or any other party that holds, owes and fights."""
    return run.campaign.faction_add(name, leader=leader, members=members or (), about=about, fields=read_fields(fields))


@command("faction edit", "writes", '"House Vane" --leader Kade --drop Ines', receipt)
def faction_edit(
    run: Run,
    name: Annotated[str, argument("NAME", "The faction.")],
    leader: Leader = None,
    members: Members = None,
    drop: Annotated[list[str] | None, option("--drop", "WHO", "A member who leaves.")] = None,
    about: About = None,
    fields: Fields = None,
    all_along: AllAlong = False,
) -> object:
    """Change a faction's leader, members or description. An empty --leader clears it."""
    return run.campaign.faction_edit(
        name,
        leader=leader,
        members=members or (),
        drop=drop or (),
        about=about,
        fields=read_fields(fields),
        all_along=all_along,
    )


@command("note add", "writes", '"He toasted the Regent." --on Oru', receipt)
def note_add(
    run: Run,
    text: Text,
    on: Annotated[list[str] | None, option("--on", "THING", "What it concerns. It shows there.")] = None,
    by: Annotated[str | None, option("--by", "WHO", "The character who wrote it.")] = None,
    secret: Annotated[bool, option("--secret", None, "For facilitators, and whoever wrote it.")] = False,
) -> object:
    """Write a note in this play session."""
    return run.campaign.note_add(text, on=on or (), by=by, secret=secret)


@command("note edit", "writes", 'E12 "He toasted the Empress."', receipt)
def note_edit(run: Run, note: Note, text: Text) -> object:
    """Replace a note's text. Players are shown only the new one."""
    return run.campaign.note_edit(note, text)


@command("note remove", "writes", "E12", receipt)
def note_remove(run: Run, note: Note) -> object:
    """Remove a note. Only a facilitator's log keeps it."""
    return run.campaign.note_remove(note)


@command("calendar", "views", "--public", politics.calendar, document=True)
def calendar(run: Run) -> object:
    """List the battles still to occur or be confirmed, and the Liens that fall due."""
    return run.campaign.calendar()
