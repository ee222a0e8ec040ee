"""Who may do what, what they are offered, and what they saw."""

import inspect

import pytest

from campaign import Campaign, Refusal
from campaign.api.base import CampaignBase
from campaign.api.declarations import DECLARED
from campaign.play.policy import Grant
from tests.support import refused

METHODS = [name for name in dir(Campaign) if not name.startswith("_")]
# Stated again here, so that opening a method to players takes two edits.
READS = """
    acting batch batch_receipt close init restore rules_read rules_export status show list log why replay
    dispatch publish report_recap voice_export export
    report_digest report_chronicle report_liens report_record report_briefing reading calendar
    came_to_pass search
"""
WRITES = """
    open declare join leave claim use withhold propose accept reject rate go_ahead settle
    confirm decline narrate call pause dispute waive
    note_add note_edit note_remove asset_transfer lien_add lien_discharge tell
"""
ARGUMENTS = {"scenario": "S1", "asset": "Sabre", "scale": "local", "claim": "E1", "against": "Oru"}
ARGUMENTS |= {
    "lien": "Loan",
    "note": "E6",
    "thing": "Sabre",
    "rating": 1,
    "number": 1,
    "after": 0,
    "abilities": [1, 1],
    "opponent_abilities": [1, 1],
}
EXTRAS = {"join": {"against": "Ines"}, "rate": {"by": "Ines"}, "note_add": {"by": "Ines"}, "tell": {"by": "Ines"}}


@pytest.fixture
def slap(c):
    c.note_add("mine", by="Ines")
    c.asset_add("Sabre", holder="Ines", points=2)
    c.character_add("Stranger")
    return c.declare(c.open("local")["id"], "slap him", by="Ines", against="Oru", rating=1)


def code_of(campaign, method, **more):
    """Call a method with only what it requires, in the name of Ines."""
    required = [
        p
        for p in inspect.signature(getattr(campaign, method)).parameters.values()
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]
    positional = [ARGUMENTS.get(p.name, "Ines") for p in required if p.kind is not p.KEYWORD_ONLY]
    keywords = {p.name: ARGUMENTS.get(p.name, "Ines") for p in required if p.kind is p.KEYWORD_ONLY}
    try:
        getattr(campaign, method)(*positional, **keywords, **EXTRAS.get(method, {}), **more)
    except Refusal as refusal:
        return refusal.code
    return None


def test_the_policy_mentions_every_method_and_nothing_else():
    assert sorted(DECLARED) == ["__init__", *METHODS]


