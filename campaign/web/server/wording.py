"""Put the campaign's sentences into the group's words: things by their names, and "fight" for a player's scenario."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from markupsafe import Markup, escape

from campaign.api.table import Label
from campaign.web.server.addresses import address
from reports.direction import set_apart

_ID, _ENTRY = "[CALWS][1-9][0-9]{0,8}", "E[1-9][0-9]{0,8}"
_BEFORE_AN_ID = "The|In|Of|For|See|Undoes|Redoes|Restores|Moves|Overturns"
# A quotation is somebody's own words, and an id after a capitalised word may be part of a name, as in Frigate S1.
_PARTS = re.compile(
    rf"(?P<kept>“[^”]*”|\b(?!(?:{_BEFORE_AN_ID}) )[^\W\da-z][^\W\d]+ (?:{_ID}|{_ENTRY})\b)"
    rf"| \((?P<cited>{_ID})\)|(?<=\()(?P<leading>{_ID})[:,] "
    rf"|(?P<within> in )?(?<![\w-])(?P<bare>{_ID})\b(?P<titled>:? “[^”]*”)?"
    r"|\b(?P<scenario>[Ss]cenario)(?=s?\b)"
    # An entry that the sentence describes anyway, and then any other.
    rf"|(?P<noun>\b(?:note|claim|proposal|succession|entry)) {_ENTRY}\b|(?P<retold>{_ENTRY}(?: to {_ENTRY})? )(?=\[)"
    rf"|(?<![\w-])(?P<entry>{_ENTRY})\b(?: \(the resolution of {_ID}\))?"
)


def told_apart(options: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Offer each thing once, and add its id to a label that another has too."""
    labels = dict(options)
    uses = Counter(labels.values())
    return [(thing, label if uses[label] == 1 else f"{label} {thing}") for thing, label in labels.items()]


class Wording:
    """Words sentences for one reader. `label` names a thing that they know of."""

    def __init__(self, label: Callable[[str], Label | None], facilitator: bool) -> None:
        self.label, self._facilitator = cache(label), facilitator

    def plain(self, sentence: str) -> str:
        return "".join(text for text, _ in self._parts(sentence))

    def said(self, sentence: str, linked: bool = False) -> Markup:
        """Word a sentence as HTML. It is `linked` to the things that it cites, unless it is itself within a link."""
        parts = ((set_apart(str(escape(text))), thing) for text, thing in self._parts(sentence))
        return Markup("".join(f'<a href="{address(to)}">{text}</a>' if linked and to else text for text, to in parts))

    def _parts(self, sentence: str) -> Iterator[tuple[str, str | None]]:
        """Yield the sentence in stretches, each with the thing that it names, if any."""
        written, start = "", 0
        for part in _PARTS.finditer(sentence):
            thing = part["cited"] or part["leading"] or part["bare"] or part["entry"]
            label = self.label(thing) if thing else None
            page = None if label and label.struck else thing
            if not label and (self._facilitator or not any(part.group("scenario", "noun", "retold", "entry"))):
                continue
            written, start = written + sentence[start : part.start()], part.end()
            if part["scenario"]:
                written += "Fight" if part[0][0] == "S" else "fight"
            elif part["noun"]:
                written += part["noun"]
            elif part["entry"]:
                yield from ((written, None), (label.name, page) if label else ("an entry", None))
                written = ""
            elif label and part["bare"]:
                name = f"“{label.name}”" if thing[0] in "SL" else label.name
                if part["within"] and name in sentence[: part.start()]:  # an untitled fight goes by what is declared
                    written += part["titled"] or ""
                    continue
                own_title = (part["titled"] or "").lstrip(": ") == f"“{label.name}”"
                yield from ((written + (part["within"] or ""), None), (name, page))
                written = "" if own_title else part["titled"] or ""
            elif label and part["cited"] and written.endswith(label.name):
                yield from ((written.removesuffix(label.name), None), (label.name, page))
                written = ""
        yield written + sentence[start:], None
