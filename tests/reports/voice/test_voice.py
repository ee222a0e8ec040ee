"""The Directorate does not repeat itself, invents nothing, and keeps its words."""

import hashlib
import random
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from reports import english
from reports.voice import choice, forecast, memory
from reports.voice.advisory import SceneFacts
from reports.voice.choice import EDITION, Choice, shipped
from reports.voice.dispatch import render
from reports.voice.slots import RUNGS, SCALES, SLOTS
from reports.voice.wording import word
from tests.reports.voice import facts

FROZEN = Path(__file__).parents[2] / "data" / "voice"
WORDINGS = [(slot, wording) for slot, wordings in shipped(EDITION).items() for wording in wordings]

# Words that make a claim → the slots whose facts bear it out.
CLAIMS = {
    r"die[sd]?|dead(?! heat)|deaths?|dying|kill\w*|casualt\w+|corpses?|funerals?|condolences|slain|perish\w*": (
        r"global\.(interference|disruption|bombardment|collapse)"
    ),
    r"wound\w*|maim\w*|injur\w+|blood\w*|bleed\w*|scars?|prisoners?|captur\w+|destroy\w*": r"(?!)",
    r"ships?|fleets?|fighters|pilots|squadrons|craft|drones|admirals?|admiralty|shuttle": r"fleet\.|\w+\.fleet",
    r"wreckage|salvage|burn": r"fleet\.(fleet_engagement|three_dim)",
    r"arm(y|ies)|troops": r"regional\.|\w+\.regional",
    r"planet|worlds?|civilians?|residents|inhabitants": (
        r"global\.|\w+\.global|opening\.(distant|near|scene)$|memory\.(bombarded|in_flight)"
    ),
    r"bombard\w*|shell": r"global\.bombardment|memory\.bombarded",
    r"liens?": r"memory\.(debts|broken_lien)",
}
VICTORY = r"\{(by|target)\} will (beat|defeat|prevail|overcome|overpower|lose)|the (winner|loser)|has succeeded"
NO_WINNER = [f"{RUNGS[scale, facts.LADDERS[scale][0]]}." for scale in SCALES] + [
    "stalemate.",
    "scene.level",
    "mediated.",
]


def unfounded(slot, wording):
    claims = [words for words, slots in CLAIMS.items() if not re.match(slots, slot)]
    if slot.endswith(".drawn") or slot.startswith(tuple(NO_WINNER)):
        claims.append(VICTORY)
    return [found[0] for words in claims for found in re.finditer(rf"(?<!\w)({words})\b", wording, re.IGNORECASE)]


def said(dispatch):
    wording = word(dispatch)
    return " ".join(filter(None, [*wording.paragraphs, wording.memory, wording.closing]))


def test_every_slot_has_its_wordings_and_no_sentence_serves_twice():
    assert set(shipped(EDITION)) == set(shipped(0)) == set(SLOTS)
    assert [slot for slot in SLOTS if len(shipped(EDITION)[slot]) < (4 if slot.startswith("memory.") else 6)] == []
    uses = Counter(sentence for _, wording in WORDINGS for sentence in facts.sentences(wording))
    assert [sentence for sentence, count in uses.items() if count > 1] == []


def test_no_wording_claims_what_its_facts_do_not_hold():
    assert [(slot, wording) for slot, wording in WORDINGS if unfounded(slot, wording)] == []


@pytest.mark.parametrize(
    ("slot", "wording"),
    [
        ("local.death.forecast", "{target} will die."),
        ("global.discovery.forecast", "Few civilians will be killed."),
        ("regional.testing.closing", "The ships will be late."),
        ("fleet.scout_engagements.closing", "Salvage is free."),
        ("opening.nowhere", "Your order will reach {world}."),
        ("local.narrative_violence.forecast", "{by} will beat {target}."),
    ],
)
def test_the_check_of_claims_catches_an_invention(slot, wording):
    assert unfounded(slot, wording)


@pytest.mark.parametrize("between", [0, 1, 2, 5, None])
def test_thirty_dispatches_of_one_rung_do_not_repeat_themselves(between):
    dice = random.Random(between or 0)
    for rung in [(scale, rating) for scale in SCALES for rating in range(6)]:
        played = []
        for _ in range(45):
            played.append(facts.varied(dice, rung))
            played += [facts.varied(dice) for _ in range(dice.randrange(4) if between is None else between)]
        assert_varied([d for d in facts.issued(played) if forecast.series(d) == "{} {}".format(*rung)])


