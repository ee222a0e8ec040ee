"""An evening with one of everything that a page can show, and an address for each kind of page."""

# Hebrew round a Latin name.
MOTTO = "שלום לך Ines מלכת החול"
_SHARED = (
    *("/", "/briefing", "/calendar", "/recap", "/log", "/reports", "/search?search=toll", "/sessions/P1"),
    *(f"/ledger?kind={kind}" for kind in ("characters", "assets", "liens", "wars", "notes")),
    *("/characters/C2", "/characters/C5", "/assets/A2", "/worlds/W1", "/why/C2", "/dispatches/D1"),
    *(f"/liens/L{number}" for number in (1, 2, 3)),
    *(f"/scenarios{rest}" for rest in ("", "/S1", "/S2", "/S3", "/S4", "/S2/replay", "/new", "/new?against=C3")),
    *("/forms/note_add?kind=letter", "/forms/tell?of=A2", "/forms/asset_transfer?of=A2", "/forms/lien_discharge?of=L2"),
)
_FACILITATORS = ("/scenes/new", "/impact/S1", "/import", "/links", "/forms/lien_add?kind=war", "/forms/fight")


def pages_of(player):
    return _SHARED if player else (*_SHARED, *_FACILITATORS)


def play_an_evening(c):
    """S1 is amended. Oru is offered terms in S2, is asked for a go-ahead in the secret S3, and is retrying S4."""
    c.session_start("Dusk", year=100)
    c.faction_add("The Weir", leader="Ines")
    c.world_add("Brine", distance=3, ruler="Oru")
    c.asset_add("Needle", holder="Oru", secret=True)
    c.asset_add("Home Guard", holder="Oru", points=0, about=MOTTO)
    c.asset_add("Army", holder="Ines", scales="regional", points=1)
    c.lien_add("Salt War", bearer="The Weir", owed_to="Oru", kind="war", world="Brine")
    c.lien_add("The toll", bearer="Oru", owed_to="Ines", due_year=105)
    c.lien_add("The quiet word", bearer="Oru", owed_to="Bo", parties="Kade", kind="pact", secret=True)
    c.lien_add("A loan", bearer="Bo", owed_to="Oru")
    c.fight("regional", "probe the border", by="Ines", against="Oru", rating=1, world="Brine")
    c.declare(c.open("local")["id"], "slap him", by="Ines", against="Oru", rating=1)
    c.propose("S2", MOTTO, by="Ines", take="Home Guard", lien="An apology")
    c.call("S2", by="Oru")
    c.declare(c.open("local", secret=True)["id"], "beat him", by="Ines", against="Oru", rating=2, hurt="Oru")
    c.fight("local", "glare", by="Ines", against="Oru", rating=0)
    c.retry("S4", reason="the pools were wrong")
    c.note_add("Meet me at the weir", by="Bo", to="Oru")
    c.tell("Needle", by="Oru", to="Bo")
    c.confirm("S3", c.claim("S3", "Ines", reason="a low sun")["entry"])
    c.amend("S1", text="test the border", reason="the slip said so")
    c.overturn(c.asset_add("Mirage", holder="Bo")["entry"], reason="there was none")
