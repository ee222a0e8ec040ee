"""Tellings, letters, payments and briefings at the table."""

import re

import pytest

from campaign.api.table import TableReadings
from tests.web.support import entries


@pytest.fixture
def needle(table, c):
    c.session_start("Dusk")
    c.asset_add("Needle", holder="Ines", secret=True)


def redrawn(phone, path, since):
    """Fetch a page again, as its script does."""
    phone.page = phone.http.get(path, headers={"Myriad-Since": str(since)})
    return phone.text


def test_a_secret_is_told_from_its_page_and_reaches_one_other(table, c, needle):
    ben, cy, since = table.phone("Ben"), table.phone("Cy"), entries(c)
    ann = table.phone("Ann").go("/assets/A2").send("tell", to="C2")
    assert "Oru was told by Ines" in ann.text
    assert "Ines has told you of “Needle”. secret" in redrawn(ben, "/calendar", since)
    assert "Needle" not in redrawn(ben, "/calendar", entries(c)) and "Needle" in ben.go("/").text
    assert all("Needle" not in redrawn(cy, path, since) for path in ("/", "/calendar", "/briefing"))
    assert TableReadings(c.seen_by("Bo")).changes(since) == {"entries": entries(c), "things": [], "sweeping": False}
    text = table.phone().go("/assets/A2").text
    assert (
        "Who knows where it is Ines holds it, since play session 1 Oru was told by Ines, since play session 1" in text
    )


def test_a_letter_needs_a_reader_and_is_never_stored_as_a_public_note(table, c):
    ann, before = table.phone("Ann").go("/forms/note_add?kind=letter"), entries(c)
    assert "“To” is empty" in ann.send("note_add", 422, text="Meet me", by="C1").text and entries(c) == before
    note = ann.send("note_add", text="Meet me", by="C1", to="C2").page.url.path
    ben = table.phone("Ben")
    assert "Ines has sent you a letter" in ben.text and "Write back" in ben.go(note).text and "Meet me" in ben.text
    assert "Meet me" not in table.phone("Cy").go(note, 404).text


def test_a_note_on_a_secret_is_offered_only_to_those_who_know_that(table, c, needle):
    c.tell("Needle", by="Ines", to="Bo")
    note = c.note_add("It is poisoned", on="Needle", by="Ines", secret=True)["id"]
    ann = table.phone("Ann").go(f"/entries/{note}")
    assert re.findall(r'name="to" value="(\w+)"', ann.page.text) == ["C3"]
    ann.send("tell", to="C3")
    assert "It is poisoned" in table.phone("Cy").go("/assets/A2").text


@pytest.fixture
def information(table, c, needle):
    """Ines owes Oru information."""
    c.asset_add("Army", holder="Oru", scales="regional", points=9)
    c.fight("regional", "probe", by="Oru", against="Ines", rating=1)
    assert c.status()["information"]


def test_information_is_paid_with_a_letter_from_the_desk(table, c, information):
    ann = table.phone("Ann")
    ann.go(re.search(r'href="([^"]*)">Pay it with a letter', ann.page.text)[1].replace("&amp;", "&"))
    assert 'value="C2" checked' in ann.page.text and 'value="S1" selected' in ann.page.text
    ann.send("note_add", text="We are few", by="C1", to="C2", late_because="S1")
    assert c.status()["information"] == []


def test_information_is_paid_with_a_secret(table, c, information):
    table.phone("Ann").go("/assets/A2").send("tell", to="C2", late_because="S1")
    assert c.status()["information"] == []


def test_information_is_let_go_from_the_desk(table, c, information):
    table.phone("Ben").send("waive-information-S1")
    assert c.status()["information"] == []


def test_a_bearer_pays_a_debt_and_a_creditor_marks_one_paid(table, c):
    for bearer, owed_to in (("Ines", "Oru"), ("Bo", "Oru")):
        c.lien_add("A loan", bearer=bearer, owed_to=owed_to)
    assert "Pay it" not in table.phone("Cy").go("/liens/L2").text  # Bo has nothing to pay with
    table.phone("Ann").go("/forms/lien_discharge?of=L1").send("lien_discharge", pay="A1")
    table.phone("Ben").go("/forms/lien_discharge?of=L2").send("lien_discharge", how="paid")
    assert (c.show("A1")["holder"], c.show("L1")["how"], c.show("L2")["how"]) == ("C2", "paid", "paid")


def test_a_pact_is_recorded_and_broken_and_its_confirmation_says_who_learns_of_it(table, c):
    gm = table.phone().go("/forms/lien_add?kind=pact")
    gm.send("lien_add", title="The quiet word", bearer="C1", owed_to="C2", parties="C3", secret="yes")
    assert "Between Ines And Oru And Bo" in gm.text and c.show("L1")["kind"] == "pact"
    assert re.search("known to Kade", gm.send("tell", to="C4").text)
    gm.go("/forms/lien_discharge?of=L1").send("lien_discharge", how="broken", by="C3")
    assert c.show("L1")["how"] == "broken"


def test_a_preview_says_what_it_would_disclose(table, c, needle):
    gm = table.phone().go("/forms/character_succeed?of=C1").send("character_succeed", heir="C3")
    assert re.search("Nothing is stored yet.*Needle.* known to Bo", gm.text)


def test_an_asset_given_in_secret_is_missing_to_everyone_else(table, c):
    table.phone("Ann").go("/forms/asset_transfer?of=A1").send("asset_transfer", to="C2", secret="yes")
    cy = table.phone("Cy").go("/assets/A1")
    assert "missing" in cy.text and "Oru" not in cy.text
    assert "Held by Oru" in table.phone("Ben").go("/assets/A1").text


def test_a_desk_opens_with_what_waits_and_then_the_briefing(table, c, needle):
    c.lien_add("The toll", bearer="Oru", due_year=105)
    c.session_start(year=110)
    c.asset_transfer("Sabre", to="Oru")
    text = table.phone("Ben").text
    assert re.search("What waits for you “The toll” is overdue.*Your briefing .*What changed for you .*Sabre", text)
    assert "The toll" in table.phone("Ben").go("/briefing?since=1").text.split("What you learned")[0]


def test_the_facilitators_preparation_has_every_secret_and_a_player_gets_their_own(table, c, needle):
    c.note_add("The heir is false", secret=True)
    gm, ben = table.phone().go("/briefing"), table.phone("Ben").go("/briefing")
    assert re.search("Live secrets Needle.*The heir is false", gm.text)
    assert not re.search("Needle|heir", ben.text)
