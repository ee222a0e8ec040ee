"""A recap says who did what to whom, and in what order."""

import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from campaign import Campaign, Refusal
from reports.documents.recap import MAX_WORDS
from reports.english import split_sentences

CAST = ("Ines", "Oru", "Bo", "Kade", "Ula", "Wen")


def recap(c, *session, **options):
    return " ".join(c.report_recap(*session, **options)["text"].split())


def in_order(text, *marks):
    return re.search(".*".join(map(re.escape, marks)), text)


def test_the_recap_tells_agreed_violence_as_violence(c):
    c.fight("local", "break his arm", by="Ines", against="Kade", agreed=True, hurt="Kade")
    assert in_order(recap(c), "Ines used force on Kade", "hurt Kade")


def test_an_asset_ends_with_its_holder_and_a_lien_with_its_end(c):
    c.asset_add("Signet", holder="Oru")
    c.asset_transfer("Signet", to="Kade")
    c.lien_add("Dock fees", bearer="Oru", owed_to="Ines")
    c.lien_discharge("Dock fees", how="forgiven")
    c.fight("local", "a swap", by="Ines", against="Kade", agreed=True, take="Signet")
    told = "Oru handed Signet to Kade", "debt “Dock fees” to Ines", "Ines let Oru off", "Kade handed Signet to Ines"
    assert in_order(recap(c), *told)


def test_a_regicide_is_told_as_one_and_the_heir_is_named(c):
    c.world_add("Brine", ruler="Oru")
    c.fight("local", "end him", by="Ines", against="Oru", result="won", kill="Oru")
    c.character_succeed("Oru", heir="Kade")
    assert in_order(recap(c), "Ines", "killed Oru (ruler of Brine).", "Kade succeeded Oru as ruler of Brine")


def test_an_inheritance_does_not_say_where_a_missing_asset_went(c):
    c.asset_add("Needle", holder="Oru", secret=True)
    c.tell("Needle", by="Oru", to="Bo")
    c.character_succeed("Oru", heir="Kade")
    bo = c.seen_by("Bo")
    assert bo.show("Needle")["status"] == "missing" and "Kade succeeded Oru." in recap(bo)
    assert "inherited" not in recap(bo) + bo.report_chronicle()["text"]


def test_an_inheritance_does_not_name_the_thief_of_what_has_since_come_out(c):
    c.asset_add("Ledger", holder="Kade")
    c.fight("local", "pick his pocket", by="Oru", against="Kade", result="won", take="Ledger", secret=True)
    c.character_succeed("Oru", heir="Ines")
    c.reveal("Ledger")
    assert "Ines succeeded Oru." in recap(c) and "inherited" not in recap(c)


def test_the_count_of_what_is_left_out_is_marked_if_it_counts_a_secret(c):
    c.session_start()
    c.asset_add("Pike", holder="Oru")
    assert "[Secret]" not in recap(c, with_secrets=True)
    c.asset_add("Needle", holder="Oru", secret=True)
    assert "[Secret] Left to the digest of session 1: two new Assets." in recap(c, with_secrets=True)


def test_an_heir_is_told_with_what_they_inherit(c):
    c.asset_add("Signet", holder="Oru")
    c.asset_add("CANARY", holder="Oru", secret=True)
    c.lien_add("Dock fees", bearer="Oru", owed_to="Ines")
    c.character_succeed("Oru", heir="Kade")
    assert "Kade succeeded Oru, and inherited Signet and “Dock fees”." in recap(c)
    assert "[Secret] Kade succeeded Oru, and inherited Signet, CANARY and “Dock fees”." in recap(c, with_secrets=True)


@pytest.mark.parametrize(
    ("result", "told"), [("won", "and won, in an outcome"), ("lost", "Oru beat Ines, in an"), ("drawn", "and got an")]
)
def test_a_struck_outcome_is_told_with_its_winner(c, result, told):
    c.fight("local", "rob him", by="Ines", against="Oru", result=result)
    c.overturn("S1", reason="he was elsewhere")
    assert in_order(recap(c), "Ines", "Oru (“rob him”)", told, "later struck from the record.")


def test_the_attacker_is_whoever_declared_whoever_wrote_the_terms(c):
    s = c.open("local")["id"]
    c.declare(s, "rob him", by="Ines", against="Oru", rating=1)
    c.propose(s, "he pays her off", by="Oru", owe="Hush money")
    c.accept(s, by="Ines")
    assert in_order(recap(c), "Ines confronted Oru", "Oru offered the terms", "debt “Hush money” to Ines")


