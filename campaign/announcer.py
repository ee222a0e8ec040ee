"""Announce dispatches as they are issued, on a thread of its own, so that Discord never holds up play."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from campaign import Campaign
from campaign.discord import WebhookGone
from combat.refusal import Refusal

_LONGEST_PAUSE = 300.0
_TIME_TO_FINISH = 5.0


@contextmanager
def announcing(
    campaign: Campaign, report: Callable[[str], None], webhook: str | None = None, every: float = 2.0
) -> Iterator[None]:
    """`report` is told of each warning and failure. A missing or malformed address is refused at once."""
    campaign.announce_from_now(webhook=webhook)
    stopped = threading.Event()

    def watch() -> None:
        announced, pause, ending = None, every, False
        while not ending:
            ending = stopped.wait(pause)
            try:
                if (seal := campaign.status(calendar=False)["seal"]) != announced:
                    for warning in campaign.announce(webhook=webhook)["warnings"]:
                        report(warning)
                announced, pause = seal, every
            except WebhookGone as refusal:
                report(f"Announcing has stopped. {refusal.message}")
                return
            except Refusal as refusal:
                report(f"Announcing will be tried again. {refusal.message}")
                pause = min(pause * 2, _LONGEST_PAUSE)

    thread = threading.Thread(target=watch, name="announcer", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(_TIME_TO_FINISH)
