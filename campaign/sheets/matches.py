"""Which Asset each row of a roster means. Assets can share a name, change it, and change hands."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from campaign.ledger.headings import name_key, naming
from campaign.ledger.things import Asset, folded
from campaign.sheets.rows import Row
from campaign.store.transaction import Transaction


class _Claim(NamedTuple):
    """An Asset that a character has held since an entry, or once did, under one of its names."""

    asset: Asset
    holder: str
    name: str
    since: int


def match(transaction: Transaction, rows: Mapping[str, Sequence[Row]]) -> dict[int, Asset]:
    """From each character's rows to an Asset for each row's number. No Asset answers for two rows.

    Rows take the Assets that they describe exactly, and then their other namesakes in order.
    """
    wanted = {(holder, name_key(row.asset)) for holder in rows for row in rows[holder] if row.asset}
    claims = [
        claim for holder in rows for claim in _claims(transaction, holder) if (claim.holder, claim.name) in wanted
    ]
    claimants = Counter(claim.asset.id for claim in claims)

    def priority(claim: _Claim) -> tuple[bool, bool, int]:
        # One that several rows could mean goes to its first holder, or the later holder's own would be left over.
        contested = claimants[claim.asset.id] > 1
        return not contested, not (contested or in_hand(claim.asset, claim.holder)), claim.since

    claims.sort(key=priority)
    matched: dict[int, Asset] = {}
    taken: set[str] = set()

    def pair(of_row: Callable[[Row], Hashable], of_asset: Callable[[Asset], Hashable]) -> None:
        waiting: dict[Hashable, deque[Row]] = defaultdict(deque)
        for holder in rows:
            for row in rows[holder]:
                if row.asset and row.number not in matched:
                    waiting[holder, name_key(row.asset), of_row(row)].append(row)
        for asset, holder, name, _ in claims:
            if asset.id not in taken and (queue := waiting.get((holder, name, of_asset(asset)))):
                matched[queue.popleft().number] = asset
                taken.add(asset.id)

    pair(lambda row: _description(row, row.asset_tags), lambda asset: _description(asset, asset.tags))
    pair(lambda _: None, lambda _: None)
    return matched


def in_hand(asset: Asset, holder: str) -> bool:
    return asset.holder == holder and asset.status == "held"


def _claims(transaction: Transaction, holder: str) -> list[_Claim]:
    filed = transaction.index.filed(naming("A", holder))
    return [
        _Claim(asset, holder, name, filed[asset.id])
        for asset in transaction.naming(Asset, holder)
        if asset.holder == holder or transaction.stands(filed[asset.id])
        for name in dict.fromkeys(map(name_key, (*asset.former, asset.name)))
    ]


def _description(it: Row | Asset, tags: tuple[str, ...]) -> Hashable:
    flags = bool(it.single_use), bool(it.secret)
    return frozenset(it.scales), it.points or 0, (it.requires or "").casefold(), frozenset(folded(tags)), flags
