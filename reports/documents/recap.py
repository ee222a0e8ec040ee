"""An evening as a story, short enough to be read aloud at the start of the next.

Weight decides what is told, and story order decides when.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reports import escapes
from reports.documents.evening import Act, Battle, Business, Evening, Matter, Outlook, Remark, Ruling
from reports.documents.retelling import ACTS, act_clauses, battle_clauses, label_of, named, ruling_sentences, sentences
from reports.english import clipped, listing, number, ordinal, split_sentences
from reports.environment import fill, template
from reports.voice import dispatch

MAX_WORDS = 300
_OUTLOOK_WORDS, _COUNT_WORDS, _QUOTE_WORDS, _REASON_WORDS = 55, 32, 45, 20
_MOST_ACTS, _MOST_CHANGES, _MOST_NOUNS = 5, 4, 4
_OWN_WORDS, _RULING, _SCENE, _BATTLE = 45, 88, 40, 20  # weights, beside those of `ACTS`
_SECRET, _IN_SECRET = "[Secret] ", "In secret, "
_SIGN_OFFS = (
    "The Directorate knows how it comes out, and will see you there.",
    "The rest is on file, and will be released as it happens.",
    "You are expected.",
    "Your next decisions have been received, with some concern.",
    "Kindly proceed as foreseen.",
    "The Directorate has read ahead, and recommends sitting down.",
)


class Recap(NamedTuple):
    heading: str
    paragraphs: list[str]


class _Passage(NamedTuple):
    """One matter in words. A `quote` follows if there is room. `noun` counts it if it is left out.

    `unsaid` counts what it leaves out even so. A battle stands `alone` in its paragraph, and may be part of a `war`.
    A `mark` goes before it all.
    """

    weight: int
    text: str
    noun: str
    quote: str = ""
    unsaid: tuple[str, ...] = ()
    alone: bool = False
    war: str = ""
    mark: str = ""


def recap(evening: Evening) -> Recap:
    session = session_words(evening.number)
    heading = f"Session {evening.number}" if evening.number else "Before the first session"
    heading += f": {clipped(evening.title, 15)}" if evening.title else ""
    heading += "" if evening.year is None else f" ({evening.year})"
    ending = [_ending(evening.outlook, evening.public_outlook, evening.number)] if evening.outlook else []
    told_in_full = enumerate(map(_Teller(evening.number).passage, evening.matters))
    passages = [_as_secret(passage) if place in evening.secrets else passage for place, passage in told_in_full]
    room = MAX_WORDS - _words(" ".join([heading, *ending]))
    told = _chosen(passages, room)
    if _left_out(passages, told):
        told = _chosen(passages, room - _COUNT_WORDS)
    paragraphs = _paragraphs([told[place] for place in sorted(told)])
    if left := _left_out(passages, told):
        counted = (place for place, each in enumerate(passages) if place not in told or each.unsaid)
        mark = _SECRET if any(place in evening.secrets for place in counted) else ""
        paragraphs.append(f"{mark}Left to the digest of {session}: {_counts(left)}.")
    return Recap(heading, [*(paragraphs or [f"Nothing happened in {session} that anyone will admit to."]), *ending])


def session_words(number: int) -> str:
    return f"session {number}" if number else "the preliminaries"


def render(told: Recap, form: str) -> list[str]:
    """Word the recap as text, markdown, discord or html, in the parts in which it is sent."""
    if form == "html":
        return [escapes.visible(template("recap.html.j2").render(title=told.heading, paragraphs=told.paragraphs))]
    if form == "text":
        return ["\n\n".join(map(fill, [told.heading, *told.paragraphs]))]
    return dispatch.sent("## " + "\n\n".join(map(escapes.markdown, [told.heading, *told.paragraphs])), form)


def weight(matter: Matter) -> int:
    """Say how much a matter counts in the story. What has no weight is never told."""
    if isinstance(matter, Ruling):
        return _RULING
    if isinstance(matter, Remark):
        return ACTS["revealed"].weight if matter.revealed else _OWN_WORDS
    heaviest = max((ACTS[act.kind].weight for act in matter.acts), default=0)
    if isinstance(matter, Business):
        return heaviest
    rating = min(max((attack.won or 0 for attack in matter.attacks), default=0), 5)
    least = ACTS["revealed"].weight if matter.revealed else _SCENE if matter.beat or matter.story else _BATTLE
    return max(heaviest, least) + 2 * rating + bool(matter.war)


class _Teller:
    """Words an evening's matters in order, and never says the same sentence twice."""

    def __init__(self, turn: int) -> None:
        self._turn = turn
        self._said = Counter[str]()
        self._weights: dict[str, int] = {}

    def passage(self, matter: Matter) -> _Passage:
        if isinstance(matter, Ruling):
            return _Passage(weight(matter), self._fresh(ruling_sentences(matter, _MOST_CHANGES)), "ruling", alone=True)
        if isinstance(matter, Remark):
            text = self._quoted(_attribution(matter), matter.text)
            return _Passage(weight(matter) if text else 0, text, "note")
        acts = sorted(matter.acts, key=lambda act: -ACTS[act.kind].weight)
        told = [act for act in acts[:_MOST_ACTS] if ACTS[act.kind].weight]
        unsaid = tuple(ACTS[act.kind].noun for act in acts[len(told) :])
        if isinstance(matter, Battle):
            return self._battle(matter, told)._replace(weight=self._weigh(matter), unsaid=unsaid)
        if not told:
            return _Passage(0, "", unsaid[0], unsaid=unsaid[1:])
        first, *rest = sentences(act_clauses(told))
        why = f" ({label_of(matter.reason, _REASON_WORDS)})" if matter.reason else ""
        after = f", in the wake of {label_of(matter.after)}" if matter.after else ""
        text = self._fresh([f"{first[:-1]}{after}{why}.", *rest])
        return _Passage(self._weigh(matter), text, ACTS[told[0].kind].noun, unsaid=unsaid)

    def _weigh(self, matter: Battle | Business) -> int:
        """Weigh a matter, no lower than any that it ends: a listener who hears of a capture hears of the release."""
        ended = (self._weights.get(act.thing, 0) for act in matter.acts if ACTS[act.kind].ends)
        heaviest = max([weight(matter), *ended])
        self._weights.update((act.thing, heaviest) for act in matter.acts if act.thing)
        return heaviest

    def _battle(self, battle: Battle, acts: Sequence[Act]) -> _Passage:
        self._turn += 1
        clauses = battle_clauses(battle, self._turn)
        first, *rest = sentences([*clauses, *act_clauses(acts, clauses[-1][0])])
        lead = _IN_SECRET * battle.secret
        lead = "An earlier fight was judged again: " if battle.again else lead
        lead = "It came out that, on an earlier evening, " if battle.revealed else lead
        text = " ".join(filter(None, [self._fresh([lead + first, *rest]), self._quoted("The best of it", battle.beat)]))
        dead = [act.who if act.kind == "dead" else act.what for act in acts if act.kind.endswith("dead")]
        by, story = battle.story[-1] if battle.story else (None, "")
        teller = f"As {by} told it" if by else "As it was told"
        teller = f"The last word on file from {by}" if by and any(who.startswith(by) for who in dead) else teller
        noun = "scene" if battle.scale == "scene" else "deal" if battle.method == "mediated" else "battle"
        return _Passage(0, text, noun, self._quoted(teller, story), alone=True, war="" if lead else battle.war)

    def _fresh(self, said: Sequence[str]) -> str:
        """Join sentences. One that has been said before says which time this is."""
        told = []
        for sentence in said:
            self._said[sentence] += 1
            times = self._said[sentence]
            told.append(sentence if times == 1 else f"{sentence[:-1]}, for the {ordinal(times)} time that evening.")
        return " ".join(told)

    def _quoted(self, lead: str, text: str) -> str:
        """Quote someone's own words, unless any sentence of them has been quoted already."""
        said = clipped(text, _QUOTE_WORDS)
        parts = split_sentences(said)
        if not parts or any(self._said[part] for part in parts):
            return ""
        self._said.update(parts)
        return f"{lead}: “{said}”" + "." * said[-1].isalnum()


