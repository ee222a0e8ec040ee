"""A small campaign, played through the public API: The Salt Regency."""

import os
from pathlib import Path
from typing import TypedDict

from campaign import Campaign
from campaign.results import Suggestion
from combat.refusal import Refusal

TITLE = "The Salt Regency"
_AUTHOR = "demo"


class Demo(TypedDict):
    campaign: str
    title: str
    created: bool
    dispatch: str
    correction: str
    next: list[Suggestion]


def demo(location: str) -> Demo:
    """Play the campaign into a new file. If it is there already, only read it."""
    if "://" in location:
        raise Refusal(
            "The demo is played into a file.", "Give --campaign a path, or leave it out.", code="invalid_argument"
        )
    created = not os.path.lexists(Path(location).expanduser())
    if created:
        _create(location)
    with Campaign(location) as campaign:
        if campaign.status()["title"] != TITLE:
            raise Refusal(
                f"{location} holds another campaign, and is never overwritten.",
                "Choose a file with --campaign.",
                code="already_exists",
            )
        dispatches = {item["id"]: item for item in campaign.list("dispatches")["items"]}
        correction = next((each for each, item in dispatches.items() if item.get("kind") == "correction"), None)
        return {
            "campaign": location,
            "title": TITLE,
            "created": created,
            "dispatch": campaign.dispatch("D5" if "D5" in dispatches else "S1")["text"] if dispatches else "",
            "correction": campaign.dispatch(correction)["text"] if correction else "",
            "next": [
                {"command": "show S9", "why": "an open fight, with its arithmetic"},
                {"command": "why L4", "why": "how a world became a Fief"},
                {"command": "report digest 2", "why": "an evening with a battle that was amended later"},
                {"command": "calendar", "why": "what is still on its way"},
                {"command": "log --all", "why": "the whole story, an overturn included"},
            ],
        }


def _create(location: str) -> None:
    campaign = Campaign.init(TITLE, location, author=_AUTHOR)
    try:
        with campaign:
            play(campaign)
    except BaseException:  # half a demo would be taken for a whole one next time
        Path(location).expanduser().unlink()
        raise


def play(c: Campaign) -> None:
    _cast(c)
    _the_war(c)
    _the_reckoning(c)
    _the_succession(c)
    _the_intrigue(c)


def _cast(c: Campaign) -> None:
    c.session_start("The Empty Chair", year=4112)
    c.character_add("Ilse Marrow", tags=["Auxiliary", "House Marrow"])
    c.character_add("Tobiah Quill", tags="House Quill")
    c.character_add("Senna Okoro", tags="Salt Guild")
    c.character_add("Vesk Adair", tags="Archivist")
    c.world_add("Halcyon Deep", distance=37)
    c.world_add("Brine", distance=12)
    c.asset_add("Close Quarters Chaos", holder="Ilse", scales="local", points=1, requires="Auxiliary")
    c.asset_add("Late Remittance", holder="Ilse", scales="fleet", points=2)
    c.asset_add("Ninth Levy", holder="Ilse", scales="regional", points=3)
    c.asset_add("Siege Lanterns", holder="Ilse", scales="global", points=4)
    c.asset_add("Widow's Tithe", holder="Tobiah", scales="fleet", points=2, tags="capital")
    c.asset_add("Canal Militia", holder="Tobiah", scales="regional", points=1)
    c.asset_add("Salt Barges", holder="Senna", scales="fleet", points=1)
    c.asset_add("Regent's Seal", holder="Vesk", tags="unsecured")
    c.asset_add("Glass Needle", holder="Senna", scales="local", points=2, secret=True)


