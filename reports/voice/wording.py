"""Put a dispatch's facts into the Directorate's words. The same facts always give the same words."""

from itertools import zip_longest
from typing import Any, NamedTuple

from reports.english import counted, listing
from reports.voice import forecast, memory, phrases
from reports.voice.advisory import Advisory, Contest, LienFacts
from reports.voice.choice import Speaker

KINDS = {"resolution": "ADVISORY", "upholding": "CONFIRMATION", "correction": "CORRECTION"}


class Quote(NamedTuple):
    """The players' own words."""

    label: str
    text: str


class Addendum(NamedTuple):
    text: str
    liens: list[str]
    seal: str


class Wording(NamedTuple):
    """The variables of a dispatch template. All of it is plain text."""

    id: str
    heading: str
    subject: str
    dates: str
    notice: str
    paragraphs: list[str]
    quotes: list[Quote]
    changes: list[str]
    liens: list[str]
    closing: str
    basis: str
    seal: str
    aside: str
    postscripts: list[Addendum]
    memory: str = ""

    def plain(self) -> dict[str, Any]:
        """Give the variables as JSON data."""
        nested = {"quotes": [q._asdict() for q in self.quotes], "postscripts": [p._asdict() for p in self.postscripts]}
        return self._asdict() | nested


def word(facts: Advisory) -> Wording:
    subject = f"{facts.title} ({facts.scenario})" if facts.scenario else facts.title
    blank = Wording(
        id=facts.id,
        heading=f"PRESCIENCE DIRECTORATE · {KINDS[facts.kind]} {facts.id}",
        subject=subject + (f", under {facts.war}" if facts.war else ""),
        dates=_dates(facts),
        notice=" ".join(filter(None, (phrases.RESTRICTED * facts.restricted, _notice(facts), *_marks(facts)))),
        paragraphs=[],
        quotes=[],
        changes=[],
        liens=[],
        closing="",
        basis="",
        seal=facts.seal,
        aside="",
        postscripts=[],
    )
    say = Speaker(facts.choice, forecast.series(facts))
    return _resolution(facts, blank, say) if facts.kind == "resolution" else _review(facts, blank, say)


def _dates(facts: Advisory) -> str:
    out, back = forecast.lag(facts), forecast.lag(facts, 2)
    logged = "Logged this year" if facts.year is None else f"Logged {facts.year}"
    if facts.kind != "resolution":
        return logged
    if not back:
        return f"{logged} · To occur forthwith"
    if facts.year is not None:
        return f"{logged} · To occur {facts.year + out} · Light will confirm {facts.year + back}"
    occurs = f"in {counted(out, 'year')}" if out else "forthwith"
    return f"{logged} · To occur {occurs} · Light will confirm in {counted(back, 'year')}"


def _notice(facts: Advisory) -> str:
    if facts.superseded:
        return f"SUPERSEDED by {facts.superseded_by or 'a correction'}. Retained for the record."
    if facts.withdrawn:
        return "WITHDRAWN. The entry behind this dispatch was undone."
    if facts.disputed:
        return "UNDER DISPUTE. It binds until it is overturned."
    return "STANDS BY RULING, although something that it rested on was struck." if facts.kept else ""


def _marks(facts: Advisory) -> list[str]:
    """Say how a resolution's dispatch stands to the past."""
    if facts.kind != "resolution":
        return []
    filed = f"FILED LATE, on {facts.late}."
    if facts.cites:
        filed = f"{'RETRIED' if facts.retried else 'AMENDED'} on {facts.late}. This supersedes {facts.cites[0]}."
    return [
        filed * bool(facts.late),
        "JUDGED AGAIN, after its first outcome was struck." * facts.judged_again,
        "RE-DATED, since the record has been corrected." * facts.redated,
    ]


def _resolution(facts: Advisory, blank: Wording, say: Speaker) -> Wording:
    told, consent = forecast.tell(facts, say), phrases.CONSENT.get(facts.method, phrases.NO_CONSENT)
    return blank._replace(
        paragraphs=[f"{forecast.opening(facts, say)} {told.verdict}", " ".join([*_in_part(facts), *told.lines])],
        changes=_difference(facts),
        quotes=_quotes(facts) + [Quote(f"As told by {by}" if by else "As told", text) for by, text in facts.story],
        liens=[_lien(lien, consent) for lien in facts.liens],
        memory=memory.line(facts.memory, say) if facts.memory else "",
        closing=told.closing,
        basis=_basis(facts, [contest for contest in facts.contests if contest.achieved] or list(facts.contests)),
        aside=f"Out of character: filed by {facts.author}. Reason: {facts.reason}"
        if facts.late and facts.reason
        else "",
        postscripts=[
            Addendum(
                " ".join([f"{later.by} has made a further choice.", *forecast.effects(later.deeds)]),
                [_lien(lien, consent) for lien in later.liens],
                later.seal,
            )
            for later in facts.postscripts
        ],
    )


