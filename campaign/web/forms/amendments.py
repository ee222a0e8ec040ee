"""The form that amends a battle: its fields, the values that they start from, and what it sends once they change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from campaign import Refusal, results, sort_key
from campaign.web.forms import options
from campaign.web.forms.fields import Field, Options, as_it_started
from campaign.web.server.form import Form
from campaign.web.server.visit import Thing, Visit
from combat.effects import EFFECTS, KEYWORDS
from combat.spelling import action

_ADD, _POOLS, _SUMS, _PLACE = "Add an effect", "Who fought", "Assets and advantages", "Where it was fought"
_GIVE = "give-"
# Each pool's parameter, and the field that has its lead.
_LEADS = {"pursuer": "pursuing_lead", "preventer": "preventing_lead"}
# The effects that have a direction, and what each is called from the other side if it can be.
_TURNED = {"lien": "owe", "owe": "lien", "take": "yield", "yield": "take", "fief": None, "rout": None}


class Amending:
    """A battle as its form amends it. Of several win conditions, that is the one `whose` declarer is named."""

    def __init__(self, battle: Thing, whose: str | None) -> None:
        self._battle, self._method = battle, battle["method"]
        declared: list[results.WinCondition] = battle["win_conditions"]
        self._win = min(declared, key=lambda w: (w["by"] != whose, not w["achieved"]), default=None)
        self.whose = self._win["by"] if self._win else None
        effects = self._win["effects"] if self._win and self._method == "mechanical" else battle["effects"]
        self._effects: dict[str, results.Effect] = {
            f"{place} {each['kind']} {each['target'] or each['title'] or each['fate']}": each
            for place, each in enumerate(effects, 1)
        }

    def fields(self, declared: Iterable[Field]) -> list[Field]:
        """Lay out those of the command's parameters that bear on such a battle, the commonest first."""
        return list(self._fields({field.name: field for field in declared}))

    def _fields(self, field: Mapping[str, Field]) -> Iterator[Field]:
        battle, recorded = self._battle, self._method == "recorded"
        if self._win:
            yield field["text"]._replace(kind="line", lasting=True)
        if recorded:
            yield field["result"]._replace(blank="", lasting=True)
            yield field["year"]
            yield field["scale"]._replace(blank="", lasting=True)
        elif self._win:
            blank = "What its effects need"
            yield field["rating"]._replace(kind="menu", whole=True, options=options.rungs, blank=blank, lasting=False)
        if self._method == "mechanical":
            yield field["within_reach"]._replace(label="If it falls short, lower it to what was within reach")
        elif not recorded:
            for name, label in (("by", "In favour of"), ("to", "Against")):
                blank = "" if battle["between"][name == "to" :] else "Nobody"
                yield field[name]._replace(label=label, options=options.participants, blank=blank)
        boxes = [(key, effect["text"]) for key, effect in self._effects.items()]
        yield Field("keeps", "Its effects: untick one to drop it", "picks", lambda visit, thing: boxes)
        yield field["reason"]
        for keyword, rule in KEYWORDS.items():
            if rule.takes == "C":
                yield field[keyword]._replace(fold=_ADD, options=options.participants)
            elif keyword == "take" and self._method == "mechanical":
                yield field[keyword]._replace(fold=_ADD, options=self._losers_assets)
            elif self._method != "mechanical" or not rule.concession:
                yield field[keyword]._replace(fold=_ADD, blank="None")
        for name, label in (("pursuer", "Declared by"), ("preventer", "Fought against")) if self._win else ():
            yield Field(_LEADS[name], label, "menu", options.cast, blank="", fold=_POOLS, lasting=True)
            allies = "With the declarer" if name == "pursuer" else "With their opponent"
            yield field[name]._replace(label=allies, fold=_POOLS)
        if not recorded:
            yield field["withhold"]._replace(label="Should not have counted", options=_counted, fold=_SUMS)
            yield field["use"]._replace(label="Should have been used", options=_unused, fold=_SUMS)
            for who in battle["participants"]:
                yield Field(_GIVE + who, f"Points to add for {battle['names'][who]}, or minus", "number", fold=_SUMS)
        yield from (field[name]._replace(fold=_PLACE) for name in ("world", "under"))

    def _losers_assets(self, visit: Visit, battle: Thing) -> Options:
        return options.assets_in(visit, battle, self._win["preventers"] if self._win else ())

    def present(self) -> dict[str, Any]:
        """Give the values that the form starts from."""
        battle, w = self._battle, self._win
        values = {name: battle[name] for name in ("world", "under", "year", "scale")}
        values |= {"keeps": list(self._effects), **dict(zip(("by", "to"), battle["between"], strict=False))}
        if w:
            result = "won" if w["by"] in battle["winners"] else "lost" if battle["winners"] else "drawn"
            values |= {"text": w["text"], "rating": w["rating"], "result": result}
            for name, lead, pool in (
                ("pursuer", w["by"], w["pursuers"]),
                ("preventer", w["first_target"], w["preventers"]),
            ):
                values |= {_LEADS[name]: lead, name: [who for who in pool if who != lead]}
        return values

    def arguments(self, changes: Mapping[str, Any], form: Form) -> dict[str, Any]:
        """Turn the fields that were changed into the command's arguments."""
        own = ("keeps", *_LEADS, *_LEADS.values(), *KEYWORDS)
        sent = {name: value for name, value in changes.items() if name not in own and not name.startswith(_GIVE)}
        sent = {name: value for name, value in sent.items() if value != "" or name == "under"}
        if gifts := {name.removeprefix(_GIVE): n for name, n in changes.items() if name.startswith(_GIVE) and n}:
            sent["give"] = gifts
        now = {**self.present(), **changes}
        for name, lead in _LEADS.items():
            if name in changes or lead in changes:
                sent[name] = list(dict.fromkeys([now[lead], *now[name]]))
        sent |= self._effect_arguments(changes, form)
        if len(self._battle["win_conditions"]) > 1:
            sent["whose"] = self.whose
        return sent

    def _effect_arguments(self, changes: Mapping[str, Any], form: Form) -> dict[str, Any]:
        """Drop effects by their places. To add any is to replace them all, so then those that stay are given again."""
        unticked = set(as_it_started(form).many("keeps")) - set(form.many("keeps"))
        added = {keyword: changes[keyword] for keyword in KEYWORDS if changes.get(keyword)}
        if self._changes_sides(changes):
            return added
        kept = [effect for key, effect in self._effects.items() if key not in unticked]
        by_its_effects = changes.get("rating") == ""
        if not (added or by_its_effects):
            places = [place for place, key in enumerate(self._effects, 1) if key in unticked]
            return {"drop": places} if places else {}
        if by_its_effects and not (self._method == "mechanical" and (kept or added)):
            raise Refusal("With no effects to rate it by, it needs a “Rating”.", "Choose one.", code="invalid_argument")
        effects = self._as_keywords(kept)
        for keyword, value in added.items():
            effects[keyword] = [*effects.get(keyword, ()), *value] if isinstance(value, list) else value
        if self._win and self._method == "mechanical" and "rating" not in changes:
            effects["rating"] = self._win["rating"]
        return effects

    def _changes_sides(self, changes: Mapping[str, Any]) -> bool:
        """Whether the effects would favour the other side, in which case none of the old ones stays."""
        if "result" in changes:
            return bool((changes["result"] == "lost") != (self.present()["result"] == "lost"))
        return bool(changes.get("by") and self._battle["between"])

    def _as_keywords(self, effects: Sequence[results.Effect]) -> dict[str, Any]:
        keywords, between = dict[str, Any](), self._battle["between"]
        for effect in effects:
            kind: str | None = effect["kind"]
            parties = [effect["by"], effect["to"]]
            if between and effect["kind"] in _TURNED and parties != between:
                kind = _TURNED[effect["kind"]] if parties == between[::-1] else None
            if kind is None:
                raise Refusal(
                    f"No effect can be added beside “{effect['text']}”, which is not between the two who lead.",
                    f"Untick it, or use {action('retry', self._battle['id'])}.",
                    code="invalid_argument",
                )
            keyword = next(keyword for keyword, rule in KEYWORDS.items() if rule is EFFECTS[kind])
            if EFFECTS[kind].once:
                keywords[keyword] = effect["fate"] or True
            else:
                keywords.setdefault(keyword, []).append(effect["target"] or effect["title"])
        return keywords


def _lines(battle: Thing) -> list[results.PoolLine]:
    lines = (line for tally in battle["tallies"] for line in tally["lines"] if line["asset"])
    return sorted(lines, key=lambda line: sort_key(line["label"]))


def _counted(visit: Visit, battle: Thing) -> Options:
    return [(line["asset"], line["label"]) for line in _lines(battle) if not line["why_not"]]


def _unused(visit: Visit, battle: Thing) -> Options:
    """List the Assets that were withheld or lay unused, and any that a participant holds in reserve today."""
    idle = (line for line in _lines(battle) if (line["why_not"] or "").endswith(("withheld", "not used")))
    held = visit.readings.holdings(battle["participants"])
    names = {each["id"]: each["name"] for each in held if each["kind"] == "dormant"}
    counted = dict(_counted(visit, battle))
    return [each for each in (names | {str(e["asset"]): e["label"] for e in idle}).items() if each[0] not in counted]
