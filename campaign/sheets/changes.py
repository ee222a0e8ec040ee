"""An import's receipt: what each row added or changed, in words."""

from typing import Any, cast

from campaign import results
from campaign.ledger import limits
from campaign.ledger.headings import name_key
from campaign.sheets.comparisons import words
from campaign.sheets.kinds import SESSIONS, label_of
from campaign.sheets.names import Names
from campaign.sheets.records import Values
from campaign.sheets.rows import Row


class ChangeList:
    """The lines of an import's receipt, as they are gathered, for a `terminal` or else a page."""

    def __init__(self, names: Names, terminal: bool) -> None:
        self.listed: list[results.SheetChange] = []
        self._names, self._terminal = names, terminal

    def added(self, row: Row, values: Values) -> None:
        shown = {name: value for name, value in values.items() if name not in (row.kind.first.name, "holder")}
        details = [self._detail(row, name, value) for name, value in shown.items() if value is not False]
        details += [f"{name}: {words(None, value)}" for name, value in row.own.items()]
        self._list(row, "add", row.name, details)

    def edited(self, row: Row, changed: Values, held: Values, own: Values, held_own: Values) -> None:
        """`held_own` goes by the keys of the fields' names."""
        details = [self._detail(row, name, value, held) for name, value in changed.items()]
        details += [f"{name}: {words(None, held_own.get(name_key(name)))} → {words(None, own[name])}" for name in own]
        if details:
            self._list(row, "edit", self._names.name(row.thing) if row.thing else row.name, details)

    def _detail(self, row: Row, name: str, value: Any, held: Values | None = None) -> str:
        field = row.kind.by_name[name]
        is_added = isinstance(value, tuple) and field.holds != "scale"
        was = "" if held is None else "+ " if is_added else f"{words(field, held[name], self._name)} → "
        label = field.keyword.replace("_", "-") if self._terminal else label_of(name)
        return f"{label}: {was}{words(field, value, self._name)}"

    def _name(self, text: str) -> str:
        """A faction that is yet to be added has no id."""
        return self._names.name(text) if limits.ID.fullmatch(text) and text[0] in "CWL" else text

    def _list(self, row: Row, action: Any, name: str, details: list[str]) -> None:
        holder = row.values.get("holder") and self._names.find("C", row.values["holder"])
        self.listed.append(
            {
                "row": row.spot.number,
                "sheet": row.spot.table.title,
                "action": action,
                "type": cast(Any, row.kind.type),
                "id": row.thing or row.name,
                "name": f"Play session {name}" if row.kind is SESSIONS else name,
                "holder_name": self._names.name(holder) if holder else None,
                "details": details,
            }
        )
