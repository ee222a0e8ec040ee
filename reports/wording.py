"""Put a dispatch's facts into the Directorate's words. The same facts always give the same words."""

from typing import Any, NamedTuple

from reports import phrases
from reports.advisory import Advisory, Contest, Deed, LienFacts, SceneFacts

_UNITS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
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

    def plain(self) -> dict[str, Any]:
        """As JSON data."""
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
    return _resolution(facts, blank) if facts.kind == "resolution" else _review(facts, blank)


def _years(count: int) -> str:
    tens, units = divmod(count, 10)
    if count < 20:
        words = _UNITS[count]
    else:
        words = f"{count:,}" if count >= 100 else _TENS[tens] + (f"-{_UNITS[units]}" if units else "")
    return f"{words} year{'' if count == 1 else 's'}"


def _lag(facts: Advisory, trips: int = 1) -> int:
    """Whole years for light to make the trip, to the nearest."""
    return int((facts.distance or 0) * trips + 0.5)


def _dates(facts: Advisory) -> str:
    out, back = _lag(facts), _lag(facts, 2)
    logged = "Logged this year" if facts.year is None else f"Logged {facts.year}"
    if facts.kind != "resolution":
        return logged
    if not back:
        return f"{logged} · To occur forthwith"
    if facts.year is not None:
        return f"{logged} · To occur {facts.year + out} · Light will confirm {facts.year + back}"
    return f"{logged} · To occur {f'in {_years(out)}' if out else 'forthwith'} · Light will confirm in {_years(back)}"


def _notice(facts: Advisory) -> str:
    if facts.superseded:
        return f"SUPERSEDED by {facts.superseded_by or 'a correction'}. Retained for the record."
    if facts.withdrawn:
        return "WITHDRAWN. The entry behind this dispatch was undone."
    if facts.disputed:
        return "UNDER DISPUTE. It binds until it is overturned."
    return "STANDS BY RULING, although something that it rested on was struck." if facts.kept else ""


def _marks(facts: Advisory) -> list[str]:
    """How a resolution's dispatch stands to the past."""
    if facts.kind != "resolution":
        return []
    filed = (
        f"AMENDED on {facts.late}. This supersedes {facts.cites[0]}."
        if facts.cites
        else f"FILED LATE, on {facts.late}."
    )
    again, redated = (
        "JUDGED AGAIN, after its first outcome was struck.",
        "RE-DATED, since the record has been corrected.",
    )
    return [filed * bool(facts.late), again * facts.judged_again, redated * facts.redated]


def _resolution(facts: Advisory, blank: Wording) -> Wording:
    fared, closing = phrases.METHODS[facts.method]
    won = [contest for contest in facts.contests if contest.achieved]
    names = {"actor": facts.actor, "counterpart": facts.counterpart, "world": facts.world or "the world"}
    unmet = "Also sought" if won else "Sought in vain"
    quotes = [Quote(f"{'As ordered' if c.achieved else unmet} by {c.by}", c.text) for c in facts.contests]
    if facts.scene and facts.method == "scene":
        lines, quotes = _scene(facts, facts.scene)
    elif facts.method == "mechanical":
        lines = [_rung(facts, contest)[0] for contest in won]
        closing = _rung(facts, max(won, key=lambda contest: contest.rating or 0))[1]
        fared = fared if any(contest.rating for contest in won) else phrases.NO_WINNER
    elif facts.method == "mediated":
        lines = [phrases.MEDIATED_AT.get(facts.scale, phrases.MEDIATED).format(**names)]
        lines += [f"Also consenting: {', '.join(facts.others)}."] * bool(facts.others)
        told = (
            (f"The terms, from {facts.actor}", facts.text),
            ("Their grounds", facts.why),
            ("Given up", facts.giving_up),
        )
        quotes = [Quote(label, text) for label, text in told if text]
    elif facts.method == "ruling" and not facts.actor:
        lines = [phrases.STALEMATE_AT.get(facts.scale, phrases.STALEMATE).format(**names)]
        quotes = [Quote("The ruling", facts.text or "")]
    elif facts.method == "ruling":
        against = f" {facts.counterpart} will be informed." if facts.counterpart else ""
        lines = [phrases.RULING_AT.get(facts.scale, phrases.RULING).format(**names) + against]
        quotes = [Quote("The ruling", facts.text or "")]
    elif facts.method == "recorded":
        lines = [(phrases.RECORDED_DRAW if facts.result == "drawn" else phrases.RECORDED).format(**names)]
        quotes = [Quote(f"As ordered by {c.by}", c.text) for c in facts.contests]
    else:
        lines = [phrases.STALEMATE_AT.get(facts.scale, phrases.STALEMATE).format(**names)]
    consent = phrases.CONSENT.get(facts.method, phrases.NO_CONSENT)
    return blank._replace(
        paragraphs=[f"{_arrival(facts)} {fared}", " ".join([*lines, *_deeds(facts.deeds)])],
        quotes=quotes + [Quote(f"As told by {by}" if by else "As told", text) for by, text in facts.story],
        liens=[_lien(lien, consent) for lien in facts.liens],
        closing=closing,
        aside=f"Out of character: filed by {facts.author}. Reason: {facts.reason}"
        if facts.late and facts.reason
        else "",
        basis=_basis(facts, won or list(facts.contests)),
        postscripts=[
            Addendum(
                " ".join([f"{later.by} has made a further choice.", *_deeds(later.deeds)]),
                [_lien(lien, consent) for lien in later.liens],
                later.seal,
            )
            for later in facts.postscripts
        ],
    )