def _the_war(c: Campaign) -> None:
    c.open("local", "Incident at the Dry Dock")
    c.declare("S1", "seize the flagship's command keys", by="Ilse", against="Tobiah", take="Widow's Tithe")
    c.advantage("S1", "Ilse", "the dock lights fail")
    c.resolve("S1")
    c.narrate("S1", "I had the keys before he had found his spectacles.", by="Ilse")

    c.open("local", "A Word in the Archive")
    c.declare("S2", "relieve him of the Seal", by="Senna", against="Vesk", take="Regent's Seal")
    c.propose("S2", "he hands it over", by="Senna", take="Regent's Seal")
    c.propose(
        "S2",
        "she borrows the Seal, and owes the Archive a favour",
        by="Vesk",
        why="a theft would need a report",
        yield_="Regent's Seal",
        lien="A favour to the Archive",
    )
    c.accept("S2", by="Senna")

    c.session_start("Salt and Iron", year=4115)
    war, halcyon = "War of the Empty Chair", "Halcyon Deep"
    c.lien_add(war, kind="war", bearer="Tobiah", owed_to="Ilse", world=halcyon)

    def attack(title: str, scale: str, aim: str, rating: int, target: str, world: str) -> None:
        c.fight(scale, aim, title=title, rating=rating, by="Ilse", against=target, world=world, under=war)

    attack("The Canal Forts", "regional", "test the canal forts", 2, "Tobiah", "Brine")
    attack("The Brine Convoy", "fleet", "scatter the salt convoy", 2, "Senna", "Brine")
    attack("The Lanterns over Halcyon", "global", "put out every light on the planet", 4, "Tobiah", halcyon)
    c.settle("S5", fief=True)
    attack("The Second Convoy", "fleet", "burn the escorts", 3, "Senna", "Brine")


def _the_reckoning(c: Campaign) -> None:
    c.session_start("Errata", year=4118)
    c.dispute("S1", reason="the dock had emergency lights", by="Tobiah")
    c.overturn("S1", reason="the dock had emergency lights, so there was no surprise", keep="S4", lower="S6")
    c.adjudicate("S1", for_="Tobiah", reason="he keeps his keys", lien="An apology, in writing")

    c.scene_open(
        "The Stacks by Night", by="Vesk", opponent="A Guild enforcer", risk="benign",
        abilities=(1, 2), skills=[2], opponent_abilities=(3, 2), hinderers=1,
    )  # fmt: skip
    c.scene_open(
        "Across the Salt Pans", by="Senna", opponent="Marrow outriders", risk="dangerous",
        abilities=(3, 2), opponent_abilities=(3, 3), interactive=True, world="Brine",
    )  # fmt: skip
    c.scene_beat("S8", "grant", "She makes the ridge ahead of them.")
    c.scene_beat("S8", "clever", "She leads them on to crust that bears one rider and not six.", size=2)
    c.scene_close("S8")

    c.amend("S3", rating=1, reason="the slip said 1: the forts were only tested")
    c.open("local", "The Regent's Antechamber")
    c.declare("S9", "arrest her for the dry dock", by=["Tobiah", "Senna"], against="Ilse", capture="Ilse")
    c.advantage("S9", "Tobiah", "a warrant under the Regent's Seal")
    c.use("S9", "Glass Needle")
    c.acting(session=1, reason="the slip was found in a coat").fight(
        "local",
        "settle who sits nearest the chair",
        title="A Matter of Precedence",
        rating=1,
        by="Ilse",
        against="Vesk",
    )


def _the_succession(c: Campaign) -> None:
    c.character_add("Corvin Marrow", about="Regent for forty years, and visibly tired of it.", fields={"Age": "203"})
    c.faction_add("House Marrow", leader="Corvin", members="Ilse", about="Salt, and the ships that carry it.")
    c.world_edit("Brine", ruler="House Marrow")
    c.lien_add(
        "The Guild's advance", bearer="Corvin", owed_to="Senna", due_year=4120, guarantor="Vesk",
        about="Nine convoys of salt, or the pans themselves.",
    )  # fmt: skip
    c.character_kill("Corvin")
    c.character_succeed("Corvin", heir="Ilse")
    c.note_add("The Regent died at his desk, halfway through a signature.", on="Corvin")
    c.note_add("She has not yet been told the size of the advance.", on=["Ilse", "The Guild's advance"], secret=True)
    c.note_add("The Archive wants its Seal back.", on="Regent's Seal", by="Vesk")


def _the_intrigue(c: Campaign) -> None:
    c.tell("Glass Needle", to="Vesk", by="Senna")
    c.lien_add("The Tallow Compact", kind="pact", bearer="Tobiah", owed_to="Senna", parties="Vesk", secret=True)
    c.asset_add("Tithe Ledger", holder="Ilse", tags="unsecured", about="Who paid the Regent, and for what.")
    c.fight("local", "lift the ledger", by="Vesk", against="Ilse", result="won", take="Tithe Ledger", secret=True)
