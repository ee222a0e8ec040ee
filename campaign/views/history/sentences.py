"""Each event as a plain sentence."""

from campaign.ledger import events as le
from campaign.ledger.things import WARS, Lien
from campaign.store.journal.entry import EstateRestated
from campaign.views.visibility.known_things import SOMEONE
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import events as ce
from combat import scenes
from combat.facts import Event, references
from combat.refusal import a, listing

_HARMED = {"hurt": "is hurt", "maimed": "is maimed", "critical": "is dying", "captured": "is captured", "dead": "dies"}


_CHOICES = {
    "fief": "a Fief",
    "world_fate": "the choice of the world's fate",
    "end_war": "the end of the war",
    "information": "the information that they are owed",
}
_QUOTED = 80
_ROLES = {"guarantor": "guarantees", "ruler": "rules", "leader": "leads", "party": "is bound by"}


def tell(view: ViewerFilter, event: Event) -> str | None:
    """Word an event as a sentence. None if it is only working, or if another in its entry already tells it."""
    if isinstance(event, ce.ScenarioEvent):
        return _in_scenario(view, event)
    told = _in_ledger(view, event)
    words = _words(view, event) if event.creates else []
    return f"{told} ({'; '.join(words)})" if words else told


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "”")) else f"{text}."


def asset_terms(scales: tuple[str, ...], points: int) -> str:
    return f"{points:+} at {listing(scale.title() for scale in scales) or 'every scale'}"


def lien_terms(view: ViewerFilter, lien: Lien | le.LienCreated) -> str:
    """Say whom a Lien binds. Nobody owes a pact or a war."""
    bearer, other = view.name(lien.bearer), view.name(lien.owed_to)
    if lien.kind == "pact":
        return f"between {listing(filter(None, (bearer, other, *map(view.name, lien.others))))}"
    if lien.kind in WARS:
        return f"between {bearer} and {other}" if other else f"waged by {bearer}"
    return f"borne by {bearer}" + (f", owed to {other}" if other else "")


def lien_origin(view: ViewerFilter, lien: Lien) -> str:
    return f", from {lien.source}" if view.ref(lien.source) else ""


def due_terms(lien: Lien | le.LienCreated) -> str:
    dates = [f"in {lien.due_year}"] * (lien.due_year is not None) + [f"in play session {lien.due_session}"] * bool(
        lien.due_session
    )
    return f"due {' or '.join(dates)}" if dates else ""


def _words(view: ViewerFilter, event: Event) -> list[str]:
    """Quote the start of each description and field that an event gives. The thing itself shows the whole."""
    lines = ((label, " ".join(text.split())) for label, text in view.words(event))
    return [
        f"{label} “{text[:_QUOTED]}{'…' * (len(text) > _QUOTED)}”" if text else f"{label} cleared"
        for label, text in lines
    ]


def _edit(view: ViewerFilter, event: Event) -> str:
    referring = {field for field, _, _ in references(event)}
    changes = [
        f"{field.replace('_', ' ')} {_value(view, value, field in referring)}"
        for field, value in event.fields().items()
        if field not in (event.subject_field, "about", "details")
        and value is not None
        and (value != () or field == "scales")
    ]
    told = "; ".join([*changes, *_words(view, event)])
    return f"{view.cite(event.subject or '')} is edited{told and ': '}{told}."


def _value(view: ViewerFilter, value: object, refers: bool) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(view.name, value) if refers else value) or "any"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return view.name(str(value)) if refers else str(value) or "cleared"