def _as_secret(passage: _Passage) -> _Passage:
    """Mark a passage, unless it opens by saying as much. It stands alone, so that it can be left unread."""
    return passage._replace(alone=True, mark="" if passage.text.startswith(_IN_SECRET) else _SECRET)


def _attribution(note: Remark) -> str:
    if note.revealed:
        return "A secret came out"
    if note.to:
        return f"{note.by} wrote to {named(note.to)}" if note.by else f"A letter reached {named(note.to)}"
    of = f", of {named(note.on)}" if note.on else ""
    return f"{note.by} noted{of}" if note.by else f"The minutes add{of}"


def _chosen(passages: Sequence[_Passage], room: int) -> dict[int, _Passage]:
    """Choose the weightiest passages that fit, by their places. Of equal ones the later is chosen, since it stands."""
    wanted = [(each.weight, True, place) for place, each in enumerate(passages) if each.weight]
    wanted += [(min(each.weight, _OWN_WORDS), False, place) for place, each in enumerate(passages) if each.quote]
    told: dict[int, _Passage] = {}
    for _, is_passage, place in sorted(wanted, reverse=True):
        passage = passages[place]
        cost = _words(_opening(passage, "") + passage.text if is_passage else passage.quote)
        if cost <= room and (is_passage or place in told):
            room -= cost
            told[place] = passage._replace(quote="") if is_passage else passage
    return told


