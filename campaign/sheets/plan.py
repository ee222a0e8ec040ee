"""What a roster would add to the ledger or change in it. The preview and the import both use this one plan."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign import results
from campaign.ledger import events as ev
from campaign.ledger import limits
from campaign.ledger.headings import called, name_key
from campaign.ledger.things import Asset, Character, folded
from campaign.sheets.matches import in_hand, match
from campaign.sheets.rows import Row, bad_cell
from campaign.store.transaction import Transaction
from combat.facts import Event
from combat.refusal import Refusal
from combat.spelling import action, for_terminal


class Step(NamedTuple):
    event: Event
    change: results.RosterChange


class Plan:
    """An empty cell changes nothing, and nothing is ever removed, moved or revealed."""

    def __init__(self, transaction: Transaction, rows: Sequence[Row]) -> None:
        self.steps: list[Step] = []
        self.warnings: list[str] = []
        self._transaction, self._ids = transaction, transaction.draft()
        self._characters: dict[str, Character] = {}
        holders = [self._character(row) for row in rows]
        theirs: dict[str, list[Row]] = {}
        for holder, row in zip(holders, rows, strict=True):
            theirs.setdefault(holder.id, []).append(row)
        assets = match(transaction, {who: theirs[who] for who in theirs if transaction.get(who)})
        for number, (holder, row) in enumerate(zip(holders, rows, strict=True), 1):
            if row is theirs[holder.id][0]:
                self._add_or_edit_character(holder, theirs[holder.id])
            if row.number in assets:
                self._update(assets[row.number], holder, row)
            elif row.asset:
                self._add_asset(row.asset, holder, row)
            if number % 1_000 == 0:
                transaction.progress("Comparing the roster", number, len(rows))

    def _character(self, row: Row) -> Character:
        """Whoever has the whole name, else whoever gave it up last, else someone new."""
        key = name_key(row.character)
        if key not in self._characters:
            filed = self._transaction.index.filed(called(row.character))
            namesakes = self._transaction.under(called(row.character), Character)
            self._characters[key] = max(
                (who for who in namesakes if key in map(name_key, (who.name, *who.former))),
                key=lambda who: (name_key(who.name) == key, filed[who.id]),
                default=None,
            ) or Character(self._ids.new_id("C"), row.character, None, ())
        return self._characters[key]

    def _add_or_edit_character(self, who: Character, rows: Sequence[Row]) -> None:
        player, tags = _player(rows), _missing([tag for row in rows for tag in row.tags], who.tags, rows[0], "Tags")
        if not self._transaction.get(who.id):
            added = ev.CharacterAdded(character=who.id, name=who.name, player=player, tags=tags)
            self._step(added, rows[0], who.name, None, _details(None, {"player": player, "tags": tags}))
            return
        player = player if player and name_key(player) != name_key(who.player or "") else None
        if details := _details(who, {"player": player, "tags": tags}):
            edited = ev.CharacterEdited(character=who.id, player=player, tagged=tags, untagged=())
            self._step(edited, rows[0], who.name, None, details)

    def _add_asset(self, name: str, holder: Character, row: Row) -> None:
        fields: dict[str, Any] = {
            "scales": row.scales,
            "points": row.points or 0,
            "requires": row.requires,
            "tags": row.asset_tags,
            "single_use": bool(row.single_use),
            "secret": bool(row.secret),
        }
        added = ev.AssetAdded(asset=self._ids.new_id("A"), name=name, holder=holder.id, **fields)
        self._step(added, row, name, holder.name, _details(None, fields))

    def _update(self, asset: Asset, holder: Character, row: Row) -> None:
        cited = f"Row {row.number}: {asset.name} ({asset.id})"
        if not in_hand(asset, holder.id):
            fate = (
                f"passed to {self._transaction.character(asset.holder).name}"
                if asset.status == "held"
                else asset.status
            )
            self.warnings.append(f"{cited} has been {fate}, and is left as it is.")
            return
        if row.secret not in (None, asset.secret):
            secrecy = (
                f"secret: {action('reveal', asset.id)} reveals it" if asset.secret else "public, as it is already known"
            )
            self.warnings.append(for_terminal(f"{cited} stays {secrecy}."))
        same_tag = (row.requires or "").casefold() == (asset.requires or "").casefold()
        fields: dict[str, Any] = {
            "scales": row.scales if row.scales and set(row.scales) != set(asset.scales) else None,
            "points": None if row.points == asset.points else row.points,
            "requires": None if same_tag else row.requires,
            "single_use": None if row.single_use == asset.single_use else row.single_use,
        }
        tags = _missing(row.asset_tags, asset.tags, row, "Asset tags")
        if details := _details(asset, fields | {"tags": tags}):
            edited = ev.AssetEdited(asset=asset.id, tagged=tags, untagged=(), **fields)
            self._step(edited, row, asset.name, holder.name, details)

    def _step(self, event: Event, row: Row, name: str, holder: str | None, details: list[str]) -> None:
        change: results.RosterChange = {
            "row": row.number,
            "action": "add" if event.creates else "edit",
            "type": "asset" if holder else "character",
            "id": event.subject or "",
            "name": name,
            "holder_name": holder,
            "details": details,
        }
        self.steps.append(Step(event, change))


def _player(rows: Sequence[Row]) -> str | None:
    first, *others = [row for row in rows if row.player] or rows[:1]
    for row in others:
        if name_key(row.player or "") != name_key(first.player or ""):
            clash = f"{row.character} is played by “{row.player}” here, but by “{first.player}” in row {first.number}."
            raise bad_cell(row.number, "Player", clash, "Make the rows agree, or leave one cell empty.")
    return first.player


def _missing(wanted: Sequence[str], held: Sequence[str], row: Row, column: str) -> tuple[str, ...]:
    known = folded(held)
    try:
        return limits.tags(tag for tag in dict.fromkeys(wanted) if tag.casefold() not in known)
    except Refusal as refusal:
        raise bad_cell(row.number, column, refusal.cause, refusal.advice) from None


def _details(before: Character | Asset | None, fields: dict[str, Any]) -> list[str]:
    """Each field that is set, in words."""
    details = []
    for field, value in fields.items():
        if value is None or value == () or (value is False and before is None):
            continue
        was = "" if before is None else "+ " if field == "tags" else f"{_words(getattr(before, field))} → "
        details.append(f"{field.replace('_', '-')}: {was}{_words(value)}")
    return details


def _words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(value) or "any"
    return "none" if value is None else str(value)
