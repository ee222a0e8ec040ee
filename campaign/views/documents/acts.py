"""What an entry did, and who did it, as far as the viewer knows."""

from collections.abc import Iterator, Sequence

from campaign.ledger import events as le
from campaign.ledger.headings import naming
from campaign.ledger.things import WARS, Asset, Character, Lien, Note, World
from campaign.store.journal.entry import Entry
from campaign.store.story.order import is_all_along
from campaign.views.dispatches.deeds import events_told
from campaign.views.history.sentences import lien_terms
from campaign.views.things.captors import author
from campaign.views.visibility.known_things import SOMEONE, SOMETHING
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.effects import HARMS
from combat.events import ResolutionUpheld, ScenarioResolved, WinSettled
from combat.facts import Event
from combat.refusal import listing
from combat.scenario import Scenario
from reports.documents.evening import Act
from reports.documents.retelling import label_of, named

_COUNTED: dict[type[Event], str] = {
    le.CharacterAdded: "character",
    le.AssetAdded: "asset",
    le.WorldAdded: "charted",
    le.CharacterEdited: "edited",
    le.AssetEdited: "edited",
    le.LienEdited: "edited",
    le.ThingRenamed: "edited",
}
_STANDINGS: dict[type[Event], str] = {
    le.CharacterReleased: "released",
    le.CharacterRetired: "retired",
    le.CharacterRecalled: "recalled",
}
_PASSINGS = (le.AssetTransferred, le.LienTransferred, le.PactInherited)


def acts_of(view: ViewerFilter, entry: Entry) -> tuple[Act, ...]:
    return tuple(dict.fromkeys(_Acts(view, entry).all()))


