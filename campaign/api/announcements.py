"""Announce the public copy of dispatches in Discord, and keep what was posted true."""

import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from campaign.api.base import CampaignBase
from campaign.results.voice import Announced, Announcement
from campaign.store.posts import Posts
from combat.refusal import Refusal
from combat.spelling import action, flag

if TYPE_CHECKING:
    from campaign.discord import Message, Webhook


class AnnouncementCommands(CampaignBase):
    def announce(
        self, thing: str | None = None, *, since: str | None = None, dry_run: bool = False, webhook: str | None = None
    ) -> Announcement:
        """Post a dispatch, a scenario's latest or `recap`; or else whatever is due, and correct what has changed.

        `webhook` is its address: by default MYRIAD_WEBHOOK. `since` is the first dispatch due, from now on.
        """
        from campaign.discord import Webhook
        from campaign.views import announcements

        self._outside_a_batch("announce")
        if thing and since:
            raise Refusal(
                f"{flag('since')} is for announcing everything that is due.",
                "Give either it or one thing to announce.",
                code="invalid_argument",
            )
        with Webhook(_address(webhook)) as hook:
            with self._view() as view:
                posts = Posts(view.transaction.connection, hook.key)
                named = announcements.subject(view, thing) if thing else None
                first = announcements.first_due(view, since, posts.since())
                subjects = [named] if named else announcements.due(view, first, posts.all())
                moved = not named and first != posts.since()
            if first is not None and moved and not dry_run:
                with self._transaction(write=True) as transaction:
                    Posts(transaction.connection, hook.key).start(first)
            done = [each for subject in subjects for each in self._announce(hook, subject, dry_run)]
        warnings = [
            f"An earlier post of {each['subject']} was never confirmed, so the channel may hold a spare copy of it. "
            "That can only be deleted by hand."
            for each in done
            if each["unconfirmed"]
        ]
        if first is None and not named:
            start = view.remark("No dispatch is due at this webhook yet.", f"{action('announce', since='D1')} starts.")
            warnings.append(f"{start} Name any dispatch as the first.")
        return {"dry_run": dry_run, "announced": done, "warnings": warnings}

    def announce_from_now(self, *, webhook: str | None = None) -> None:
        """Make the next dispatch the first that is due at a webhook, unless it has a first already. Nothing is sent."""
        from campaign.discord import Webhook

        self._outside_a_batch("announce")
        with Webhook(_address(webhook)) as hook, self._transaction(write=True) as transaction:
            posts = Posts(transaction.connection, hook.key)
            posts.start(posts.since() or transaction.states.last_number("D") + 1)

    def _announce(self, hook: "Webhook", subject: str, dry_run: bool) -> Iterator[Announced]:
        """Each is read just before it is sent, and no transaction waits on Discord."""
        from campaign import discord
        from campaign.views.announcements import public_copy

        with self._view() as view:
            texts = public_copy(view, subject)
            noted = Posts(view.transaction.connection, hook.key).all(subject).get(subject, ())
        before = [discord.Message(*message) for message in noted]
        changes = discord.planned(texts, before)
        if any(changes):
            if not dry_run:
                changes = discord.update(hook, texts, before, partial(self._note, hook.key, subject, list(before)))
            yield {
                "subject": subject,
                "messages": texts,
                "posted": changes.posted,
                "edited": changes.edited,
                "deleted": changes.deleted,
                "unconfirmed": changes.unconfirmed,
            }

    def _note(self, webhook: str, subject: str, last: "list[Message]", messages: "tuple[Message, ...]") -> None:
        with self._transaction(write=True) as transaction:
            posts = Posts(transaction.connection, webhook)
            if list(posts.all(subject).get(subject, ())) != last:
                raise Refusal(
                    f"Another run is announcing {subject} to this webhook.",
                    f"Let it finish. The channel may hold a spare copy of {subject}.",
                    code="unavailable",
                )
            posts.note(subject, messages)
        last[:] = messages


def _address(given: str | None) -> str:
    address = given or os.environ.get("MYRIAD_WEBHOOK")
    if not address:
        raise Refusal(
            "There is no webhook to post to.",
            f"Set MYRIAD_WEBHOOK to a Discord webhook's URL, or give {flag('webhook', 'URL')}.",
            code="invalid_argument",
        )
    return address
