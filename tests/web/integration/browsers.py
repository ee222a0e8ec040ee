"""Debian's Firefox and WebKit, driven by WebDriver's commands.

Debian has no geckodriver. It only translates for the Marionette server inside Firefox, which is spoken to directly.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest

PATIENCE_SECONDS = 30
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Firefox is kept from calling anything but the table.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "network.connectivity-service.enabled": False,
}


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH: `make test-browsers` says what to install.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(attempt):
    """The first answer that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := attempt()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.1)
    return answer


@contextmanager
def running(argv, port, home):
    """A program, once it listens on its port. It and its children end with the block."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with subprocess.Popen(argv, env=environment, start_new_session=True) as process:

        def listens():
            assert process.poll() is None, f"{argv[0]} stopped."
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listens)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Browser:
    """`command` takes Marionette's name for a command, WebDriver's path for it, and its arguments."""

    def __init__(self, command):
        self._command = command

    def go(self, url):
        self._command("Navigate", "url", url=url)

    def run(self, script, *arguments):
        return self._command("ExecuteScript", "execute/sync", script=script, args=arguments)

    def sees(self, words):
        eventually(lambda: words in self.run("return document.body?.textContent ?? ''"))

    def press(self, selector):
        found = self._ready(selector)
        self._command("ElementClick", f"element/{found}/click", id=found)

    def type(self, selector, text):
        found = self._ready(selector)
        self._command("ElementSendKeys", f"element/{found}/value", id=found, text=text)

    def _ready(self, selector):
        script = """const found = document.readyState === "complete" ? document.querySelector(arguments[0]) : null;
            found?.scrollIntoView({ block: "center" });
            return found;"""
        return eventually(lambda: self.run(script, f"{selector}:not([aria-disabled])"))[ELEMENT]


@contextmanager
def firefox(home):
    port, profile = free_port(), home / "profile"
    profile.mkdir(parents=True)
    settings = FIREFOX_SETTINGS | {"marionette.port": port}
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items()))
    argv = [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with (
        running(argv, port, home),
        socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection,
        connection.makefile("rb") as answers,
    ):

        def receive():
            length = b"".join(iter(lambda: answers.read(1) or pytest.fail("Firefox hung up."), b":"))
            return json.loads(answers.read(int(length)))

        def command(name, _, /, **arguments):
            message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        command("NewSession", "", acceptInsecureCerts=True)
        yield Browser(command)


@contextmanager
def webkit(home):
    port = free_port()
    home.mkdir(parents=True)
    argv = [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver"), f"--port={port}"]
    with (
        running(argv, port, home),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):

        def post(path, arguments):
            answer = http.post(path, json=arguments)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        session = post("/session", {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": True}}})["sessionId"]
        try:
            yield Browser(lambda _, path, /, **arguments: post(f"/session/{session}/{path}", arguments))
        finally:
            http.delete(f"/session/{session}")
