"""Post to a Discord webhook, and keep what was posted up to date.

The address is a credential, so no message, log or `repr` holds it.
"""

import hashlib
import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import httpx

from combat.refusal import Refusal

MAX_CHARACTERS = 2_000
ATTEMPTS = 5
TIMEOUT = 15.0
LONGEST_WAIT = 60.0

_UNKNOWN_MESSAGE = 10008  # Discord's code. A webhook that is gone also answers 404, with another.
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_COPY = "In Discord, open the channel's settings, then Integrations and Webhooks, and copy a webhook's URL."
_LATER = "Announce again later. It carries on where it stopped."
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class WebhookGone(Refusal):
    """Discord bans those who keep calling such a webhook, so stop."""


class Unconfirmed(Refusal):
    """The request was sent, and may or may not have been carried out."""


class Message(NamedTuple):
    """One that was posted, with the digest of its text. Without an `id` it was begun and never confirmed."""

    id: str | None
    digest: str


class Changes(NamedTuple):
    """`unconfirmed` counts earlier posts of which the channel may hold a copy that can't be edited or deleted."""

    posted: int
    edited: int
    deleted: int
    unconfirmed: int


class Webhook:
    """`key` names it in a record of what was posted, and does not give its address away."""

    def __init__(self, address: str, timeout: float = TIMEOUT, sleep: Callable[[float], None] = time.sleep) -> None:
        url = _checked(address.strip())
        self._url = url.copy_with(path=url.path.rstrip("/"), query=None, fragment=None)
        thread = url.params.get("thread_id")
        self._query = {"thread_id": thread} if thread else {}
        self.key = digest(f"{self._url.path.rpartition('/webhooks/')[2]} {thread}")
        self._sleep, self._ready_at = sleep, 0.0
        self._client = httpx.Client(timeout=timeout, trust_env=url.host not in _LOOPBACK)
        logging.getLogger("httpx").addFilter(self._fit_to_log)  # httpx logs each request's address

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
        logging.getLogger("httpx").removeFilter(self._fit_to_log)

    def post(self, text: str) -> str:
        """The new message's id."""
        message = str(_json(self._send("POST", None, text)).get("id"))
        if not (message.isascii() and message.isdigit()):
            raise Unconfirmed(
                "The webhook's answer held no message id, so it may not be Discord's.", _COPY, code="unavailable"
            )
        return message

    def edit(self, message: str, text: str) -> None:
        """A message that someone has deleted in Discord stays deleted."""
        self._send("PATCH", message, text)

    def delete(self, message: str) -> None:
        self._send("DELETE", message, None)

    def _fit_to_log(self, record: logging.LogRecord) -> bool:
        return str(self._url) not in record.getMessage()

    def _send(self, method: str, message: str | None, text: str | None) -> httpx.Response:
        if text is not None and not 0 < len(text) <= MAX_CHARACTERS:
            raise Refusal(
                f"Discord takes messages of 1 to {MAX_CHARACTERS:,} characters.", "Split the text.", code="over_limit"
            )
        url = f"{self._url}/messages/{message}" if message else self._url
        query = self._query if message else self._query | {"wait": "true"}
        body = None if text is None else {"content": text, "allowed_mentions": {"parse": []}}
        wait, cause = self._ready_at - time.monotonic(), ""
        for attempt in range(ATTEMPTS):
            if wait > LONGEST_WAIT:
                raise Refusal(f"Discord asks for a pause of {wait:,.0f} seconds.", _LATER, code="unavailable")
            if wait > 0:
                self._sleep(wait)
            wait = 0.5 * 2**attempt
            try:
                answer = self._client.request(method, url, params=query, json=body)
            except httpx.RequestError as error:
                late = isinstance(error, httpx.TimeoutException)
                cause = "it did not answer in time" if late else "the connection failed"
                if method == "POST" and not isinstance(error, _NEVER_SENT):  # a second try could post it twice
                    raise Unconfirmed(
                        f"Discord did not confirm a message: {cause}.", _LATER, code="unavailable"
                    ) from None
                continue
            if answer.status_code == 429:
                cause = "it is limiting the rate of messages"
                wait = _seconds(answer.headers.get("Retry-After"), _json(answer).get("retry_after")) or wait
            elif answer.is_server_error:
                cause = f"it answered with error {answer.status_code}"
            else:
                if answer.headers.get("X-RateLimit-Remaining") == "0":
                    self._ready_at = time.monotonic() + _seconds(answer.headers.get("X-RateLimit-Reset-After"))
                return _accepted(answer, bool(message))
        raise Refusal(f"Discord could not be reached in {ATTEMPTS} tries: {cause}.", _LATER, code="unavailable")