def test_a_concession_is_not_told_as_force(c):
    c.asset_add("Signet", holder="Oru")
    c.asset_add("Sabre", holder="Ines")
    terms = {"owe": "Hush money", "yield_": "Signet", "lien": "Dock fees", "take": "Sabre"}
    c.fight("local", "rob her", by="Oru", against="Ines", result="won", **terms)
    told = recap(c)
    assert "handed Signet to Ines" in told and "took on the debt “Hush money” to Ines" in told
    assert "took Sabre from Ines" in told and "imposed the debt “Dock fees” on Ines" in told


def test_a_third_side_is_told(c):
    c.asset_add("Sabre", holder="Bo", points=9)
    s = c.open("local")["id"]
    c.declare(s, "rob him", by="Ines", against="Oru", rating=1)
    c.declare(s, "cut her down", by="Bo", against="Ines", hurt="Ines")
    c.resolve(s)
    assert in_order(recap(c), "Ines", "Oru (“rob him”)", "Bo", "Ines (“cut her down”)", "Ines failed.", "hurt Ines")


def test_a_scene_has_its_title_and_its_best_beat(c):
    opposition = {"opponent": "A sentry", "opponent_abilities": (3, 3)}
    s = c.scene_open("The Salt Pans", by="Bo", risk="dangerous", abilities=(3, 2), interactive=True, **opposition)["id"]
    c.scene_beat(s, "grant", "He makes the ridge.")
    c.scene_beat(s, "clever", "He leads them on to thin crust.", size=2)
    c.scene_close(s)
    assert in_order(recap(c), "Bo faced A sentry in “The Salt Pans”", "thin crust") and "ridge" not in recap(c)


def test_a_political_evening(c):
    c.world_add("Brine")
    c.world_edit("Brine", ruler="Kade")
    c.lien_add("The Accord", kind="pact", bearer="Ines", owed_to="Oru", parties=["Bo"])
    c.lien_discharge("The Accord", how="broken", by="Bo")
    told = (
        "Kade became ruler of Brine",
        "Ines, Oru and Bo made the pact",
        "Bo broke the pact “The Accord”, betraying Ines",
    )
    assert in_order(recap(c), *told) and "debt" not in recap(c)


def test_a_secret_battle_is_news_on_the_evening_when_it_comes_out(c):
    c.session_start()
    c.fight("local", "poison him", by="Ines", against="Oru", result="won", kill="Oru", secret=True)
    c.session_start()
    assert "Oru died." in recap(c, 1) and "Ines" not in recap(c, 1)
    c.reveal("S1")
    assert in_order(recap(c, 2), "It came out that", "Ines", "killed Oru")


def test_a_correction_is_told_on_the_evening_when_it_was_ruled(c):
    c.asset_add("Signet", holder="Oru")
    c.session_start()
    c.fight("local", "rob him", by="Ines", against="Oru", result="won", take="Signet")
    c.session_start()
    c.overturn("S1", reason="he was elsewhere")
    told = "overturned the outcome of “rob him” (“he was elsewhere”)", "Signet goes back from Ines to Oru."
    for text in (recap(c, 2), c.report_digest(2)["text"], c.report_chronicle()["text"].rpartition("Errata")[2]):
        assert in_order(" ".join(text.split()), *told) and not re.search(r"\bE\d+\b(?!:)", text)
    assert "Signet" not in recap(c, 1) and "later struck" in recap(c, 1)


def test_a_correction_that_stored_no_difference_is_still_told(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "data/format-1/campaign.myriad", tmp_path / "old.myriad")
    with Campaign(tmp_path / "old.myriad") as c:
        assert "It is no longer so that Ilse Marrow took Widow's Tithe from Tobiah Quill." in recap(c, 3)


def test_a_battle_that_was_judged_again_is_not_also_unsettled(c):
    c.session_start()
    c.fight("local", "a shove", rating=0, by="Ines", against="Oru")
    c.session_start()
    c.overturn("S1", reason="he ducked")
    c.resolve("S1")
    assert "Still to be settled" not in recap(c, 1) and "An earlier fight was judged again: Ines" in recap(c, 2)


def test_an_overturned_battle_that_is_dropped_is_no_new_attack(c):
    c.session_start()
    c.fight("local", "a shove", rating=0, by="Ines", against="Oru")
    c.session_start()
    c.overturn("S1", reason="he ducked")
    c.abandon("S1")
    assert "“a shove” ended there" in recap(c, 2) and "Ines" not in recap(c, 2)


def test_a_secret_note_is_told_once_when_it_comes_out(c):
    c.session_start()
    note = c.note_add("The Emperor is a forgery.", secret=True)["entry"]
    c.session_start()
    c.reveal(note)
    assert "forgery" not in recap(c, 1) and "A secret came out: “The Emperor is a forgery.”" in recap(c, 2)


