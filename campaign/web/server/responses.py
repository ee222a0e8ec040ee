"""Templates, and their filters."""

import operator
from collections.abc import Callable, Container, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from starlette.responses import HTMLResponse

from campaign import dates, results, sort_key
from campaign.api.table import BRIEFING
from campaign.web.server.addresses import address, title_of
from campaign.web.server.direction import isolated, without_stray_isolates
from campaign.web.server.wording import told_apart
from combat.effects import EFFECTS, FATES, KEYWORDS
from combat.refusal import listing
from combat.spelling import for_page
from reports.escapes import visible

_FORMATS = {"html": "Web page", "markdown": "Markdown", "text": "Plain text", "csv": "CSV", "xlsx": "Excel workbook"}
_FORMATS |= {"obsidian": "Obsidian vault", "jsonl": "JSON Lines", "toml": "TOML"}


@pass_context
def _held(
    context: Context,
    holdings: Iterable[results.Holding],
    *kinds: str,
    of: Container[str] | None = None,
    whose: Callable[[str], str] | None = None,
) -> list[tuple[str, str]]:
    """Some holdings as a field's options, no two alike. A Lien between two of the characters is offered once."""
    visit = context["visit"]

    def label(holding: results.Holding) -> str:
        if holding["id"][0] == "L":
            detail = visit.wording.plain(holding["note"])
        else:
            marks = whose and whose(holding["character"]), visit.secret(holding["id"]) and "secret"
            detail = ", ".join(filter(None, marks))
        return f"{holding['name']} ({detail})" if detail else holding["name"]

    wanted = (each for each in holdings if each["kind"] in kinds and (of is None or each["character"] in of))
    return told_apart((each["id"], label(each)) for each in wanted)


def _within_reach(holdings: Iterable[results.Holding], scale: str | None) -> list[results.Holding]:
    """Keep the holdings that a win reaches, which at a scale that needs Assets are those of that scale."""
    return [each for each in holdings if scale is None or scale in each["scales"]]


_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=isolated,
)
_environment.filters |= {
    "local_date": dates.local_date,
    "local_time": dates.local_time,
    "listing": listing,
    "address": address,
    "title_of": title_of,
    "formats": lambda formats: [(each, _FORMATS[each]) for each in formats],
    "held": _held,
    "said": pass_context(lambda context, text, linked=False: context["visit"].wording.said(text, linked)),
    "digest": lambda value: sha256(ascii(value).encode()).hexdigest()[:12],
    "within_reach": _within_reach,
    "paired": lambda words: [(word, word) for word in words],
    "titled": lambda words: [(word, word.title()) for word in words],
    "rungs": lambda ladder: [(rung["rating"], f"{rung['rating']} {rung['name']}") for rung in ladder],
    "sort_first": lambda things, first: sorted(things, key=lambda thing: thing not in first),
    "by_label": lambda lines: sorted(lines, key=lambda line: (not line["asset"], sort_key(line["label"]))),
    "by_name": lambda things, names: sorted(things, key=lambda thing: sort_key(names[thing])),
    "signed": lambda number: f"{number:+}".replace("-", "−") if number else "0",
}
_environment.globals.update(BRIEFING=BRIEFING, EFFECTS=EFFECTS, FATES=FATES, KEYWORDS=KEYWORDS, for_page=for_page)
_environment.tests["holding"] = operator.contains


def compile_templates() -> None:
    """Compile every template at start-up, so that no player waits for that."""
    for name in _environment.list_templates():
        _environment.get_template(name)


def render(template: str, status: int, /, **values: Any) -> HTMLResponse:
    page = _environment.get_template(f"{template}.html.j2").render(values)
    return HTMLResponse(visible(without_stray_isolates(page)), status)


def turn_away(status: int, message: str, hint: str) -> HTMLResponse:
    """A page that says nothing of the campaign."""
    message, hint = for_page(message, hint)
    return render("away", status, message=message, hint=hint)
