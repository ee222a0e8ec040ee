"""The webhook client, against a local stand-in."""

import logging
import socket
import traceback

import pytest

from campaign.discord import ATTEMPTS, Changes, Unconfirmed, Webhook, WebhookGone, update
from combat.refusal import Refusal
from reports.discord import messages
from tests.discord_server import TOKEN, Discord


class Killed(BaseException):
    pass


class Record:
    """What a caller stores. It is killed just before its `fatal`th write."""

    def __init__(self, fatal=None):
        self.messages, self.fatal, self.writes = (), fatal, 0

    def note(self, messages):
        self.writes += 1
        if self.writes == self.fatal:
            raise Killed
        self.messages = messages

    def update(self, webhook, texts):
        return update(webhook, texts, self.messages, self.note)


@pytest.fixture
def discord():
    with Discord() as server:
        yield server


@pytest.fixture
def waits():
    return []


@pytest.fixture
def webhook(discord, waits):
    with Webhook(discord.address, sleep=waits.append) as hook:
        yield hook


def test_a_long_dispatch_is_posted_edited_and_deleted_over_one_connection(discord, webhook):
    record, parts = Record(), messages("word " * 1000)
    assert record.update(webhook, parts) == Changes(3, 0, 0, 0) and discord.channel == parts
    assert record.update(webhook, parts) == Changes(0, 0, 0, 0) and len(discord.requests) == 3
    assert record.update(webhook, [parts[0], "less"]) == Changes(0, 1, 1, 0) and discord.channel == [parts[0], "less"]
    assert record.update(webhook, []) == Changes(0, 0, 2, 0) and discord.channel == []
    assert all(body["allowed_mentions"] == {"parse": []} for method, _, body in discord.requests if method != "DELETE")
    assert len(discord.connections) == 1


def test_a_threads_webhook_keeps_its_thread(discord, webhook):
    with Webhook(f" {discord.address}/?thread_id=9&wait=false\n") as thread:
        thread.edit(thread.post("a"), "b")
        assert thread.key != webhook.key
    assert [query for _, query, _ in discord.requests] == [{"thread_id": "9", "wait": "true"}, {"thread_id": "9"}]


def test_it_waits_as_long_as_it_is_told_and_tries_again_after_a_server_error(discord, webhook, waits):
    discord.faults = [(429, {}, {"Retry-After": "7"}), (429, {"retry_after": 1.5}, {}), (502, None, {})]
    webhook.post("a")
    assert waits == [7, 1.5, 2] and discord.channel == ["a"]


def test_it_pauses_when_its_allowance_is_spent(discord, webhook, waits):
    discord.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "50"}
    webhook.post("a")
    webhook.post("b")
    assert len(waits) == 1 and 0 < waits[0] <= 50


@pytest.mark.parametrize(
    ("faults", "cause"),
    [([(500, None, {})] * ATTEMPTS, "error 500"), ([(429, {}, {"Retry-After": "1337"})], "1,337 seconds")],
)
def test_after_a_failure_the_next_run_carries_on(discord, webhook, faults, cause):
    record, discord.faults = Record(), [None, *faults]
    with pytest.raises(Refusal, match=cause):
        record.update(webhook, ["a", "b", "c"])
    assert record.update(webhook, ["a", "b", "c"]) == Changes(2, 0, 0, 0) and discord.channel == ["a", "b", "c"]


def test_a_post_that_times_out_is_not_sent_again_unreported(discord, webhook):
    record, discord.faults = Record(), ["silence"]
    with Webhook(discord.address, timeout=0.3) as hasty, pytest.raises(Unconfirmed, match="in time"):
        record.update(hasty, ["a"])
    assert len(discord.requests) <= 1
    assert record.update(webhook, ["a"]) == Changes(1, 0, 0, 1)
    assert record.update(webhook, ["a"]) == Changes(0, 0, 0, 0)


@pytest.mark.parametrize("fatal", range(1, 7))
def test_a_kill_at_any_point_skips_nothing_and_repeats_only_what_it_reports(discord, webhook, fatal):
    record = Record(fatal)
    with pytest.raises(Killed):
        record.update(webhook, ["a", "b", "c"])
    changes = record.update(webhook, ["a", "b", "c"])
    assert list(dict.fromkeys(discord.channel)) == ["a", "b", "c"]
    assert len(discord.channel) - 3 == changes.unconfirmed == (fatal % 2 == 0)


def test_an_edit_that_was_not_noted_is_put_right_even_if_the_text_changes_back(discord, webhook):
    record = Record(fatal=4)
    record.update(webhook, ["a"])
    with pytest.raises(Killed):
        record.update(webhook, ["b"])
    record.update(webhook, ["a"])
    assert discord.channel == ["a"]


def test_a_message_that_a_moderator_deleted_stays_deleted(discord, webhook):
    record = Record()
    record.update(webhook, ["a", "b"])
    discord.messages.clear()
    record.update(webhook, ["c"])
    assert discord.channel == []


def test_a_webhook_that_is_gone_is_called_once(discord, webhook):
    message, discord.gone = webhook.post("a"), True
    for call in (lambda: webhook.post("b"), lambda: webhook.delete(message)):
        with pytest.raises(WebhookGone, match="deleted"):
            call()
    assert len(discord.requests) == 3


@pytest.mark.parametrize("text", ["", "x" * 2001])
def test_a_text_that_discord_would_refuse_is_not_sent(discord, webhook, text):
    with pytest.raises(Refusal, match="2,000"):
        webhook.post(text)
    assert discord.requests == []


def test_the_address_is_in_no_error_and_no_log(discord, caplog):
    caplog.set_level(logging.DEBUG)
    discord.faults = [(400, {"message": discord.address}, {}), (200, "a page", {})]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        unheard = f"http://127.0.0.1:{deaf.getsockname()[1]}/api/webhooks/1/{TOKEN}"
        for address in (discord.address, discord.address, discord.address + "x", unheard, TOKEN, f"http://[{TOKEN}"):
            with pytest.raises(Refusal) as refusal, Webhook(address, sleep=lambda _: None) as hook:
                assert TOKEN not in repr(hook) + hook.key
                hook.post("a")
            assert TOKEN not in "".join(traceback.format_exception(refusal.value)) + refusal.value.hint
    assert caplog.text and TOKEN not in caplog.text


def test_the_address_is_never_sent_unencrypted():
    with pytest.raises(Refusal, match="https"):
        Webhook(f"http://discord.invalid/api/webhooks/1/{TOKEN}")