def _in_part(facts: Advisory) -> list[str]:
    carried_out = "was carried out in part" if facts.method == "mechanical" else "could not be carried out"
    return [f"The order {carried_out}."] * facts.in_part


def _difference(facts: Advisory) -> list[str]:
    return [f"WHAT THIS CHANGES: {facts.difference}"] * bool(facts.difference)


def _quotes(facts: Advisory) -> list[Quote]:
    if facts.scene and facts.method == "scene":
        beats = zip_longest(facts.scene.played_by, facts.scene.beats, fillvalue="")
        finish = [Quote("The finish", facts.text)] if facts.text and facts.scene.interactive else []
        return [Quote(by and f"Played by {by}", text) for by, text in beats] + finish
    if facts.method == "mediated":
        told = (
            (f"The terms, from {facts.actor}", facts.text),
            ("Their grounds", facts.why),
            ("Given up", facts.giving_up),
        )
        return [Quote(label, text) for label, text in told if text]
    if facts.method == "ruling":
        return [Quote("The ruling", facts.text or "")]
    if facts.method == "recorded":
        return [Quote(f"Sought by {contest.by}", contest.text) for contest in facts.contests]
    unmet = "Also sought" if any(contest.achieved for contest in facts.contests) else "Sought in vain"
    return [Quote(f"{'As ordered' if c.achieved else unmet} by {c.by}", c.text) for c in facts.contests]


def _lien(lien: LienFacts, consent: str) -> str:
    weight = ", a significant Lien" if lien.significant else ""
    owed = f", owed to {lien.owed_to}" if lien.owed_to else ""
    return f"ENTERED AGAINST {lien.bearer.upper()}: {lien.title} ({lien.id}){weight}{owed}. {consent}"


def _basis(facts: Advisory, contests: list[Contest]) -> str:
    if scene := facts.scene:
        beats = f"; {len(scene.beats)} beat{'' if len(scene.beats) == 1 else 's'}" if scene.interactive else ""
        return f"Scene, {scene.risk} Risk; {scene.score} against {scene.opposition}{beats}."
    scale = facts.scale.title()
    if facts.method == "recorded":
        return f"{scale}{'' if facts.rating is None else f' {facts.rating}'}, as recorded."
    if facts.method != "mechanical":
        how = {"mediated": "by agreement", "ruling": "by ruling", "stalemate": "stalemate"}[facts.method]
        pools = "".join(f"; {c.pursuing} against {c.preventing}" for c in contests[:1])
        return f"{scale}, {how}{pools}."
    rated = {"agreed": " as agreed", "ruled": " as ruled"}
    return " ".join(
        f"{scale} {c.rating}{rated.get(c.basis, '')}, {c.rung or 'off the list'}; {c.pursuing} against {c.preventing}."
        for c in contests
    )


def _review(facts: Advisory, blank: Wording, say: Speaker) -> Wording:
    cited = listing(facts.cites)
    if facts.kind == "upholding":
        named = cited or facts.choice.edition
        outcome = f"Advisory {cited}" if cited else "The outcome"
        stands = say("upholding.stands", outcome=outcome) if named else "The outcome stands."
        return blank._replace(
            paragraphs=[say("upholding.opening"), stands],
            closing=say("upholding.closing"),
            aside=f"Out of character: upheld by {facts.author}. Reason: {facts.reason}",
        )
    second = [f"This supersedes {cited}."] * bool(cited) + [say("correction.struck")] * bool(facts.struck)
    changes = _difference(facts)
    for verdict, items in (("STRUCK", facts.struck), ("LOWERED", facts.lowered), ("STANDS BY RULING", facts.retained)):
        changes += [f"{verdict}: {f'entry {item}. On file: ' if item[:1] == 'E' else ''}{text}" for item, text in items]
    reason = f" Reason: {facts.reason}" if facts.reason else ""
    return blank._replace(
        paragraphs=[say("correction.opening"), *[" ".join(second)] * bool(second)],
        changes=changes,
        closing=say("correction.closing"),
        aside=f"Out of character: {facts.method} by {facts.author}.{reason}",
    )
