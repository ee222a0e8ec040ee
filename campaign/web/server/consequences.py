"""What a change to the past does, as a page tells it: the difference, and then what it reaches."""

from collections.abc import Callable, Mapping, Sequence
from textwrap import shorten
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign import results
from campaign.dependants import in_reading_order
from campaign.difference_lines import difference_lines
from campaign.web.server.addresses import address
from reports.documents.document import Branch, Ref, Tree
from reports.documents.layout import draw

_LISTED = 300
_ROOT = "This change"
_DONE = {"keep": "kept", "lower": "lowered", "strike": "struck"}


class Consequences(NamedTuple):
    """A receipt or an impact, of the change that is called `act`. `saved` names what the choices so far have mended."""

    receipt: Mapping[str, Any]
    act: str
    stored: bool = False
    saved: Sequence[str] = ()

    @property
    def lines(self) -> list[tuple[str, str, bool]]:
        """Each sentence of the difference, with its thing, and whether that has a page just now."""
        difference: list[results.Change] = self.receipt.get("difference", [])
        changes = {each["text"]: each for each in difference}
        told = (changes[line] for line in difference_lines(difference))
        return [(each["text"], each["id"], each["field"] != "exists" or each["after"] == self.stored) for each in told]

    @property
    def secrets(self) -> set[str]:
        """The things that only some come to know by it. A new one can't be asked if it is secret until it is stored."""
        return {each["id"] for each in self.receipt.get("disclosed", ()) if each["to"] is not None}

    @property
    def affected(self) -> list[results.Dependant]:
        return list(self.receipt.get("affected", ()))

    @property
    def listed(self) -> list[results.Dependant]:
        """As many as a page has room for, in story order. Those that are broken have the first claim to it."""
        shown = {each["entry"] for each in sorted(self.affected, key=lambda e: e["verdict"] != "broken")[:_LISTED]}
        return [each for each in self.affected if each["entry"] in shown]

    @property
    def unlisted(self) -> list[results.Dependant]:
        shown = {each["entry"] for each in self.listed}
        return [each for each in self.affected if each["entry"] not in shown]

    @property
    def broken(self) -> list[results.Dependant]:
        return [each for each in self.affected if each["verdict"] == "broken"]

    @property
    def undecided(self) -> list[results.Dependant]:
        return [each for each in self.broken if not each["decision"]]

    def choices(self, each: results.Dependant) -> list[str]:
        """The decisions that a dependant can be given. A move can't strike what it moves."""
        broken = each["verdict"] == "broken"
        possible = {
            "lower": broken and each["lowerable"],
            "keep": broken and each["keepable"],
            "strike": each["entry"] not in self.receipt.get("moved", ()),
        }
        return [decision for decision, can_be in possible.items() if can_be]

    @property
    def for_the_rest(self) -> list[str]:
        """The decisions that can be given at once to those that have none."""
        rest = [each for each in self.undecided if "strike" in self.choices(each)]
        return [decision for decision in ("lower", "keep", "strike") if any(decision in self.choices(e) for e in rest)]

    @property
    def impossible(self) -> bool:
        return not all(map(self.choices, self.broken))

    @staticmethod
    def title(each: results.Dependant) -> str:
        """Name a battle by its title, and anything else by what it did."""
        return each["name"] or shorten(each["summary"].partition(". ")[0].removesuffix("."), 160, placeholder="…")

    def state(self, each: results.Dependant) -> str:
        decision = each["decision"]
        return _DONE[decision] if decision and decision in self.choices(each) else each["verdict"]

    def picture(self, worded: Callable[[str], str], secret: Callable[[str], bool]) -> Markup:
        """Draw the chain that the change reaches. What is not a battle is told by a sentence, which is `worded`."""

        def named(each: results.Dependant) -> Ref:
            mark = "Secret: " if each["id"][0] == "S" and secret(each["id"]) else ""
            return Ref(mark + (each["name"] or worded(self.title(each))), each["id"])

        branches = [Branch(each["depth"], named(each), self.state(each)) for each in in_reading_order(self.receipt)]
        root = Branch(0, Ref(_ROOT, _ROOT), "proposed")
        return draw(Tree([root, *branches]), lambda thing: None if thing == _ROOT else address(thing))