@pytest.mark.parametrize("method", METHODS)
def test_a_player_is_refused_exactly_what_is_not_granted(c, slap, method, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    granted = method in (READS + WRITES).split()
    assert granted == (DECLARED[method].who is not Grant.FACILITATOR)
    if method == "init":
        Campaign.init("Another").close()  # or the call below would leave a campaign open
    assert (code_of(c.seen_by("Ines"), method) != "not_permitted") == granted


@pytest.mark.parametrize("method", sorted(set(WRITES.split()) - {"open"}))
def test_nobody_writes_for_another_players_character(c, slap, method):
    if method in ("settle", "waive"):
        c.resolve("S1")
    c.lien_add("Loan", bearer="Oru", owed_to="Ines")
    assert code_of(c.seen_by("Stranger"), method) == "not_permitted"


# For each command that players may call: something that Ines's player may do, and no other player.
AS_INES = {
    "declare": lambda c: c.declare("S1", "trip him", by="Ines", against="Oru", rating=1),
    "join": lambda c: c.join("S2", "Ines", for_="Oru"),
    "leave": lambda c: c.leave("S1", "Ines"),
    "claim": lambda c: c.claim("S1", "Ines", "the high ground"),
    "confirm": lambda c: c.confirm("S1", c.show("S1")["claims"][0]["id"], by="Ines"),
    "decline": lambda c: c.decline("S1", c.show("S1")["claims"][0]["id"], by="Ines"),
    "use": lambda c: c.use("S1", "Flare"),
    "withhold": lambda c: c.withhold("S1", "Sabre"),
    "go_ahead": lambda c: c.go_ahead("S1", by="Ines"),
    "propose": lambda c: c.propose("S1", "he kneels", by="Ines"),
    "accept": lambda c: c.accept("S1", by="Ines"),
    "reject": lambda c: c.reject("S1", by="Ines"),
    "rate": lambda c: c.rate("S1", "Ines", 2, by="Ines"),
    "narrate": lambda c: c.narrate("S1", "a hush", by="Ines"),
    "call": lambda c: c.call("S1", by="Ines"),
    "settle": lambda c: c.settle("S3", fief=True),
    "waive": lambda c: c.waive("S3", fief=True),
    "dispute": lambda c: c.dispute("S3", reason="too little", by="Ines"),
    "note_add": lambda c: c.note_add("also mine", by="Ines"),
    "note_edit": lambda c: c.note_edit("E6", "still mine"),
    "note_remove": lambda c: c.note_remove("E6"),
    "tell": lambda c: c.tell("Pledge", to="Bo", by="Ines"),
    "asset_transfer": lambda c: c.asset_transfer("Sabre", to="Bo"),
    "lien_add": lambda c: c.lien_add("A favour", bearer="Ines", owed_to="Oru"),
    "lien_discharge": lambda c: c.lien_discharge("Pledge"),
}
NAMING_NOBODY = ("open", "pause")
FOR_PLAYERS = [name for name, declared in DECLARED.items() if declared.past and declared.who is not Grant.FACILITATOR]


@pytest.mark.parametrize("method", sorted(set(FOR_PLAYERS).difference(NAMING_NOBODY)))
def test_an_opponent_in_the_same_fight_is_refused_what_a_characters_own_player_may_do(c, slap, method):
    c.asset_add("Flare", holder="Ines", points=1, single_use=True)
    c.asset_add("Siege Train", holder="Ines", points=5, scales="global")
    c.lien_add("Pledge", bearer="Oru", owed_to="Ines", secret=True)
    c.claim("S1", "Oru", "a long reach")
    c.propose("S1", "both walk away", by="Oru")
    c.declare(c.open("local")["id"], "rob him", by="Oru", against="Bo", rating=1)
    c.fight("global", "conquer", by="Ines", against="Oru", rating=4)
    with pytest.raises(Refusal) as caught:
        AS_INES[method](c.seen_by("Oru"))
    assert caught.value.code == "not_permitted"
    assert AS_INES[method](c.seen_by("Ines"))["entry"]


def test_each_viewer_is_offered_only_what_they_can_do(c, slap):
    def offered(campaign):
        shown = campaign.show("S1")
        return {each["action"] for each in shown["actions"]}, [step["command"] for step in shown["next"]]

    propose = 'myriad propose S1 "TERMS" --by WHO'
    assert offered(c)[1] == ["myriad resolve S1", propose]
    assert offered(c.seen_by("Oru"))[1] == ["myriad go-ahead S1 --by Oru", propose]
    assert offered(c.seen_by("Oru"))[0] <= set(WRITES.split()) - {"leave", "join"}
    assert offered(c.seen_by("Stranger")) == ({"declare", "join"}, [])
    assert offered(c.seen_by()) == (set(), [])


def test_a_command_is_refused_only_for_a_change_that_bears_on_it(c, slap):
    stale = c.acting(seen=slap["version"])
    c.advantage("S1", "Ines", "the high ground")
    stale.narrate("S1", "a hush")
    stale.rate("S1", "Ines", 1, by="Oru")
    with refused(c, "changed since you looked"):
        stale.resolve("S1")
    c.declare("S1", "run him through", by="Ines", against="Oru", rating=5)
    with refused(c, "win conditions of S1 have changed"):
        stale.join("S1", "Stranger", for_="Ines")
    assert code_of(stale, "rate") == "stale"


def test_an_outcome_that_was_replaced_is_not_disputed_or_overturned_unseen(c, slap, myriad):
    seen = c.resolve("S1")["version"]
    c.undo()
    now = c.resolve("S1", stalemate=True)["version"]
    for words in ("dispute S1 --reason unfair", "overturn S1 --reason unfair"):
        assert "changed since you looked" in myriad(f"{words} --seen {seen}", 1).err
    myriad(f"dispute S1 --reason unfair --seen {now}")


@pytest.mark.parametrize(
    "words", ["character add Dan", "open local", "undo", "move S1 --session 0", "overturn E6 --reason unfair"]
)
def test_a_version_that_nothing_would_check_is_refused(c, slap, myriad, words):
    assert "--seen gives the version of a scenario" in myriad(f"{words} --seen {slap['version']}", 1).err
    myriad(words)


def test_a_batchs_version_is_for_those_of_its_commands_that_have_a_scenario(c, slap):
    with c.acting(seen=slap["version"]).batch() as batch:
        batch.character_add("Dan")
        batch.join("S1", "Dan", for_="Ines")
    with refused(c, "this command checks none"), c.batch():
        c.acting(seen=slap["version"]).character_add("Eve")


def test_a_public_method_must_say_who_may_call_it():
    with pytest.raises(TypeError, match="peek"):
        type("Extended", (CampaignBase,), {"peek": lambda self: "everything", "__module__": CampaignBase.__module__})


RESERVED = [
    (declared.name, p.name)
    for declared in DECLARED.values()
    for p in declared.parameters.values()
    if p.param and p.param.facilitators_only
]


@pytest.mark.parametrize(("method", "parameter"), RESERVED)
def test_a_facilitators_own_parameter_is_refused_to_a_player_even_if_it_is_empty(c, slap, method, parameter):
    c.lien_add("Loan", bearer="Oru", owed_to="Ines")
    assert code_of(c.seen_by("Ines"), method, **{parameter: ""}) == "not_permitted"
    assert code_of(c.seen_by("Ines"), method, **{parameter: None}) is None