def _in_ledger(view: ViewerFilter, e: Event) -> str | None:
    name, cite = view.name, view.cite
    match e:
        case le.CharacterAdded():
            return f"{cite(e.character)} joins the campaign" + (f", played by {e.player}." if e.player else ".")
        case le.FactionAdded():
            others = listing(name(who) for who in e.members if who != e.leader)
            led = f", led by {name(e.leader)}" if e.leader else ""
            return f"The faction {cite(e.character)} is founded{led}{others and ', with '}{others}."
        case le.CharacterHarmed():
            return f"{name(e.character)} {_HARMED[e.condition]}" + (f" by {name(e.captor)}." if e.captor else ".")
        case le.CharacterHealed():
            return f"{name(e.character)} is healed."
        case le.CharacterReleased():
            return f"{name(e.character)} is released."
        case le.CharacterRetired():
            return f"{name(e.character)} retires."
        case le.CharacterRecalled():
            return f"{name(e.character)} is recalled."
        case le.CharacterSucceeded():
            return f"{name(e.heir)} succeeds {name(e.character)}."
        case EstateRestated():
            return f"After a change to the past, the succession E{e.succession} reads so:"
        case le.Inherited():
            return f"{name(e.heir)} now {_ROLES[e.role]} {cite(e.subject or '')}."
        case le.SideRouted():
            return f"Routed: {listing(map(name, e.targets)) or 'the other side'}."
        case le.AssetAdded():
            secret = "secret " if e.secret else ""
            terms = asset_terms(e.scales, e.points) + (f", for a holder tagged {e.requires}" if e.requires else "")
            return f"{name(e.holder)} gains the {secret}Asset {cite(e.asset)}, {terms}."
        case le.AssetTransferred() if e.holder == SOMEONE:
            return f"{cite(e.asset)} goes missing from {name(e.giver)}."
        case le.AssetTransferred():
            return f"{cite(e.asset)} passes{' in secret' * e.secret} from {name(e.giver)} to {name(e.holder)}."
        case le.TransferConcealed():
            return f"Where {cite(e.asset)} went is concealed."
        case le.AssetDestroyed():
            return f"{cite(e.asset)} is destroyed."
        case le.AssetSpent():
            return f"{cite(e.asset)} is spent."
        case le.LienCreated():
            marks = [e.lien, *["secret"] * e.secret, *["significant"] * e.significant, *[e.kind] * (e.kind != "debt")]
            parts = (
                lien_terms(view, e),
                due_terms(e),
                e.guarantor and f"guaranteed by {name(e.guarantor)}",
            )
            return f"The Lien “{name(e.lien)}” ({', '.join(marks)}) is entered, {', '.join(filter(None, parts))}."
        case le.LienDischarged():
            owed = getattr(view.state(e.lien), "kind", None) not in ("pact", *WARS) or not view.sees(e.lien)
            return (
                f"{cite(e.lien)} is {'discharged' if owed else 'over'}"
                + (f": {e.how}" if e.how else "")
                + (f" by {name(e.by)}." if e.by else ".")
            )
        case le.LienTransferred() if getattr(view.state(e.lien), "kind", None) in ("pact", *WARS):
            return f"{name(e.character)} is now a party to {cite(e.lien)}" + (
                f", in place of {name(e.giver)}." if e.giver else "."
            )
        case le.LienTransferred():
            return f"{cite(e.lien)} is now {'borne by' if e.side == 'bearer' else 'owed to'} {name(e.character)}."
        case le.WorldAdded():
            return f"The world {cite(e.world)} is charted, {e.distance:,} light-years out" + (
                f", under {name(e.ruler)}." if e.ruler else "."
            )
        case le.WorldHarmed():
            return f"{name(e.world)} was already {e.already}." if e.already else f"{name(e.world)} is {e.condition}."
        case le.CharacterEdited() | le.FactionEdited() | le.AssetEdited() | le.LienEdited() | le.WorldEdited():
            return _edit(view, e)
        case le.ThingRenamed():
            previous = e.previous and view.was_called(e.thing, e.previous)
            return f"{f'{e.previous} ({e.thing})' if previous else e.thing} is renamed “{e.name}”."
        case le.NoteWritten():
            text = e.text if view.viewer is None else getattr(view.transaction.get(e.note), "text", "")
            by, on = f" by {name(e.by)}" if e.by else "", f" on {listing(map(name, e.on))}" if e.on else ""
            return f"A {'secret ' * getattr(view.state(e.note), 'secret', False)}note{by}{on}: “{text}”"
        case le.NoteEdited():
            return f"The note {e.note} is edited" + (f": “{e.text}”" if view.viewer is None else ".")
        case le.NoteRemoved():
            return f"The note {e.note} is removed."
        case le.SecretTold():
            secret, told = cite(e.thing), listing(map(name, e.to))
            return f"{name(e.by)} tells {told} of {secret}." if e.by else f"Word of {secret} reaches {told}."
        case le.SecretRevealed():
            return f"{_subject(view, e.thing)} is revealed."
        case le.SecretConcealed():
            return f"{_subject(view, e.thing)} is concealed."
        case le.CampaignFounded():
            return f"The campaign “{e.title}” begins."
        case le.RulebookAdopted():
            return f"The {e.rulebook.name} rulebook is adopted."
        case le.VoiceAdopted():
            return f"The Directorate is given {'new phrases' if e.phrases else 'its shipped phrases again'}."
        case le.SessionStarted():
            title, year = f", “{e.title}”," if e.title else "", f" in {e.year}" if e.year is not None else ""
            return f"Play session {e.number}{title} starts{year}."
        case le.SessionEdited():
            changes = (
                f"{field} {value or 'cleared' if field == 'title' else value}"
                for field, value in e.fields().items()
                if field != "number" and value is not None
            )
            return f"Play session {e.number} is edited: {'; '.join(changes)}."
    return None


