"""Reports, exports and backups, as files to download. Each is what its reader may see."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from campaign import Campaign, Refusal, results
from campaign.web import options
from campaign.web.forms import Form
from campaign.web.visit import Visit

_SUFFIXES = {"html": "html", "markdown": "md", "text": "txt", "csv": "csv"}
_EXPORTED = ("characters", "factions", "worlds", "assets", "sessions", "liens", "battles")
_KINDS = [("", "Everything, in a workbook"), *((kind, kind.title()) for kind in _EXPORTED)]
_REPORTS: dict[str, Callable[[Campaign, Form, str], results.Report]] = {
    "digest": lambda c, f, format: c.report_digest(f.optional_number("session"), format=format),
    "recap": lambda c, f, format: c.report_recap(f.optional_number("session"), format=format),
    "chronicle": lambda c, f, format: c.report_chronicle(f.text("of"), format=format),
    "liens": lambda c, f, format: c.report_liens(format=format),
    "record": lambda c, f, format: c.report_record(f.text("of"), format=format),
    "dispute": lambda c, f, format: c.report_dispute(f.text("of"), format=format),
}


def _backup(campaign: Campaign, form: Form, folder: Path) -> Path:
    return Path(campaign.backup(folder / f"backup-E{campaign.status()['entries']}.jsonl")["file"])


def _archive(campaign: Campaign, form: Form, folder: Path) -> Path:
    pages = campaign.publish(folder / "archive", format=form.text("format"))["folder"]
    return Path(shutil.make_archive(pages, "zip", folder, "archive"))


def _export(campaign: Campaign, form: Form, folder: Path) -> Path:
    name = "ledger.csv" if form.text("format") == "csv" else "ledger.xlsx"
    return Path(campaign.export(folder / name, kind=form.maybe("kind"))["file"])


def _rulebook(campaign: Campaign, form: Form, folder: Path) -> Path:
    return _written(folder / "rules.toml", campaign.rules_export()["text"])


def _voice(campaign: Campaign, form: Form, folder: Path) -> Path:
    return _written(folder / "voice.toml", campaign.voice_export()["text"])


def _report(campaign: Campaign, form: Form, folder: Path) -> Path:
    if form.text("report") not in _REPORTS:
        raise Refusal("There is no such report.", "Pick one on this page.", code="invalid_argument")
    report = _REPORTS[form.text("report")](campaign, form, form.text("format"))
    encoding = "utf-8-sig" if report["format"] == "csv" else "utf-8"  # Excel needs the mark
    return _written(folder / f"{report['kind']}.{_SUFFIXES[report['format']]}", report["text"], encoding)


def _written(path: Path, text: str, encoding: str = "utf-8") -> Path:
    path.write_text(text, encoding, newline="")
    return path


# Each writes one file, under a name that holds nothing which a user typed.
_FILES = {"backup": _backup, "archive": _archive, "export": _export, "rules": _rulebook, "voice": _voice}


def page(visit: Visit) -> Response:
    return visit.page(
        "reports",
        ["L"],
        sessions=options.sessions(visit, {}),
        wars=options.wars(visit, {}),
        kinds=_KINDS,
        cast=options.cast(visit, {}),
    )


def download(visit: Visit) -> Response:
    form = visit.form
    campaign = visit.campaign.seen_by() if form.flag("public") else visit.campaign
    with TemporaryDirectory() as folder:
        path = _FILES.get(form.text("report"), _report)(campaign, form, Path(folder))
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), headers=headers, media_type="application/octet-stream")