def _left_out(passages: Sequence[_Passage], told: dict[int, _Passage]) -> Counter[str]:
    left = Counter(each.noun for place, each in enumerate(passages) if place not in told)
    return left + Counter(noun for place, each in enumerate(passages) for noun in each.unsaid if place in told)


def _paragraphs(told: Sequence[_Passage]) -> list[str]:
    """Give each battle and ruling a paragraph, and one to each run of other matters."""
    paragraphs: list[str] = []
    war, joins = "", False
    for passage in told:
        text = " ".join(filter(None, [_opening(passage, war) + passage.text, passage.quote]))
        paragraphs.append(f"{paragraphs.pop()} {text}" if joins and not passage.alone else text)
        war, joins = passage.war, not passage.alone
    return paragraphs


def _opening(passage: _Passage, last_war: str) -> str:
    if not passage.war:
        return passage.mark
    return passage.mark + ("In the same war, " if passage.war == last_war else f"As part of {label_of(passage.war)}, ")


def _counts(left: Counter[str]) -> str:
    counts = left.most_common()
    if len(counts) > _MOST_NOUNS + 1:
        counts[_MOST_NOUNS:] = [("other change to the ledger", sum(count for _, count in counts[_MOST_NOUNS:]))]
    return listing([f"{number(count)} {noun if count == 1 else _plural(noun)}" for noun, count in counts])


def _plural(noun: str) -> str:
    if "change" in noun:
        return noun.replace("change", "changes")
    return f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"


def _ending(outlook: Outlook, public: Outlook | None, turn: int) -> str:
    told, room, known = [], _OUTLOOK_WORDS, set(_outlook(public or outlook))
    for sentence in dict.fromkeys(each if each in known else _SECRET + each for each in _outlook(outlook)):
        if _words(sentence) <= room:
            room -= _words(sentence)
            told.append(sentence)
    return " ".join([*told, _SIGN_OFFS[turn % len(_SIGN_OFFS)]])


def _outlook(outlook: Outlook) -> Iterator[str]:
    def titles(names: Sequence[str]) -> str:
        return named([label_of(name) for name in dict.fromkeys(names)])

    if outlook.dying:
        yield f"{named(outlook.dying)} will die unless someone intervenes."
    if outlook.unfinished:
        yield f"Still to be settled: {titles(outlook.unfinished)}."
    if outlook.disputed:
        yield f"The outcome of {titles(outlook.disputed)} is disputed."
    if outlook.wars:
        yield f"There is no end yet to {titles(outlook.wars)}."
    for debt in outlook.overdue[:2]:
        yield f"{label_of(debt.title)} is overdue from {debt.bearer}" + (
            f" to {debt.owed_to}." if debt.owed_to else "."
        )
    for prisoner, captor in outlook.prisoners[:2]:
        yield f"The evening left {prisoner} {f'in the hands of {captor}' if captor else 'a prisoner'}."
    if outlook.orders:
        next_due, more = min(outlook.orders, key=lambda order: order.year), len(outlook.orders) - 1
        behind = f", with {number(more)} more {'order' if more == 1 else 'orders'} on the way" if more else ""
        yield f"An order will reach {next_due.world} in {next_due.year}{behind}."
    if not any(outlook):
        yield "The evening left no loose ends, which should worry you."


def _words(text: str) -> int:
    return len(text.split())