def test_nor_do_those_of_any_other_method_or_kind():
    played = facts.campaign(3000)
    for series in ("mediated", "ruling", "stalemate", "recorded", "scene", "upholding", "correction"):
        assert_varied(
            [
                d._replace(deeds=(), cites=()) if d.kind != "resolution" else d
                for d in played
                if forecast.series(d) == series
            ]
        )


def assert_varied(dispatches):
    heard = [set(facts.sentences(said(dispatch))) - {"X will be hurt."} for dispatch in dispatches]
    assert len(heard) >= 30
    assert [one & other for one, other in pairwise(heard) if one & other] == []
    for start in range(len(heard) - 29):
        assert Counter(sentence for each in heard[start : start + 30] for sentence in each).most_common(1)[0][1] <= 8


def test_neighbours_of_different_rungs_open_differently():
    battles = [d._replace(world="Kessary", distance=41) for d in facts.campaign(600)]
    openings = [word(d).paragraphs[0].partition(". ")[0] if d.method == "mechanical" else None for d in battles]
    assert [one for one, other in pairwise(openings) if one and one == other] == []
    assert len(set(openings) - {None}) == 12


def test_a_dispatch_that_stores_no_choice_keeps_the_words_of_the_first_release():
    assert [said(case) for case in facts.released_cases()] == (FROZEN / "format-1.txt").read_text("utf-8").splitlines()


def edition_1():
    cases = [*facts.released_cases(), *facts.later_cases()]
    choices = [Choice(1, turn, turn * 7 + extra) for turn in range(40) for extra in range(3)]
    texts = [[said(case._replace(choice=choice)) for choice in choices] for case in cases]
    return [f"{hashlib.sha256(' '.join(each).encode()).hexdigest()[:12]} {each[0]}" for each in texts]


def test_a_stored_choice_keeps_its_words_when_a_release_adds_phrases(monkeypatch):
    files = choice._file
    monkeypatch.setattr(choice, "_file", lambda n: dict.fromkeys(SLOTS, ("New.",)) if n == EDITION + 1 else files(n))
    shipped.cache_clear()
    try:
        newer = [said(facts.battle("fleet", 2)._replace(choice=Choice(EDITION + 1, turn))) for turn in range(20)]
        assert any("New." in text for text in newer)
        assert edition_1() == (FROZEN / "edition-1.txt").read_text("utf-8").splitlines()
    finally:
        shipped.cache_clear()


def test_format_1_is_corrected_where_it_was_wrong():
    def scene(score):
        played = SceneFacts("Kade", "a guard", "benign", score, 1, False, (), "none")
        return word(facts.BLANK._replace(method="scene", scene=played))

    assert scene(0).closing != scene(2).closing
    assert "prevail" not in said(facts.battle("local", 0, rung=None))
    assert "Oru Tal will side with Bo." in said(facts.battle("local", 0, other_targets=("Oru Tal",)))


def test_a_recorded_defeat_is_the_declarers():
    lost = facts.BLANK._replace(method="recorded", scale="local", result="lost", actor="Bo", counterpart="Kade")
    assert "Kade will attack Bo, and lose." in said(lost)
    assert "Bo and Kade will fight to a draw." in said(lost._replace(result="won", rating=0))


@pytest.mark.parametrize("form", ["text", "markdown", "html", "discord"])
def test_a_memory_cites_its_source_and_changes_no_other_word(form):
    plain = facts.battle("local", 1)
    remembering = word(plain._replace(memory=memory.Memory("war", "S2", ("the War", "Kade", "Bo"), (5, 2, 3))))
    assert (
        remembering.memory == "This is the fifth battle of the War, which now stands at three to two for Bo. (See S2.)"
    )
    assert remembering._replace(memory="") == word(plain)
    assert "the fifth battle" in render(remembering.plain(), form)[0]


def test_ordinals():
    counts = (2, 4, 12, 20, 21, 58, 101, 112, 1003)
    assert (
        " ".join(map(english.ordinal, counts))
        == "second fourth twelfth twentieth twenty-first fifty-eighth 101st 112th 1,003rd"
    )
