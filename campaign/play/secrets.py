"""Concealing and revealing, and keeping a Lien secret when its battle is judged again."""

from collections.abc import Iterable

from campaign.ledger.events import LienCreated, SecretConcealed, SecretRevealed, TransferConcealed
from campaign.ledger.headings import name_key, naming
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import Asset, Lien, in_id_order
from campaign.play import pool_counts
from campaign.play.draft import Draft
from combat.refusal import Refusal, named
from combat.scenario import Scenario
from combat.spelling import action


def liens_ever_made(ledger: Ledger, scenario: str) -> list[Lien]:
    """List the Liens that any of a scenario's outcomes made, struck ones included."""
    liens = map(ledger.remembered, in_id_order(ledger.filed(naming("L", scenario))))
    return [lien for lien in liens if isinstance(lien, Lien) and lien.source == scenario]


def moves_in_secret(draft: Draft, scenario: Scenario, asset: str) -> bool:
    """Tell whether an Asset changes hands in secret in a scenario.

    If the scenario was concealed later than this place, and that already hides this Asset, it goes on doing so.
    """
    concealed_since = getattr(draft.today.get(scenario.id), "secret", False)
    hidden_already = scenario.id in getattr(draft.today.get(asset), "concealed_in", ())
    return draft.asset(asset).secret or scenario.secret or (concealed_since and not hidden_already)


def reveal(draft: Draft, thing: str, is_secret: bool, spoils: Iterable[str]) -> None:
    """Make a thing public, and a scenario's Liens and `spoils` too. The viewer filter says whether it `is_secret`."""
    if not is_secret:
        raise Refusal(f"{named(thing)} is not secret.", "Everyone can already see it.", code="no_change")
    draft.add(SecretRevealed(thing=thing))
    for lien in liens_ever_made(draft.today, thing):
        if lien.secret:
            draft.add(SecretRevealed(thing=lien.id))
    for asset in spoils:
        draft.add(SecretRevealed(thing=asset))


def conceal(draft: Draft, thing: str, seen: bool, spoils: Iterable[str]) -> None:
    """Make a thing secret, even if it is struck. A scenario takes its Liens with it, and hides where its `spoils` went.

    A stolen Asset is secret, and can still be concealed while its past is `seen` by everyone.
    """
    if getattr(draft.today.remembered(thing), "secret", False) and not seen:
        raise Refusal(
            f"{named(thing)} is already secret.", f"{action('reveal', thing)} makes it public.", code="no_change"
        )
    _warn_of_open_fights(draft, thing)
    for public in (thing, *(lien.id for lien in _going_with(draft.today, thing) if not lien.secret)):
        draft.add(SecretConcealed(thing=public))
    for asset in spoils:
        if thing in getattr(draft.get(asset), "taken_in", ()):
            _warn_of_open_fights(draft, asset)
        draft.add(TransferConcealed(asset=asset, scenario=thing))
    draft.warnings.append(
        "Whatever was already published or posted is out. Publish again to replace those pages, "
        f"and run {action('announce')} to correct what was posted."
    )


def _going_with(ledger: Ledger, thing: str) -> list[Lien]:
    """A scenario's Liens; or, for a Lien, its namesakes from its battle's other outcomes."""
    lien = ledger.remembered(thing)
    if not (isinstance(lien, Lien) and lien.source):
        return liens_ever_made(ledger, thing)
    others = (other for other in liens_ever_made(ledger, lien.source) if other.id != thing)
    return [other for other in others if _titles(other) & _titles(lien) and len(ledger.many([thing, other.id])) < 2]


def _titles(lien: Lien) -> set[str]:
    return set(map(name_key, (lien.name, *lien.former)))


def _warn_of_open_fights(draft: Draft, thing: str) -> None:
    if isinstance(asset := draft.get(thing), Asset):
        for s in draft.open_scenarios(asset.holder):
            lines = () if s.scene else pool_counts.tally(draft, s, asset.holder).lines
            if s.judged_at is None and any(line.asset == thing and not line.excluded for line in lines):
                draft.warnings.append(
                    f"{named(thing)} stops counting in {s.id}. {action('use', s.id, thing)} brings it back."
                )


def in_place_of_earlier(draft: Draft, scenario: Scenario, new: LienCreated, *, titled: bool) -> LienCreated:
    """Give an outcome's new Lien its id and its secrecy, in the light of the Liens of earlier outcomes.

    If the battle or any earlier Lien is secret, the new one is hidden, unless it is a public one made again.
    An amendment reuses the id of an old Lien of the same kind and parties, and concealments and reveals go with an id.
    So a hidden Lien that a player `titled` takes only a secret one's id: its title may be the secret.
    """
    earlier = [lien for lien in liens_ever_made(draft.today, scenario.id) if draft.base.get(lien.id) is None]
    secret = {lien.id for lien in earlier if lien.secret}
    namesakes = {lien.id for lien in earlier if name_key(new.title) in _titles(lien)}
    in_secret = getattr(draft.today.get(scenario.id), "secret", scenario.secret)
    public_again = bool(namesakes) and namesakes.isdisjoint(secret)
    hidden = (in_secret or bool(secret)) and not public_again

    alike = (
        old for old in draft.old_liens if (old.kind, old.bearer, old.owed_to) == (new.kind, new.bearer, new.owed_to)
    )
    reusable = [old for old in alike if old.lien in secret or not (hidden and titled)]
    if reusable:
        old = next((old for old in reusable if secret and old.lien in namesakes), reusable[0])
        draft.old_liens.remove(old)
        renamed = any(lien.id == old.lien and lien.former for lien in earlier)  # so it never had the new title
        return new.replace(lien=old.lien, secret=old.secret, title=old.title if renamed else new.title)

    lien = draft.new_id("L")
    if hidden and not in_secret:
        draft.warnings.append(
            f"{named(lien)} ({lien}) is secret, because an earlier outcome of {scenario.id} made a secret Lien. "
            f"{action('reveal', lien)} makes it public."
        )
    return new.replace(lien=lien, secret=hidden or in_secret)
