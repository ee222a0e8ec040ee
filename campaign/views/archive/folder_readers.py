"""Keep a published folder to one campaign and one reader."""

from campaign.ledger.headings import name_key
from campaign.ledger.things import in_id_order
from campaign.store.journal.seals import shortened
from campaign.store.transaction import Transaction
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import Refusal, listing
from combat.spelling import flag
from reports.archive.folder import Folder
from reports.archive.manifest import Manifest, Owner
from reports.documents.document import Letterhead, whose_copy

_MOST_NAMED = 10


def owner(view: ViewerFilter) -> Owner:
    """Identify the campaign and the reader, in terms that outlast a rename, a new faction or a succession."""
    founding = _seal(view.transaction, 1)
    if not view.viewer:
        return Owner(founding, None if view.viewer is None else [])
    cast = view.transaction.cast()
    named = [each for each in cast if each.id in view.viewer and each.leader not in view.viewer]
    player, *others = {name_key(each.player or "") for each in named}
    playing = (each for each in cast if not each.retired and "dead" not in each.conditions)
    whole = not others and all(each in named for each in playing if name_key(each.player or "") == player)
    return Owner(founding, in_id_order(each.id for each in named), player if whole else "")


def claim(view: ViewerFilter, folder: Folder, head: Letterhead, now: Owner, then: Manifest | None) -> None:
    """Refuse a folder that is another campaign's or another reader's.

    For the public, clear a reader's pages out, and refuse if any would stay, however deep and whatever its name.
    """
    if then is None:
        same_campaign, same_reader, readers = _by_its_pages(view.transaction, folder, head)
    else:
        same_campaign, same_reader, readers = _by_its_manifest(view, then, now)
    if not same_campaign:
        raise Refusal(
            f"{folder.root} holds the archive of another campaign.", "Publish into a new folder.", code="already_exists"
        )
    if same_reader:
        if now.characters == [] and (secret := folder.secret_pages(then.files() if then else ())):
            raise Refusal(
                f"{folder.root} can't be made public: these files in it are another reader's copy, "
                f"and may hold secrets: {_some(secret)}.",
                "Move them out of it, or publish into a new folder.",
                code="already_exists",
            )
        return
    if now.characters != []:
        raise Refusal(
            f"{folder.root} was published for another reader ({readers}), and a folder keeps its reader.",
            "Publish this copy into a folder of its own.",
            code="already_exists",
        )
    if left := folder.leftovers():
        raise Refusal(
            f"{folder.root} can't be made public ({readers}): these edited or copied pages would stay, "
            f"and may hold secrets: {_some(left)}.",
            "Move them out of it, or publish into a new folder. "
            f"To keep its reader, give {flag('with_secrets')} or name them again.",
            code="already_exists",
        )
    folder.clear()


def _some(paths: list[str]) -> str:
    return listing([*paths[:_MOST_NAMED], *[f"{len(paths) - _MOST_NAMED:,} more"] * (len(paths) > _MOST_NAMED)])


def _by_its_manifest(view: ViewerFilter, then: Manifest, now: Owner) -> tuple[bool, bool, str]:
    """Read from the manifest whether the campaign and the reader are the same, and whose copy the folder is."""
    was = then.owner or Owner("", _without_factions(view, then.reader))
    same_campaign = was.founding == now.founding or has_seal(view.transaction, then.seal)
    same_reader = was.characters == now.characters or (bool(now.player) and was.player == now.player)
    return same_campaign, same_reader, whose_copy(was.characters)


def _by_its_pages(transaction: Transaction, folder: Folder, head: Letterhead) -> tuple[bool, bool, str]:
    """Answer as `_by_its_manifest` does, for a folder with none.

    Only its front page has a seal; the others give the title.
    """
    heads = folder.letterheads()
    if seals := [each.seal for each in heads if each.seal]:
        same_campaign = all(has_seal(transaction, seal) for seal in seals)
    else:
        same_campaign = all(each.campaign.split() == head.campaign.split() for each in heads)
    others = sorted({each.audience for each in heads if each.audience.split() != head.audience.split()})
    return same_campaign, not others, "; ".join(others)


def _without_factions(view: ViewerFilter, reader: list[str] | None) -> list[str] | None:
    """Drop the factions from a reader.

    A manifest with no owner lists a character with the factions that they then led.
    """
    people = [each for each in reader or () if not getattr(view.transaction.get(each), "is_faction", False)]
    return people or reader


def has_seal(transaction: Transaction, seal: str) -> bool:
    entry = int(seal[1:].partition(":")[0])
    return 1 <= entry <= transaction.head and seal == _seal(transaction, entry)


def _seal(transaction: Transaction, entry: int) -> str:
    return shortened(entry, transaction.entry(entry).seal)
