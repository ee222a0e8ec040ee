"""What a form's menus and picks offer. Each source is given the visit, and the thing that the form is about."""

from collections.abc import Iterable, Sequence

from campaign.web.forms.fields import Options, Source
from campaign.web.server.addresses import title_of
from campaign.web.server.visit import Thing, Visit
from campaign.web.server.wording import told_apart
from combat.effects import ON_ASSETS


def words(choices: Iterable[str]) -> Source:
    options = [(word, word.capitalize()) for word in choices]
    return lambda visit, thing: options


def labelled(visit: Visit, things: Iterable[str]) -> Options:
    return told_apart((each, visit.title(each) + " (secret)" * visit.secret(each)) for each in things)


def cast(visit: Visit, thing: Thing) -> Options:
    """List every character and faction. The dead come last, and are offered since a late entry may concern them."""
    return visit.options(sorted(visit.seat["cast"], key=lambda who: (visit.dead(who), visit.by_name(who))))


def people(visit: Visit, thing: Thing) -> Options:
    return [(who, name) for who, name in cast(visit, thing) if not visit.is_a_faction(str(who))]


def others(visit: Visit, thing: Thing) -> Options:
    return [(who, name) for who, name in cast(visit, thing) if who not in (thing.get("id"), thing.get("holder"))]


def receivers(visit: Visit, thing: Thing) -> Options:
    """List who could be given a thing. Only a facilitator can place that before a death."""
    return [(who, name) for who, name in others(visit, thing) if visit.facilitator or not visit.dead(str(who))]


def hearers(visit: Visit, thing: Thing) -> Options:
    """List who could be told a secret or sent a letter, players' characters first. A note needs all that it is on."""
    knowing = visit.readings.knowing(visit.mine, [thing["id"]]) if "id" in thing and not visit.facilitator else []
    others = (who for who in visit.in_play if not visit.is_you(who) and who not in knowing)
    in_play = sorted(others, key=lambda who: visit.unplayed([who]) != [])
    return visit.options(visit.readings.knowing(in_play, thing.get("on", ())))


def readers(visit: Visit, thing: Thing) -> Options:
    """List who could be sent a note that is on a thing."""
    return hearers(visit, {"on": [thing["id"]] if thing else []})


def tellers(visit: Visit, thing: Thing) -> Options:
    return visit.options(visit.readings.knowing(visit.mine, [thing["id"]]))


def information_owed(visit: Visit, thing: Thing) -> Options:
    """List the fights from which a player owes information."""
    own = (owed for owed in visit.readings.information() if owed["from"] in visit.mine and not visit.facilitator)
    return [(owed["id"], f"To {visit.name(owed['to'])}, from “{visit.title(owed['id'])}”") for owed in own]


def parties(visit: Visit, thing: Thing) -> Options:
    return visit.options(thing["parties"])


def payments(visit: Visit, thing: Thing) -> Options:
    """List the Assets with which a Lien could be paid."""
    held = visit.readings.holdings([thing["bearer"]]) if thing["owed_to"] else ()
    return labelled(visit, (each["id"] for each in held if each["id"][0] == "A"))


def own(visit: Visit, thing: Thing) -> Options:
    mine = set(visit.mine)
    return [(who, name) for who, name in cast(visit, thing) if who in mine]


def authors(visit: Visit, thing: Thing) -> Options:
    """List who may sign a note, characters in play first. Only a facilitator writes as themselves."""
    mine = sorted(visit.mine, key=lambda who: (visit.dead(who), visit.prominence(who), visit.by_name(who)))
    return [("", "Yourself")] * visit.facilitator + visit.options(
        visit.readings.knowing(mine, [thing["id"]] if thing else [])
    )


def participants(visit: Visit, thing: Thing) -> Options:
    return visit.options(thing["participants"])


def worlds(visit: Visit, thing: Thing) -> Options:
    return list(visit.readings.worlds().items())


def wars(visit: Visit, thing: Thing) -> Options:
    return told_apart(
        (war["id"], war["title"] + " (over)" * ("ended" in war["marks"]) + " (secret)" * visit.secret(war["id"]))
        for war in visit.readings.listed("wars")
    )


def sessions(visit: Visit, thing: Thing) -> Options:
    played = [(session["number"], title_of(session)) for session in visit.listed("sessions")]
    return [*reversed(played), (0, "Before the first play session")]


def scales(visit: Visit, thing: Thing) -> Options:
    """List the rulebook's scales, and any of the thing's that the rulebook has since lost."""
    known = dict.fromkeys([*visit.campaign.rules_export()["ladders"], *thing.get("scales", ())])
    return [(scale, scale.title()) for scale in known]


def rungs(visit: Visit, thing: Thing) -> Options:
    return [(rung["rating"], f"{rung['rating']} {rung['name']}") for rung in thing["ladder"]]


def estate(visit: Visit, thing: Thing) -> Options:
    """List what someone would leave. A faction is part of that only if they lead it."""
    held = (each for key in ("assets", "liens", "owed", "guarantees") for each in thing[key])
    return labelled(visit, [*held, *visit.readings.domain(thing["id"])])


def assets(visit: Visit, thing: Thing) -> Options:
    """List the Assets that anyone holds or, in a battle, those that its participants had then or have now."""
    if thing.get("type") != "scenario":
        held = (each for each in visit.readings.holdings(visit.seat["cast"]) if each["id"][0] == "A")
        return told_apart(
            (each["id"], f"{each['name']} ({visit.name(each['character'])}{', secret' * visit.secret(each['id'])})")
            for each in held
        )
    return assets_in(visit, thing, thing["participants"])


def assets_in(visit: Visit, battle: Thing, holders: Sequence[str]) -> Options:
    """List the Assets that some of a battle's participants had then or have now, and those that it put at stake."""
    then = (line["asset"] for tally in battle["tallies"] if tally["character"] in holders for line in tally["lines"])
    now = (each["id"] for each in visit.readings.holdings(holders) if each["id"][0] == "A")
    talk = [*battle["win_conditions"], *filter(None, [battle["proposal"]])]
    at_stake = {effect["target"] for each in talk for effect in each["effects"] if effect["kind"] in ON_ASSETS}
    return labelled(visit, [*filter(None, then), *now, *sorted(filter(visit.finds, at_stake))])


def liens(visit: Visit, thing: Thing) -> Options:
    """List the active Liens or, in a battle, all that its participants have borne."""
    if thing.get("type") != "scenario":
        active = (each for each in visit.readings.holdings(visit.seat["cast"]) if each["id"][0] == "L")
        return told_apart((lien["id"], f"{lien['name']} ({visit.wording.plain(lien['note'])})") for lien in active)
    borne = (lien for who in thing["participants"] for lien in visit.listed("liens", bearer=who))
    return told_apart((lien["id"], f"{lien['title']} ({lien['note']})") for lien in borne)
