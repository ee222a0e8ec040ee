import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.support import Table, serving

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True}
COUNT_TAPS = "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
# Chromium is stripped of what Safari 15.0, the oldest browser supported, lacks and a script might reach for.
OLDEST_BROWSER = """
for (const [owner, names] of [
  [AbortSignal, ["timeout", "any"]], [AbortSignal.prototype, ["throwIfAborted", "reason"]],
  [SubmitEvent.prototype, ["submitter"]], [HTMLFormElement.prototype, ["requestSubmit"]],
  [HTMLDialogElement.prototype, ["showModal"]], [Array.prototype, ["findLast", "toSorted", "toReversed"]],
  [Object, ["groupBy"]], [Promise, ["withResolvers"]], [window, ["structuredClone", "requestIdleCallback"]],
]) for (const name of names) delete owner[name];
"""
expect.set_options(timeout=15_000)


@pytest.fixture
def table(c):
    """Ann plays Ines (C1), who has a Sabre (A1) worth 2. Ben plays Oru (C2), and Cy plays Bo (C3). Kade has nobody."""
    for who, player in (("Ines", "Ann"), ("Oru", "Ben"), ("Bo", "Cy")):
        c.character_edit(who, player=player)
    c.asset_add("Sabre", holder="Ines", points=2)
    with serving(c) as address:
        yield (laid := Table(c, address))
        for phone in laid.phones:
            phone.http.close()


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        stop = pytest.fail if os.environ.get("MYRIAD_TEST_BROWSER") == "required" else pytest.skip
        stop("Chromium is not on PATH, so the table was not tested in a browser.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def screen(chromium, table):
    """Open a player's link, or the facilitator's, in a browser of their own. No script or policy may complain."""
    contexts, complaints = [], []

    def opened(player=None, path=None, facilitator=None):
        contexts.append(context := chromium.new_context(base_url=table.address, **PHONE))
        context.add_init_script(COUNT_TAPS)
        context.add_init_script(OLDEST_BROWSER)
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and complaints.append(said.text))
        page.goto(table.link(player, facilitator))
        if path:
            page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not complaints
