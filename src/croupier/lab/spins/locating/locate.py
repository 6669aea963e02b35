"""Whether the spins are in a list or in certain columns.

They are in columns when the columns mean different things: there is a header, or a column that no wheel could have
produced. Otherwise every value is a spin, however the lines happen to be broken.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile

from croupier.lab.spins.cells import Kind, holds_several_spins, is_number, pocket_in
from croupier.lab.spins.locating.choosing import columns_of_spins, find_column
from croupier.lab.spins.locating.columns import Column
from croupier.lab.spins.locating.sample import Sample, sample_of
from croupier.lab.spins.names import words
from croupier.lab.spins.rows import MOST_COLUMNS, Rows

# Nobody breaks a list after every second, third or fourth spin, but many keep that few series side by side.
_SHORTEST_WRAP = 5


@dataclass(frozen=True)
class InList:
    """Every value is a spin, after the cells that label each row."""

    sample: Sample
    labels: int = 0
    may_be_columns: bool = False


@dataclass(frozen=True)
class InColumns:
    """The spins are in these columns, read row by row."""

    sample: Sample
    chosen: list[Column]
    is_card: bool = False

    @property
    def others(self) -> list[Column]:
        return [column for column in self.sample.columns if column not in self.chosen]


def locate(rows: Rows, wanted: str | None) -> InList | InColumns:
    """`wanted` is the user's choice of a column, or `all`."""
    sample = sample_of(rows)
    columns = sample.columns
    if not sample.body:
        return InList(sample)
    wants_all = wanted is not None and wanted.lower() == "all" and all(words(each.name) != "all" for each in columns)
    if wanted is not None and not wants_all:
        column = find_column(columns, wanted)
        return InList(sample) if len(columns) == 1 else InColumns(sample, [column])
    if rows.is_list or len(columns) == 1 or (len(sample.header) == 1 and not rows.separator):
        return InList(sample)
    if sides := _sides_of_card(sample.filled_columns):
        return InColumns(sample, sides, is_card=True)
    may_be_list = wants_all or not sample.header or _is_ragged(sample)
    if may_be_list and (in_list := _as_list(sample, wants_all)):
        return in_list
    return InColumns(sample, columns_of_spins(sample.filled_columns, wants_all))


def _sides_of_card(columns: list[Column]) -> list[Column]:
    """A casino's card puts each number under its colour: columns of one colour each, of which a row fills just one."""
    sides = [each for each in columns if each.holds_pockets and each.one_colour and len(each.pockets) < len(each.cells)]
    if not 2 <= len(sides) <= 3 or len({side.one_colour for side in sides}) < len(sides):
        return []
    if any(column.may_be_spins for column in columns if column not in sides):
        return []
    rows = zip(*(side.cells for side in sides), strict=True)
    rows_with = Counter(sum(bool(pocket_in(cell)) for cell in row) for row in rows)
    return sides if rows_with[1] >= 0.9 * (rows_with.total() - rows_with[0]) else []


def _is_ragged(sample: Sample) -> bool:
    """Rows of spins grow and shrink. Columns of unequal length only ever run out."""
    if sample.header and max(map(len, sample.body)) <= len(sample.header):
        return False
    lengths = [sum(map(is_number, row)) for row in sample.body]
    grows = any(after > before for before, after in pairwise(lengths))
    return grows and Counter(lengths).most_common(1)[0][1] < 0.9 * len(lengths)


def _as_list(sample: Sample, wants_all: bool) -> InList | None:
    height = len(sample.body)
    leading = list(takewhile(_is_label, sample.columns))
    labels = len(leading) if any(column.filled for column in leading) else 0
    values = [column for column in sample.columns[len(leading) :] if column.filled]
    if not values:
        return None
    has_rival = labels and any(column.may_be_spins for column in values[1:])
    if _packs_spins(values[0]) and not has_rival:
        return InList(sample, labels)
    if height == 1 or len(sample.columns) > MOST_COLUMNS or all(sum(map(bool, row)) == 1 for row in sample.body):
        return InList(sample, labels)

    # A column that few rows reach, such as a note or a slip of the pen, says nothing about the others.
    full = [column for column in values if len(column.filled) > max(1, height / 4)]
    numeric = [column for column in full if column.kind is not Kind.COLOUR]
    if len(values) < 2 or (len(numeric) < 2 and (labels or full != numeric)):
        return None
    if not all(each.may_be_spins or (height < 8 and each.pockets and not each.is_counter) for each in numeric):
        return None
    if wants_all or len(numeric) < 2 or _is_ragged(sample):
        return InList(sample, labels)

    # What is left is a block of spins: one list wrapped to a width, or several series side by side.
    lengths = [len(column.filled) for column in values]
    if max(lengths) - min(lengths) > 1 and height > len(values):
        return None
    is_wide = len(numeric) >= _SHORTEST_WRAP or len(numeric) >= max(height, 3)
    ends_mid_row = lengths[0] > lengths[-1]
    return InList(sample, labels, may_be_columns=height > len(numeric)) if is_wide or ends_mid_row else None


def _is_label(column: Column) -> bool:
    if column.kind is Kind.NUMBER:
        return column.is_counter or (len(column.numbers) > 1 and not column.pockets)
    may_be_mistyped_spin = len(column.cells) == 1 and len(column.cells[0]) <= 2
    return not _packs_spins(column) and not may_be_mistyped_spin


def _packs_spins(column: Column) -> bool:
    return any(map(holds_several_spins, column.filled[:5]))
