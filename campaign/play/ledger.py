"""The ledger's decisions: characters, Assets, Liens and worlds. Each returns the id that it concerns."""

from collections.abc import Iterable

from campaign.ledger import events as ev
from campaign.ledger import limits
from campaign.ledger.checks import name_is_free
from campaign.ledger.headings import given_name
from campaign.ledger.things import folded
from campaign.play.checks import check
from campaign.play.draft import Draft
from combat.facts import Event
from combat.refusal import Refusal, listing, named
from combat.spelling import action


def enter(draft: Draft, event: Event) -> str:
    """Add an event that needs no more than its own checks."""
    check(event, draft)
    if draft.is_late and given_name(event):  # a name must be free both then and now
        name_is_free(event, draft.today)
    draft.add(event)
    _warn(draft, event)
    if getattr(event, "details", ()):
        limits.few(getattr(draft.get(event.subject or ""), "details", ()), "fields", limits.MAX_FIELDS)
    return event.subject or ""


def _warn(draft: Draft, event: Event) -> None:
    """Point out what is allowed but may be a slip, such as an office or an Asset for someone who is dead."""
    match event:
        case ev.AssetAdded(requires=str(tag)) if tag.casefold() not in folded(draft.character(event.holder).tags):
            draft.warnings.append(f"{named(event.holder)} lacks the tag {tag}, so it does not count for them.")
        case ev.LienCreated() | ev.LienEdited() if event.guarantor == (bearer := draft.lien(event.lien).bearer):
            draft.warnings.append(f"{named(bearer)} guarantees their own Lien, which secures nothing.")
    for role in ("leader", "ruler", "guarantor", "holder"):
        if who := getattr(event, role, None):
            character = draft.character(who)
            if gone := "dead" if "dead" in character.conditions else "retired" if character.retired else None:
                draft.warnings.append(f"{named(who)} is {gone}, and is now the {role} of {named(event.subject or '')}.")


def edit(draft: Draft, change: Event) -> str:
    thing = change.subject or ""
    before = draft.get(thing)
    enter(draft, change)
    if draft.get(thing) == before:
        raise unchanged(thing, action("show", thing))
    return thing


def unchanged(what: str, showing: str) -> Refusal:
    return Refusal(f"That would change nothing about {what}.", f"{showing} shows it as it is.", code="no_change")


def transfer_asset(draft: Draft, asset: str, to: str, secret: bool = False) -> str:
    """Hand an Asset over. One that is secret changes hands in secret."""
    given = draft.asset(asset)
    return enter(draft, ev.AssetTransferred(asset=asset, giver=given.holder, holder=to, secret=secret or given.secret))


def pay(draft: Draft, lien_id: str, assets: Iterable[str], secret: bool) -> None:
    """Call a debt in: the Lien is paid, and its bearer's Assets pass to its creditor."""
    lien = draft.lien(lien_id)
    if not (lien.is_a_debt and lien.owed_to):
        raise Refusal(
            f"{named(lien_id)} is owed to nobody, so nobody can be paid.",
            f"Discharge it, and hand anything over with {action('asset_transfer')}.",
            code="against_rules",
        )
    enter(draft, ev.LienDischarged(lien=lien_id, how="paid"))
    for asset in assets:
        if draft.asset(asset).holder != lien.bearer:
            raise Refusal(
                f"{named(asset)} is not held by {named(lien.bearer)}, who bears {named(lien_id)}.",
                "A debt is paid with its bearer's own Assets.",
                code="against_rules",
            )
        transfer_asset(draft, asset, lien.owed_to, secret)


def rename(draft: Draft, thing: str, name: str) -> str:
    return edit(draft, ev.ThingRenamed(thing=thing, name=name, previous=getattr(draft.get(thing), "name", None)))


def warn_of_later_edits(draft: Draft, change: Event, later: Iterable[tuple[int, Event]]) -> None:
    """Warn that a correction made all along gives way to a later edit of the same field."""

    def fields(edit: Event) -> set[str]:
        given = {name for name, value in edit.fields().items() if value not in (None, ())} - {edit.subject_field}
        own = {f"field {name.casefold()}" for name, _ in getattr(edit, "details", ())}
        return own | {"tags" if name.endswith("tagged") else name.replace("_", "-") for name in given - {"details"}}

    for entry, other in later:
        if type(other) is type(change) and (shared := fields(other) & fields(change)):
            draft.warnings.append(
                f"E{entry} edits its {listing(sorted(shared))} later, and still applies from there on."
            )