def _in_scenario(view: ViewerFilter, e: ce.ScenarioEvent) -> str | None:
    name, s = view.name, e.scenario
    match e:
        case ce.ScenarioResolved():
            return _resolution(view, e)
        case ce.ScenarioOpened():
            kind = "a scene" if e.scale == "scene" else f"{a(e.scale)} scenario"
            kind += ", in secret," if e.secret and e.world else ", in secret" if e.secret else ""
            title, world = f", “{name(s)}”" if e.title else "", f" at {name(e.world)}" if e.world else ""
            return f"{s} opens: {kind}{world}{title}" + (f", under {name(e.under)}." if view.ref(e.under) else ".")
        case ce.WinConditionDeclared():
            rating = "off the list" if e.rating is None else f"rating {e.rating}"
            effects = f"; {_effects(view, e)}" if e.effects else ""
            targets = listing(map(name, e.targets))
            return f"{name(e.by)} declares “{e.text}” against {targets} in {s} ({rating}{effects})."
        case ce.WinConditionAmended():
            sides = f"{listing(map(name, e.pursuers))} against {listing(map(name, (*e.targets, *e.defenders)))}"
            effects = f" ({_effects(view, e)})" if e.effects else ""
            return f"The win condition in {s} is amended: “{e.text}”, {sides}{effects}."
        case ce.ScenarioEdited():
            return _edit(view, e)
        case ce.PoolJoined():
            return f"{name(e.character)} joins {e.side} {name(e.declarer)} in {s}."
        case ce.AdvantageChanged():
            return f"{name(e.character)} has {e.points:+} in {s}: {sentence(e.reason)}"
        case ce.TermsProposed():
            effects = f" ({_effects(view, e)})" if e.effects else ""
            return f"{name(e.by)} proposes “{e.terms}” in {s}{effects}."
        case ce.TermsAccepted() | ce.TermsRejected():
            return f"{name(e.by)} {'accepts' if isinstance(e, ce.TermsAccepted) else 'rejects'} the terms in {s}."
        case ce.AssetUsed() | ce.AssetWithheld():
            return f"{name(e.by)} {'uses' if isinstance(e, ce.AssetUsed) else 'withholds'} {name(e.asset)} in {s}."
        case ce.ScenarioLeft():
            return f"{name(e.character)} leaves {s}."
        case ce.AdvantageClaimed():
            return f"{name(e.character)} claims {e.points:+} in {s}: {sentence(e.reason)}"
        case ce.ClaimAnswered():
            who = name(e.by) or "The facilitator"
            return f"{who} {'confirms' if e.confirmed else 'declines'} the claim E{e.claim}."
        case ce.RatingSuggested():
            return f"{name(e.by)} suggests rating {e.rating} for {_declared(view, e.declaration)} in {s}."
        case ce.RatingSet():
            return f"The facilitator sets rating {e.rating} for {_declared(view, e.declaration)} in {s}."
        case ce.WinConditionForbidden():
            return f"The facilitator rules {_declared(view, e.declaration)} impossible in {s}."
        case ce.GoAheadGiven():
            return f"{name(e.by)} gives the go-ahead to count advantages in {s}."
        case ce.StoryTold():
            return f"{name(e.by) or 'The facilitator'} narrates in {s}: “{e.text}”"
        case ce.SceneSet():
            opponent = name(e.scene.counterpart) or e.scene.opponent
            scores = f"{scenes.total(e.lines, 'player')} against {scenes.total(e.lines, 'opposition')}"
            return f"{name(e.scene.by)} faces {opponent} at {e.scene.risk} Risk, {scores}."
        case ce.BeatPlayed():
            return f"Beat in {s} ({e.kind}, {e.change:+}): {sentence(e.text)}"
        case ce.WinSettled():
            return f"{name(e.by)} settles {s}."
        case ce.ChoicesWaived():
            at_war = view.ref(getattr(view.state(s), "under", None))
            waived = listing(_CHOICES[choice] for choice in e.choices if choice != "end_war" or at_war)
            return f"{name(e.by)} waives {waived or 'a choice'} in {s}."
        case ce.ResolutionDisputed():
            return f"{s} is disputed" + (f" by {name(e.by)}." if e.by else ".")
    plain = _PLAIN.get(type(e))
    return plain.format(s) if plain else None