def play_an_evening(c, chance):
    """Play at random, with few words to go round, so that the same thing happens often."""

    def fight(one, other, **effects):
        s = c.fight("local", "a bout", by=one, against=other, result="won", **effects)["id"]
        c.narrate(s, "It was quick. Nobody saw.", by=one)

    def favour(one, other):
        c.lien_discharge(c.lien_add("A favour", bearer=one, owed_to=other)["id"])

    def kill_later(one, other):
        c.asset_add("Sabre", holder=one, points=9)
        s = c.fight("local", "corner them", by=one, against=other, rating=5)["id"]
        fight(other, one)
        c.settle(s, kill=other)

    moves = {
        fight: 5,
        favour: 5,
        kill_later: 1,
        lambda one, other: fight(one, other, kill=other): 1,
        lambda one, other: fight(one, other, hurt=other, lien="Damages"): 3,
        lambda one, other: c.lien_add("The Feud", kind="war", bearer=one, owed_to=other): 1,
        lambda one, other: c.note_add("Seen at the docks.", by=one): 2,
        lambda one, other: c.overturn(chance.choice(("S1", "S2")), reason="a miscount", cascade=True): 1,
    }
    for move in chance.choices(list(moves), list(moves.values()), k=chance.randint(4, 16)):
        living = [who["name"] for who in c.list("characters")["items"] if "dead" not in who["conditions"]]
        with suppress(Refusal):
            move(*chance.sample(living[:3], 2)) if living[1:] else None


@pytest.mark.parametrize("seed", range(12))
def test_no_recap_repeats_a_sentence_or_has_the_dead_act(c, seed):
    for name in CAST[4:]:
        c.character_add(name)
    c.session_start()
    play_an_evening(c, random.Random(seed))
    told = c.report_recap(1)["text"].split("\n\n")
    sentences = [each for paragraph in told for each in split_sentences(" ".join(paragraph.split()))]
    assert len(sentences) > 3 and len(set(sentences)) == len(sentences)
    assert len(" ".join(told).split()) <= MAX_WORDS
    for who in (who for who in CAST if "dead" in c.show(who)["conditions"]):
        death = max(place for place, sentence in enumerate(sentences) if f"killed {who}" in sentence)
        assert not [each for each in sentences[death + 1 :] if re.match(rf"{who} (?!is )", each)]


def test_a_theft_is_noticed_and_a_telling_is_told_only_to_those_who_know(c):
    c.asset_add("Signet", holder="Oru")
    c.fight("local", "lift it", by="Ines", against="Oru", result="won", take="Signet", secret=True)
    c.tell("Signet", to="Bo", by="Ines")
    c.note_add("Meet me at the docks.", by="Ines", to="Bo")
    assert "Oru found Signet missing." in recap(c) and not re.search(r"Ines|Bo\b|docks", recap(c))
    assert in_order(recap(c.seen_by("Bo")), "Ines let Bo into the secret of “Signet”", "Ines wrote to Bo: “Meet me")
    assert in_order(recap(c, with_secrets=True), "In secret, Ines", "took Signet from Oru")


def test_a_secret_asset_that_is_openly_destroyed_is_not_named(c):
    c.asset_add("CANARY", holder="Oru", secret=True)
    c.fight("local", "burn it", by="Ines", against="Oru", result="won", destroy="CANARY")
    assert "destroyed an undisclosed Asset" in recap(c) and "CANARY" not in recap(c)


def paragraphs(c, **options):
    return [" ".join(each.split()) for each in c.report_recap(**options)["text"].split("\n\n")]


def test_whatever_is_secret_is_marked_in_a_copy_that_holds_it(c):
    c.asset_add("CANARY blade", holder="Oru", secret=True)
    c.lien_add("Dock fees", bearer="Oru", owed_to="Ines")
    c.lien_add("CANARY war", kind="war", bearer="Oru", owed_to="Ines", secret=True)
    c.note_add("The CANARY sings.", by="Ines", secret=True)
    c.note_add("The docks are quiet.")
    c.fight("local", "rob him", by="Ines", against="Oru", result="won", take="CANARY blade")
    c.fight("local", "a CANARY shove", by="Ines", against="Oru", rating=0, secret=True)
    c.overturn("S2", reason="he ducked")
    for _, *told, ending in (paragraphs(c, with_secrets=True), paragraphs(c.seen_by("Ines"))):
        marked = [each for each in told if each.startswith(("[Secret] ", "In secret, "))]
        assert len(marked) == 6 and marked == [each for each in told if "CANARY" in each or "one new Asset" in each]
        assert in_order(ending, "[Secret] Still to be settled: “a CANARY", "[Secret] There is no end yet to “CANARY")
    assert not re.search("CANARY|Secret", recap(c))
    c.reveal("CANARY war")
    assert not re.search(r"\[Secret\] (“CANARY war|There is no end)", recap(c, with_secrets=True))
