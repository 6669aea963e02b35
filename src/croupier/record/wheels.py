"""Checking that the layouts of a shared wheel all tell of the same throws.

Each layout has lines of its own, which `table` checks. When one layout has a line about the wheel, such as `closed`,
every other layout owes the same line, and no other business may come before they have all had it.
The layouts that have a seed must have the same one. At a live wheel, only those with lucky numbers have a seed.
"""

from collections import deque
from typing import Any

from croupier.record.reading import Fault
from croupier.record.table import Line, RecordedTable
from croupier.text import quoted

# The lines about a wheel, with the fields in which its layouts must agree.
_AGREED = {
    "round_opened": (),
    "redrawn": (),
    "closed": ("draw",),
    "reopened": (),
    "no_spin": ("reason",),
    "result": ("pocket", "revision"),
    "corrected": ("wrong", "pocket"),
}


class RecordedWheels:
    """The wheels that have several layouts, and the lines that those layouts still owe."""

    def __init__(self) -> None:
        self._layouts: dict[str, list[RecordedTable]] = {}
        self._owed: dict[str, deque[tuple[Any, ...]]] = {}

    def share(self, table: RecordedTable, other: RecordedTable | None) -> None:
        if other is None or other is table or not other.is_open:
            raise Fault("cannot-share")
        if (table.wheel, table.pace) != (other.wheel, other.pace):
            raise Fault("other-wheel")
        layouts = self._layouts[table.id] = self._layouts.setdefault(other.id, [other])
        layouts.append(table)
        self._owed[table.id] = deque([("round_opened",)])

    def commitments_beside(self, table: RecordedTable) -> set[str]:
        """The commitments that are in force at the other layouts of a table's wheel, and whose seeds are unseen."""
        others = (each for each in self._layouts.get(table.id, ()) if each is not table and each.id not in self._owed)
        return {each.commitment for each in others if each.commitment and each.is_open and not each.owes}

    def follow(self, line: Line) -> None:
        """Take any line, before its table does."""
        kind, key = line["type"], line.get("table", "")
        told = (kind, *(line[name] for name in _AGREED.get(kind, ())))
        if owed := self._owed.get(key):
            if told != owed.popleft():
                raise Fault("layouts-differ")
            if not owed:
                del self._owed[key]
            return
        if self._owed and kind != "paid" and not (kind == "result" and line["revision"] and key in self._layouts):
            self.check_nothing_owed()
        if kind in _AGREED:
            for other in self._layouts.get(key, ()):
                if other.id != key and _concerns(line, other):
                    self._owed.setdefault(other.id, deque()).append(told)

    def check_nothing_owed(self) -> None:
        for key, owed in self._owed.items():
            raise Fault("layout-line-missing", kind=owed[0][0], table=quoted(key))


def _concerns(line: Line, layout: RecordedTable) -> bool:
    """A layout that has yet to see a number stays open while the others correct theirs."""
    if layout.shut:
        return False
    is_correcting = line["type"] in ("corrected", "round_opened") or bool(line.get("revision"))
    return bool(layout.pockets) or not is_correcting
