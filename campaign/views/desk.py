"""What needs a reader now: the news that reaches each of their pages, and what waits on a player's desk."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from campaign.ledger.events import AssetTransferred, SecretTold
from campaign.ledger.headings import told_to
from campaign.ledger.things import Character, Note, World, in_id_order, is_overdue
from campaign.views.history.own_changes import ruling_for
from campaign.views.history.sentences import due_terms
from campaign.views.scenarios.pools import open_choices
from campaign.views.scenarios.scenarios import terms_of
from campaign.views.things import things
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import consent
from combat.events import WinSettled
from combat.refusal import listing
from combat.scenario import Scenario

# Stands for the reader's briefing, where an item's thing would.
BRIEFING = "B"
_TRACED = 200


class Item(NamedTuple):
    """A sentence, and the thing to which it leads.

    What is `pressing` comes first. What has just `arrived` is news once, on every page, and the rest stays until it is
    dealt with. It is `secret` if it says more than the public knows, even though its thing is no secret.
    """

    id: str
    text: str
    pressing: bool = False
    arrived: bool = False
    secret: bool = False


def news(view: ViewerFilter, after: int | None) -> list[Item]:
    """List what the viewer was told `after` an entry, then the fights that need them."""
    return [*(_heard_since(view, after) if after is not None and view.viewer else ()), *_fights(view)]


def _fights(view: ViewerFilter) -> Iterator[Item]:
    """List a player's fights that are in play or, for a facilitator, those that wait for one. The newest is first."""
    transaction, own = view.transaction, view.viewer
    for s in reversed(transaction.many(transaction.unfinished_scenarios())):
        assert isinstance(s, Scenario)
        if own is None:
            if s.called or s.state == "paused":
                need = "is called to" if s.called else "is needed to resume"
                yield Item(s.id, f"A facilitator {need} “{view.name(s.id)}”.", pressing=True)
            elif s.outcome and any(each.entry > transaction.game.session_entry for each in s.outcome.objections):
                yield _dispute(view, s)
        elif not own.isdisjoint(s.participants) and (s.retrial or not s.closed) and view.sees(s.id):
            terms = None if s.closed else terms_of(view, s)
            if terms and not own.isdisjoint(consent.awaited(s, terms)):
                yield Item(s.id, f"{view.name(terms.by)} offers you terms in “{view.name(s.id)}”.", pressing=True)
            else:
                yield Item(s.id, f"You are in a {'retrial' if s.retrial else 'fight'}: “{view.name(s.id)}”.")


def _dispute(view: ViewerFilter, s: Scenario) -> Item:
    objectors = {each.by: None for each in (s.outcome.objections if s.outcome else ())}
    who = listing(view.name(each) or "a facilitator" for each in objectors)
    return Item(s.id, f"The outcome of “{view.name(s.id)}” is disputed by {who}.")


def _heard_since(view: ViewerFilter, after: int) -> Iterator[Item]:
    """List what a player has been told, given or dealt since an entry, and the rulings on it, newest first."""
    transaction, own = view.transaction, view.viewer or frozenset()
    recent = range(transaction.head, max(after, transaction.head - _TRACED, 0), -1)
    for entry in transaction.entries(list(filter(transaction.stands, recent))):
        match entry.first(SecretTold) or entry.act:
            case SecretTold() as told if told.by not in own and not own.isdisjoint(told.to) and view.sees(told.thing):
                yield _telling(view, told)
            case AssetTransferred(asset=asset, holder=holder, giver=giver) if holder in own and giver not in own:
                if view.sees_whole(entry):
                    yield _arrival(asset, f"{view.name(giver)} has given {view.name(holder)} {view.name(asset)}.")
            case WinSettled(scenario=s, by=by) if by not in own and view.sees_whole(entry):
                if not own.isdisjoint(transaction.scenario(s).participants):
                    yield _arrival(s, f"{view.name(by)} has chosen what follows from “{view.name(s)}”.")
            case _ if ruling := ruling_for(view, entry):
                text = f"{ruling.headline} Read what that changes for you."
                yield _arrival(BRIEFING, text, secret=not view.public().sees_whole(entry))


def _arrival(thing: str, text: str, secret: bool = False) -> Item:
    return Item(thing, text, pressing=True, arrived=True, secret=secret)


def heard(view: ViewerFilter, most: int) -> list[Item]:
    """List the secrets that a player was last told, newest first."""
    own = view.viewer or frozenset()
    first = {thing: entry for who in own for thing, entry in view.transaction.first_filed(told_to(who)).items()}
    newest = filter(view.sees, sorted(first, key=first.__getitem__, reverse=True))
    tellings = ([told for _, told in view.tellings(thing) if told.by not in own] for thing in newest)
    return [_telling(view, each[-1]) for each in islice(filter(None, tellings), most)]


def _telling(view: ViewerFilter, told: SecretTold) -> Item:
    teller, state = view.name(told.by) or "A facilitator", view.state(told.thing)
    if isinstance(state, Note):
        return _arrival(told.thing, f"{teller} has sent you a {'letter' if state.by == told.by else 'note'}.")
    return _arrival(told.thing, f"{teller} has told you of “{view.name(told.thing)}”.")


def outstanding(view: ViewerFilter) -> list[Item]:
    """List a player's disputed battles, what their winners have still to choose, and the Liens overdue from them."""
    transaction, own, items = view.transaction, view.viewer or frozenset(), []
    for s in transaction.many(view.refs(transaction.loose_ends())):
        if isinstance(s, Scenario) and not own.isdisjoint(s.participants):
            items += [_dispute(view, s)] if s.outcome and s.outcome.objections else []
            choices = ((view.name(winner), words) for winner, _, words in open_choices(view, s) if winner in own)
            items += [Item(s.id, f"{winner} won “{view.name(s.id)}”, and may {words}.") for winner, words in choices]
    overdue = (lien for lien in things.liens_borne(view, in_id_order(own)) if is_overdue(lien, transaction.game))
    return items + [Item(lien.id, f"“{lien.name}” is overdue: it fell {due_terms(lien)}.") for lien in overdue]


def domain(view: ViewerFilter, who: str) -> list[str]:
    """List the worlds that someone rules, then the factions that they lead."""
    worlds = [world.id for world in view.ledger.naming(World, who) if world.ruler == who]
    return worlds + [faction.id for faction in view.ledger.naming(Character, who) if faction.leader == who]