class _Acts:
    def __init__(self, view: ViewerFilter, entry: Entry) -> None:
        self._view, self._entry, self._name = view, entry, view.name
        self._known = view.sees_whole(entry)
        self._resolved = entry.first(ScenarioResolved) if self._known else None

    def all(self) -> Iterator[Act]:
        """Tell each event. A succession and its estate are told as one, and what was so all along is no act."""
        seen = events_told(self._view, self._entry)
        if succeeded := next((e for e in seen if isinstance(e, le.CharacterSucceeded)), None):
            yield Act("succeeded", self._name(succeeded.heir), self._with_offices(succeeded.character, " as {}"))
            yield from self._inheritance(succeeded.heir)
        elif not is_all_along(self._view.transaction.story.place(self._entry.number)):
            for event in seen:
                yield from self._of(event)

    def _inheritance(self, heir: str) -> Iterator[Act]:
        """Tell what passed to an heir. An Asset is left out unless the viewer knows both whose it was and is."""
        passings = (e for e in self._view.events(self._entry) if isinstance(e, _PASSINGS))
        known = (e for e in passings if not (isinstance(e, le.AssetTransferred) and SOMEONE in (e.giver, e.holder)))
        passed = self._view.refs(e.subject or "" for e in known)
        if estate := [label_of(self._name(thing)) if thing[0] == "L" else self._name(thing) for thing in passed]:
            yield Act("inherited", self._name(heir), named(estate))

    def _of(self, e: Event) -> Iterator[Act]:
        name = self._name
        match e:
            case le.CharacterHarmed():
                kinds = [kind for kind, condition in HARMS.items() if condition == e.condition]
                by = name(e.captor) or self._author(kinds, e.character, e.character)
                victim = self._with_offices(e.character, " ({})") if e.condition == "dead" else name(e.character)
                harm = Act(f"dealt_{e.condition}", by, victim) if by else Act(e.condition, victim)
                yield harm._replace(thing=e.character)
            case le.SideRouted() if e.targets:
                by, routed = self._author(["rout"], None, e.targets[0]), listing(map(name, e.targets))
                yield Act("dealt_routed", by, routed) if by else Act("routed", routed)
            case le.CharacterHealed():
                before = self._view.transaction.before(self._entry.number).get(e.character)
                yield Act("saved" if "critical" in getattr(before, "conditions", ()) else "healed", name(e.character))
            case le.CharacterEvent() if type(e) in _STANDINGS:
                yield Act(_STANDINGS[type(e)], name(e.character), thing=e.character)
            case _ if type(e) in _COUNTED:
                yield Act(_COUNTED[type(e)], "", thing=e.subject or "")
            case le.AssetTransferred():
                yield self._transfer(e)._replace(thing=e.asset)
            case le.AssetDestroyed() | le.AssetSpent():
                asset, spent = self._view.state(e.asset), isinstance(e, le.AssetSpent)
                holder = asset.holder if isinstance(asset, Asset) and e.asset != SOMETHING else SOMEONE
                by = "" if spent else self._author(["destroy"], e.asset, holder)
                lost = Act("spent" if spent else "destroyed", name(holder), name(e.asset), thing=e.asset)
                yield Act("dealt_destroyed", by, lost.what, lost.who, e.asset) if by else lost
            case le.WorldHarmed():
                fate = f"still {e.already}" if e.already else e.condition
                by = self._author(["world", "world_fate"], None, None)
                later = self._entry.events[self._entry.events.index(e) + 1 :]
                if not any(isinstance(each, le.WorldHarmed) for each in later):  # only its last fate is news
                    yield Act("dealt_world", by, name(e.world), fate) if by else Act("world", name(e.world), other=fate)
            case le.LienCreated():
                yield self._lien_made(e)._replace(thing=e.lien)
            case le.LienDischarged() if isinstance(lien := self._view.state(e.lien), Lien):
                yield self._lien_ended(lien)._replace(thing=e.lien)
            case le.LienTransferred():
                yield Act("took_over", name(e.character), label_of(name(e.lien)), name(e.giver), e.lien)
            case le.WorldEdited():
                if e.ruler is not None:
                    yield Act("rules", name(e.ruler), name(e.world)) if e.ruler else Act("unruled", name(e.world))
                if e.condition:
                    yield Act("world", name(e.world), other=e.condition)
            case le.FactionAdded():
                yield Act("founded", name(e.leader), name(e.character)) if e.leader else Act("faction", "")
            case le.FactionEdited():
                yield from (Act("left", name(who), name(e.character)) for who in e.dropped)
                yield from (Act("joined", name(who), name(e.character)) for who in e.joined if who != e.leader)
                yield from [Act("leads", name(e.leader), name(e.character))] if e.leader else ()
            case le.SecretRevealed() if news := self._revealed(e.thing):
                yield Act("revealed", "It", news)
            case le.SecretTold():
                secret, hearers = self._view.state(e.thing), listing(map(name, e.to))
                what = label_of(secret.text if isinstance(secret, Note) else name(e.thing))
                yield Act("told", name(e.by), what, hearers) if e.by else Act("learned", hearers, what)
            case ResolutionUpheld():
                yield Act("upheld", "A ruling", label_of(name(e.scenario)))

    def _transfer(self, e: le.AssetTransferred) -> Act:
        asset, giver, holder = map(self._name, (e.asset, e.giver, e.holder))
        if e.holder == SOMEONE:
            return Act("missed", giver, asset)
        if not self._known or e.giver == SOMEONE:
            return Act("passed", asset, giver, holder)
        taken = self._is_by_force("take", e.holder)
        return Act("took", holder, asset, giver) if taken else Act("gave", giver, asset, holder)

    def _revealed(self, thing: str) -> str:
        then = self._view.transaction.today.after(self._entry.number)
        match self._view.as_known(then.get(thing), then):
            case Asset() as asset:
                return f"{self._name(asset.holder)} held {self._name(thing)}"
            case Lien() as lien:
                return f"there was a secret {lien.kind}, {label_of(self._name(thing))}, {lien_terms(self._view, lien)}"
            case Scenario():
                return f"{label_of(self._name(thing))} had taken place"
        return ""

    def _lien_made(self, e: le.LienCreated) -> Act:
        name, title = self._name, label_of(self._name(e.lien))
        bearer, other = name(e.bearer), name(e.owed_to)
        if e.kind in WARS:
            return Act("war", title, bearer, other) if other else Act("waged", bearer, title)
        if e.kind == "pact":
            return Act("pact", listing([bearer, other, *map(name, e.others)]), title)
        if e.kind == "fief":
            return Act("fief", bearer, title, other)
        if e.owed_to and self._is_by_force("lien", e.owed_to):
            return Act("imposed_heavily" if e.significant else "imposed", other, title, bearer)
        return Act("owed_heavily" if e.significant else "owed", bearer, title, other)

    def _lien_ended(self, lien: Lien) -> Act:
        name, title = self._name, label_of(self._name(lien.id))
        bearer, other = name(lien.bearer), name(lien.owed_to)
        if lien.kind in WARS:
            return Act("peace", title)
        if lien.breaker:
            wronged = listing(name(who) for who in lien.parties if who != lien.breaker)
            return Act("pact_broken" if lien.kind == "pact" else "broken", name(lien.breaker), title, wronged)
        if lien.kind == "pact":
            return Act("pact_ended", listing(map(name, lien.parties)), title)
        if lien.how == "forgiven" and other:
            return Act("forgiven", other, title, bearer)
        return Act("paid" if lien.how == "paid" else "discharged", bearer, title, other)

    def _is_by_force(self, kind: str, gainer: str) -> bool:
        """Tell whether someone won an Asset or a Lien. What was agreed or conceded is not won, even in a ruling."""
        if self._resolved is None:
            return self._known and bool(self._entry.first(WinSettled))
        request = self._resolved.request
        gainers = (e.parties(request.actor, request.counterpart)[0] for e in self._resolved.effects if e.kind == kind)
        return request.method == "mechanical" or (request.method != "mediated" and gainer in gainers)

    def _author(self, kinds: Sequence[str], target: str | None, victim: str | None) -> str:
        """Name who brought about an effect of these kinds. In a scene it is the other side, whoever that is."""
        scenario = self._view.state(self._resolved.scenario) if self._resolved else None
        if isinstance(scenario, Scenario) and (scene := scenario.scene):
            return (self._name(scene.counterpart) or scene.opponent) if victim == scene.by else self._name(scene.by)
        return self._name(author(self._view, self._entry, kinds, target, victim))

    def _with_offices(self, who: str, form: str) -> str:
        """Name someone with what they ruled and led just before the entry."""
        transaction = self._view.transaction
        held = [thing for kind in "WC" for thing in self._view.refs(transaction.filed(naming(kind, who)))]
        things = transaction.before(self._entry.number).many(held)
        ruled = [self._name(each.id) for each in things if isinstance(each, World) and each.ruler == who]
        led = [self._name(each.id) for each in things if isinstance(each, Character) and each.leader == who]
        offices = [f"{office} of {listing(names)}" for office, names in (("ruler", ruled), ("leader", led)) if names]
        return self._name(who) + (form.format(" and ".join(offices)) if offices else "")