def _arrival(facts: Advisory) -> str:
    if facts.scene:
        return f"An incident on {facts.world} has been foreseen." if facts.world else "An incident has been foreseen."
    if facts.world and _lag(facts):
        return f"Your order will reach {facts.world} in {_years(_lag(facts))}."
    return f"Your order will reach {facts.world} within the year." if facts.world else "Your order has been logged."


def _rung(facts: Advisory, contest: Contest) -> tuple[str, str]:
    house = phrases.HOUSE_RUNG if contest.rating else phrases.HOUSE_DRAW
    line, closing = phrases.RUNGS.get((facts.scale, contest.rung), house) if contest.rung else phrases.OFF_THE_LIST
    meaning = (contest.meaning or "").removesuffix(".")
    line = line.format(by=contest.by, target=contest.target, world=facts.world or "the world", meaning=meaning)
    others = f" Also named in the order: {', '.join(contest.other_targets)}." if contest.other_targets else ""
    return line + others, closing


def _scene(facts: Advisory, scene: SceneFacts) -> tuple[list[str], list[Quote]]:
    player, opponent = scene.player, scene.opponent
    if scene.interactive:
        ending = "It will end on a stroke of wit." if facts.text else "It will end with nothing owed."
        finish = [Quote("The finish", facts.text)] if facts.text else []
        return [f"{player} will face {opponent}. {ending}"], [*(Quote("", beat) for beat in scene.beats), *finish]
    if scene.score == scene.opposition:
        line = f"{player} and {opponent} will come out level on points."
    else:
        line = f"{player} will {'overcome' if scene.score > scene.opposition else 'be overcome by'} {opponent}."
    return [line, *_deeds((Deed(scene.opponent_takes, opponent),) if scene.opponent_takes != "none" else ())], []


def _deeds(deeds: tuple[Deed, ...]) -> list[str]:
    fates = {deed.subject: deed for deed in deeds if deed.kind == "world"}  # only a world's last fate is news
    told = [deed for deed in deeds if deed.kind != "world" or fates[deed.subject] is deed]
    return [phrases.DEEDS[deed.kind].format(**deed._asdict()) for deed in told]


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
        return f"{scale}, as recorded."
    if facts.method != "mechanical":
        how = {"mediated": "by agreement", "ruling": "by ruling", "stalemate": "stalemate"}[facts.method]
        pools = "".join(f"; {c.pursuing} against {c.preventing}" for c in contests[:1])
        return f"{scale}, {how}{pools}."
    rated = {"agreed": " as agreed", "ruled": " as ruled"}
    return " ".join(
        f"{scale} {c.rating}{rated.get(c.basis, '')}, {c.rung or 'off the list'}; {c.pursuing} against {c.preventing}."
        for c in contests
    )


def _review(facts: Advisory, blank: Wording) -> Wording:
    cited = " and ".join(filter(None, [", ".join(facts.cites[:-1]), *facts.cites[-1:]]))
    if facts.kind == "upholding":
        stands = f"Advisory {cited} stands as issued." if cited else "The outcome stands."
        return blank._replace(
            paragraphs=[phrases.UPHOLDING, stands],
            closing=phrases.UPHOLDING_CLOSE,
            aside=f"Out of character: upheld by {facts.author}. Reason: {facts.reason}",
        )
    superseded = f"This supersedes {cited}. " if cited else ""
    return blank._replace(
        paragraphs=[phrases.CORRECTION, f"{superseded}What is struck below will not have been going to happen."],
        changes=[
            f"{verdict}: {f'entry {item}. On file: ' if item[0] == 'E' else ''}{text}"
            for verdict, items in (("STRUCK", facts.struck), ("STANDS BY RULING", facts.retained))
            for item, text in items
        ],
        closing=phrases.CORRECTION_CLOSE,
        aside=f"Out of character: {facts.method} by {facts.author}."
        + (f" Reason: {facts.reason}" if facts.reason else ""),
    )
