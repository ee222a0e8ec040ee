"""Announce dispatches as they are issued, on a thread of its own, so that Discord never holds up play."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from campaign import Campaign
from campaign.background import in_background
from campaign.discord.poster import Poster
from campaign.discord.refusals import Gone
from campaign.discord.webhook import Webhook
from combat.refusal import Refusal

_LONGEST_PAUSE = 300.0
_TIME_TO_FINISH = 5.0


@contextmanager
def announcing(
    campaign: Campaign, report: Callable[[str], None], webhook: str | None = None, every: float = 2.0
) -> Iterator[None]:
    """Announce whatever falls due while the block runs, and tell `report` of each warning and failure.

    A missing or malformed address is refused at once. The block is one run: it repeats no unconfirmed post.
    """
    campaign.announce_from_now(webhook=webhook)

    def watch(stopped: threading.Event) -> None:
        with Webhook(webhook) as hook:
            _watch(campaign, Poster(hook), report, every, stopped)

    with in_background("announcer", watch, _TIME_TO_FINISH):
        yield


def _watch(
    campaign: Campaign, poster: Poster, report: Callable[[str], None], every: float, stopped: threading.Event
) -> None:
    """Announce after each new entry. What failed is tried again with growing pauses, which delay nothing new."""
    seen, failure, pause, retry_at, ending = None, None, every, 0.0, False
    while not ending:
        ending = stopped.wait(every)
        try:
            seal = campaign.status(calendar=False)["seal"]
            if seal != seen or (failure and (ending or time.monotonic() >= retry_at)):
                seen = seal
                for warning in campaign._announce(poster)["warnings"]:
                    report(warning)
                failure, pause = None, every
        except Gone as refusal:
            report(f"Announcing has stopped. {refusal.message} {refusal.hint}")
            return
        except Refusal as refusal:
            if refusal.message != failure:
                report(f"Announcing goes on. {refusal.message}")
            failure, pause = refusal.message, min(pause * 2, _LONGEST_PAUSE)
            retry_at = time.monotonic() + pause