def update(
    webhook: Webhook, texts: Sequence[str], before: Sequence[Message], note: Callable[[tuple[Message, ...]], None]
) -> Changes:
    """Make the messages of one dispatch say `texts`; with none, delete them.

    `note` must store what it is given before it returns, and the last that it stored is the next call's `before`.
    A webhook can neither list its messages nor recognise a repeat. So each post is noted before it is sent and again
    once it is confirmed: after a kill nothing is skipped, at most one message is repeated, and the caller is told.
    """
    messages = [message for message in before if message.id]
    unconfirmed = [message for message in before if not message.id]  # kept on record until they are reported
    posted = edited = deleted = 0
    while len(messages) > len(texts):
        webhook.delete(messages.pop().id or "")
        note((*messages, *unconfirmed))
        deleted += 1
    for place, text in enumerate(texts):
        if place == len(messages):
            note((*messages, *unconfirmed, Message(None, digest(text))))
            try:
                messages.append(Message(webhook.post(text), digest(text)))
            except Refusal as refusal:
                if not isinstance(refusal, Unconfirmed):
                    note((*messages, *unconfirmed))
                raise
            posted += 1
        elif messages[place].digest != digest(text):
            messages[place] = messages[place]._replace(digest="")  # until it is confirmed, it may say either
            note((*messages, *unconfirmed))
            webhook.edit(messages[place].id or "", text)
            messages[place] = messages[place]._replace(digest=digest(text))
            edited += 1
        else:
            continue
        note((*messages, *unconfirmed))
    if unconfirmed:
        note(tuple(messages))
    return Changes(posted, edited, deleted, len(unconfirmed))


def planned(texts: Sequence[str], before: Sequence[Message]) -> Changes:
    """What `update` would do."""
    posted = [message.digest for message in before if message.id]
    edited = sum(digest(text) != old for text, old in zip(texts, posted, strict=False))
    more = len(texts) - len(posted)
    return Changes(max(more, 0), edited, max(-more, 0), len(before) - len(posted))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _checked(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
        private = url.scheme == "https" or (url.scheme == "http" and url.host in _LOOPBACK)
        if private and url.host and url.path.strip("/"):
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise Refusal("The webhook's address is not a whole URL that starts with https.", _COPY, code="invalid_argument")


def _accepted(answer: httpx.Response, to_message: bool) -> httpx.Response:
    code = _json(answer).get("code")
    if answer.is_success or (to_message and code == _UNKNOWN_MESSAGE):
        return answer
    if answer.status_code in (401, 404):
        raise WebhookGone(
            "Discord does not know this webhook: it was deleted, or its address is mistyped.", _COPY, code="unavailable"
        )
    detail = f", code {code}" if isinstance(code, int) else ""  # its words are left out, as they may quote the address
    raise Refusal(f"Discord refused the message (status {answer.status_code}{detail}).", _COPY, code="unavailable")


def _json(answer: httpx.Response) -> dict[str, Any]:
    try:
        body = answer.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _seconds(*values: object) -> float:
    """The first that is a length of time, else 0."""
    for value in values:
        try:
            if float(str(value)) > 0:
                return float(str(value))
        except ValueError:
            continue
    return 0.0
