"""A real table on a free loopback port, and a browser without JavaScript that fills in its real forms."""

import html
import re
import ssl
import threading
from contextlib import contextmanager
from html.parser import HTMLParser

import httpx
from playwright.sync_api import expect

from campaign.web import listener as server

NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # spares each client the loading of certificates


@contextmanager
def serving(campaign, backups=None):
    with server.listen("127.0.0.1", 0) as listener:
        running, address = server.Server(campaign, backups=backups), server.address("127.0.0.1", listener)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            yield address
        finally:
            running.should_exit = True
            thread.join()


class Forms(HTMLParser):
    """Each form's action and hidden fields, and the names of its other fields, by id."""

    def __init__(self, page):
        super().__init__()
        self.found, self._current = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._current = self.found[attrs.get("id", "").removeprefix("form-")] = (attrs.get("action"), {}, set())
        elif attrs.get("type") == "hidden":
            hidden, name, value = self._current[1], attrs["name"], attrs["value"]
            if name in hidden:  # a preview repeats each of several picks
                value = [*([hidden[name]] if isinstance(hidden[name], str) else hidden[name]), value]
            hidden[name] = value
        elif tag in ("input", "textarea", "select", "button") and "name" in attrs:
            self._current[2].add(attrs["name"])


class Shown(HTMLParser):
    """What a browser would send from the visible fields of one form, as the page has filled them in."""

    def __init__(self, page, form):
        super().__init__()
        self.values, self._within = {}, None
        self.feed(page.split(f'id="form-{form}"')[1].partition(">")[2].split("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self._within, self.values[attrs["name"]] = (tag, attrs["name"]), []
        elif tag == "option" and ("selected" in attrs or not self.values[self._within[1]]):
            self.values[self._within[1]] = [attrs["value"]]
        elif tag == "input" and ("checked" in attrs or attrs["type"] not in ("hidden", "checkbox", "radio")):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", ""))

    def handle_data(self, data):
        if self._within and self._within[0] == "textarea":
            self.values[self._within[1]] = [data]

    def handle_endtag(self, tag):
        if tag == "textarea":
            self._within = None


class Phone:
    def __init__(self, address):
        self.http = httpx.Client(
            base_url=address, headers={"Origin": address}, follow_redirects=True, verify=NO_TLS, trust_env=False
        )
        self.page = None

    def go(self, path, status=200):
        self.page = self.http.get(path)
        assert self.page.status_code == status, self.text
        return self

    def filled(self, form, /, **typed):
        """Where one of the page's forms goes, and what it would send. Only fields that it has can be typed into."""
        action, hidden, fields = Forms(self.page.text).found[form]
        typed = {name.rstrip("_"): value for name, value in typed.items()}
        assert fields >= typed.keys()
        return action, hidden | typed

    def post(self, action, data, status=200):
        self.page = self.http.post(action, data=data)
        assert self.page.status_code == status, self.text
        return self

    def send(self, form, /, status=200, **typed):
        return self.post(*self.filled(form, **typed), status)

    def shown(self, form):
        return Shown(self.page.text, form).values

    def change(self, form, /, status=200, **typed):
        """Send a form with whatever the page has filled in, but for what is typed."""
        action, data = self.filled(form, **typed)
        return self.post(action, self.shown(form) | data, status)

    def part(self, element):
        """The text of an element that has no other of its tag within it."""
        found = re.search(rf'<(\w+) id="{element}"[^>]*>(.*?)</\1>', self.page.text, re.DOTALL)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", found[2])).split())

    @property
    def forms(self):
        return set(Forms(self.page.text).found)

    @property
    def text(self):
        inline = re.sub(r"</?bdi>", "", self.page.text)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


class Table:
    def __init__(self, campaign, address):
        self.campaign, self.address, self.phones = campaign, address, []

    def link(self, player=None, facilitator=None):
        """A player's, a named facilitator's, or else the one that `serve` prints."""
        issued = self.campaign.link_issue(
            player or (),
            co_facilitators=facilitator or (),
            facilitator=not (player or facilitator),
            address=self.address,
        )
        return issued["links"][0]["url"]

    def nobody(self):
        self.phones.append(Phone(self.address))
        return self.phones[-1]

    def phone(self, player=None):
        """A player's, or with no player the facilitator's."""
        return self.nobody().go(self.link(player))


def slap(c, **opening):
    """Ines declares a slap against Oru, and has the margin for it."""
    s = c.open("local", **opening)["id"]
    c.declare(s, "slap him", by="Ines", against="Oru", rating=1)
    return f"/scenarios/{s}"


def boxes(phone):
    """The value of each box of a counter-offer, by its label."""
    found = re.findall(r'name="keeps" value="(\w+)"[^>]*><span>([^<]*)', phone.page.text)
    return {html.unescape(label): value for value, label in found}


def entries(c):
    return c.status()["entries"]


def watch(phone):
    """Ask what the page's script asks."""
    after, watched = re.search(r'data-entries="(\d+)" data-watch="([^"]*)"', phone.page.text).groups()
    return phone.http.get("/changes", params={"after": after, "watch": watched})


def press(page, name):
    """It waits, as a person would, while the page holds a button that has just moved."""
    page.get_by_role("button", name=name, exact=True).click()


def caught_up(page, c):
    expect(page.locator("#main")).to_have_attribute("data-entries", str(entries(c)))


def unfold(page, name):
    page.locator("summary:visible", has_text=name).tap()


def margin(page):
    return page.locator(".margin dd").first