_PLAIN: dict[type[Event], str] = {
    ce.FacilitatorCalled: "A facilitator is called to {}.",
    ce.CallAnswered: "A facilitator answers the call in {}.",
    ce.ScenarioPaused: "{} is paused.",
    ce.ScenarioResumed: "{} resumes.",
    ce.ScenarioAbandoned: "{} is abandoned.",
    ce.ResolutionUpheld: "{} is upheld.",
    ce.ScenarioReopened: "{} is open again.",
    ce.RetrialOpened: "A retrial of {} opens.",
    ce.TalkCleared: "{} is taken up again, just before its outcome.",
    ce.RetrialAbandoned: "The retrial of {} is abandoned, and it stays as it was.",
    ce.RetrialConcluded: "The retrial of {} is over.",
}


def _subject(view: ViewerFilter, thing: str) -> str:
    return f"The note {thing}" if thing[0] == "E" else view.cite(thing)


def _effects(view: ViewerFilter, e: ce.WinConditionDeclared | ce.WinConditionAmended | ce.TermsProposed) -> str:
    between = (e.by, e.counterpart) if isinstance(e, ce.TermsProposed) else (None, None)
    return view.spell(listing(effect.words_between(*between) for effect in view.effects(e.scenario, e.effects)))


def _declared(view: ViewerFilter, entry: int) -> str:
    declared = view.transaction.entry(entry).first(ce.WinConditionDeclared)
    return f"“{declared.text}”" if declared and view.sees_entry(entry) else "a win condition"


def _resolution(view: ViewerFilter, e: ce.ScenarioResolved) -> str:
    s, request = e.scenario, e.request
    match request.method:
        case "mechanical":
            wins = (
                f"{view.name(win.by)} achieves “{win.text}” (rating {win.rating})"
                if win.rating
                else f"{view.name(win.by)} fights for “{win.text}”, with no winner (rating 0)"
                for win in e.wins
            )
            return f"{s} is resolved: {listing(wins)}."
        case "mediated":
            return f"{s} is resolved by agreement: “{request.text}”."
        case "ruling":
            return f"{s} is resolved by ruling" + (f", for {view.name(request.actor)}." if request.actor else ".")
        case "recorded":
            ending = "drawn" if request.result == "drawn" else f"won by {view.name(request.actor)}"
            return f"{s} is recorded as {ending}" + ("." if request.year is None else f", in {request.year}.")
        case "stalemate":
            return f"{s} ends in a stalemate."
    return f"{s} closes" + (" on a clever finish." if request.text else ".")
