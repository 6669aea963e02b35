"""Lists: bodies in which every value is a spin, but for a label at the start of a row.

A casino's card with no header is a list too, and so is one column of a table if each of its cells has many spins.
"""

from collections import Counter
from itertools import chain, pairwise, takewhile
from statistics import median

import numpy as np

from croupier.lab.spins import headers
from croupier.lab.spins.body import Body
from croupier.lab.spins.cells import content_of, may_be_mistyped_spin, pocket_in, values_in
from croupier.lab.spins.columns import Column
from croupier.lab.spins.pockets import BLANK, INVALID, Pockets
from croupier.lab.spins.pooling import Pool, TableKey, table_columns
from croupier.lab.spins.reading import Cells, Reading
from croupier.lab.spins.rows import HEADING, heads_a_card, pockets_among, sums_up, table_heading_in, text_of, values_of
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark

_LONG = 5
_BLANKS = bytes([BLANK])


class ListShape:
    """A body taken as a list, or one `column` of it.

    `labels` is the number of columns before the spins, and `rows` has the spins of each row of the sample. `is_single`
    means one spin a row. `shift` is not 0 if each row repeats the one before with a new spin added.
    """

    def __init__(self, body: Body, reading: Reading, column: Column | None = None) -> None:
        self._body, self._reading, self._column = body, reading, column
        leading = takewhile(_is_label_or_empty, body.columns)
        steady = (each for each in leading if each.is_steady and each.content not in ("blank", "colour"))
        self.labels = column.index if column else max((each.index + 1 for each in steady), default=0)
        self._span = slice(self.labels, column.index + 1 if column else None)
        self.rows = [_label_and_spins(values_of(row[self._span]))[1] for row in body.sample]
        lengths = Counter(map(len, self.rows))
        self.is_single = reading.column is None and lengths[1] >= 0.8 * len(self.rows) and len(self.rows) > 2
        self.shift = _shift_of([list(map(pocket_in, row)) for row in self.rows])
        held = Counter(content for row in body.sample for content in set(map(content_of, values_of(row))))
        self._usual = {"number"} | {content for content in held if held[content] > len(self.rows) / 2}

    def _fits(self, row: Cells) -> bool:
        values = values_of(row)
        held = {"number" if may_be_mistyped_spin(value) else content_of(value) for value in values}
        _, spins = _label_and_spins(values_of(row[self._span]))
        is_long = pockets_among(spins) >= max(_LONG, 0.8 * len(spins)) and not self.is_single
        is_usual = held <= self._usual and any(map(may_be_mistyped_spin, spins)) and not heads_a_card(values)
        return (is_usual or is_long) and not sums_up(values) and not self._body.is_filler(row)

    def read(self, pockets: Pockets) -> Bytes:
        body, reading = self._body, self._reading
        if not self._column:
            reading.account.append(Remark("spins.every_value"))
            doubtful = filter(_may_end_in_spins, body.columns[: self.labels])
            reading.pass_over([Remark("spins.unread.column", name=each.label) for each in doubtful])
        others = [each for each in body.columns if each not in body.columns[self._span]]
        naming, wanted = table_columns(body.columns, others, reading.table)
        pool, pieces, last = Pool(wanted, body.heading), list[bytes](), b""
        is_plain = not self.labels and not self.shift and not self._column
        for number, rows in body.batches(self._fits):
            # The fast path takes a whole batch at once, if every cell of it is a pocket or empty.
            codes = pockets.codes(chain.from_iterable(rows)).replace(_BLANKS, b"") if is_plain else b""
            if is_plain and INVALID not in codes and not (self.is_single and _has_two(rows, len(codes), pockets)):
                pieces.append(codes)
                pool.add_run(None, len(codes))
                continue
            for at, row in enumerate(rows, number):
                key, codes = self._read_row(row, at, pockets)
                if self.shift and codes:
                    codes, last = _new_in(codes[:: self.shift], last), codes[:: self.shift]
                if naming:
                    key = tuple("".join(row[each.index : each.index + 1]) for each in naming)
                pieces.append(codes)
                pool.add_run(key, len(codes))
        spins = np.frombuffer(b"".join(pieces), np.uint8)[pool.chosen(reading)]
        if self.shift:
            reading.account.append(Remark("spins.rolling_rows"))
        return reading.oldest_first(spins)

    def _read_row(self, row: Cells, number: int, pockets: Pockets) -> tuple[TableKey | None, bytes]:
        """The table that a row names, if any, and its spins."""
        if self._body.is_filler(row) or heads_a_card(row):
            return None, b""
        if "word" not in self._usual and (heading := table_heading_in(row)):
            return (heading,), b""
        start = self._spins_at(row)
        values = values_in(", ".join(row[start : self._span.stop]))
        label, spins = _label_and_spins(values)
        held = set(map(content_of, values))
        is_odd = self.is_single and (len(spins) > 1 or not held & {"label", "colour"} <= self._usual)
        # The number in a note such as "dealer 2" is no spin, so the note is refused whole.
        words = [each for each in spins if content_of(each) == "word" and not may_be_mistyped_spin(each)]
        if is_odd or (words and 3 * len(words) >= len(spins)):
            pockets.refuse(" ".join(values), number)
            return None, b""
        codes = bytes(code for value in spins if (code := pockets.checked(value, number)) < BLANK)
        return _table_in([*row[:start], *label], len(codes)), codes

    def _spins_at(self, row: Cells) -> int:
        """Where a row's spins start. Its label may have fewer words than is usual, or be missing."""
        start, columns = min(self.labels, len(row)), self._body.columns
        while not self._column and start and pocket_in(row[start - 1]) and columns[start - 1].content != "number":
            start -= 1
        return start


def list_in(body: Body, reading: Reading) -> ListShape | None:
    """The body as a list, unless it has the structure of a table."""
    if not body.sample or reading.column not in (None, "all"):
        return None
    shape = ListShape(body, reading)
    if reading.column == "all":
        return shape
    if body.grid.is_table:
        return None
    rest = [each for each in body.columns[shape.labels :] if each.filled]
    lists = [each for each in rest if each.holds_lists]
    has_own_cell = any(each.could_be_spins and each.is_steady and not each.holds_lists for each in rest)
    is_mixed = bool(lists) and has_own_cell and len(body.sample) > 2
    if shape.shift and not is_mixed and not any(each.says(headers.SPINS) and each not in lists for each in rest):
        return shape
    if is_mixed or len(list(filter(None, body.header))) > 1 or _has_column_of_text(body, rest):
        return None
    lengths = Counter(map(len, shape.rows[:-1] or shape.rows))
    is_beside_another = shape.labels or "=" in (reading.table or "") or any(each.content == "colour" for each in rest)
    if median(lengths.elements()) <= 1 and is_beside_another and (shape.labels or shape.is_single):
        return None
    is_ragged = max(lengths.values()) < 0.8 * lengths.total() and (not shape.labels or len(lengths) > 2)
    if shape.is_single or lists or is_ragged or (len(shape.rows) < 3 and (not shape.labels or max(lengths) >= _LONG)):
        return shape
    has_flag = any(each.is_plain and len(each.filled) > 7 and each.content == "number" for each in rest)
    if max(lengths) < _LONG or has_flag:
        return None
    if len(shape.rows) > max(lengths):
        reading.warnings.append(Remark("spins.read_across"))
    return shape


def _has_column_of_text(body: Body, columns: list[Column]) -> bool:
    """Whether words or times have a column of their own. Where every row has that cell, a few notes are enough."""
    widths = set(map(len, body.sample[:-1]))  # The empty cells at the very end of a file are dropped.
    is_rectangular = not body.grid.is_spaced and len(body.sample) > 2 and len(widths) == 1
    return len(body.sample) > 1 and any(
        each.content in ("word", "time") and not each.holds_lists and (each.is_steady or is_rectangular)
        for each in columns
        if each is not columns[0] or _is_label_or_empty(each)
    )


def _label_and_spins(values: list[str]) -> tuple[list[str], list[str]]:
    """Part a row's values into its label or time, which only a row of several spins has, and its spins."""
    end = max((at for at, value in enumerate(values[:6], 1) if content_of(value) in ("label", "time")), default=0)
    label = values[:end] if len(values) - end > 1 else []
    rest = [value for value in values[len(label) :] if content_of(value) != "colour"]
    words = list(takewhile(lambda value: content_of(value) == "word" and not may_be_mistyped_spin(value), rest[:4]))
    if not words or not headers.says(words[-1], headers.SPINS):
        del words[1:]
    if pockets_among(rest[len(words) : len(words) + 3]) > 1:
        label, rest = label + words, rest[len(words) :]
    if len(rest) > 1:  # The row may end like a sentence.
        rest[-1] = rest[-1].removesuffix(".")
    return label, rest


def _table_in(label: Cells, spins: int) -> TableKey | None:
    """A row's label names its table, unless it is a time, a count, a sitting or a word such as `Spins`."""
    name = text_of([each for each in label if content_of(each) != "time"]).strip(" :")
    if headers.says(name, headers.TABLE_NAME):
        return (name,)
    is_other = HEADING.fullmatch(name) or any(map(str.isdigit, name)) or headers.says(name, headers.SPINS)
    return (name,) if name and spins > 1 and not is_other else None


def _is_label_or_empty(column: Column) -> bool:
    """A cell such as `Spins: 17` is not, since it holds the first spin of its row as well."""
    if column.is_counter:
        return len(column.filled) > 2 or column.index > 0
    if column.pockets or column.holds_lists:
        return False
    return not any(_ends_in_a_spin(values_in(cell[:200])) for cell in column.filled)


def _ends_in_a_spin(values: list[str]) -> bool:
    """A number after a word is part of a name such as `Table 2`, unless it opens a bracket or the word is `spins`."""
    if not values or not pocket_in(values[-1]):
        return False
    if len(values) == 1 or content_of(values[-2]) != "word" or values[-1].startswith("["):
        return True
    return headers.says(values[-2], headers.SPINS) and headers.says(values[-2], headers.SERIES)


def _may_end_in_spins(labels: Column) -> bool:
    """Whether labels are like `Monday 16`, whose number could as well be the first spin of its row."""
    names = [cell for cell in labels.filled if not (HEADING.fullmatch(cell) or headers.says(cell, headers.TABLE_NAME))]
    endings = [values[-1] for cell in names if len(values := values_in(cell[:200])) > 1]
    return not labels.is_counter and 2 * pockets_among(endings) > len(labels.filled)


def _has_two(rows: list[Cells], spins: int, pockets: Pockets) -> bool:
    """Whether any row has two spins. In a plain list, the count of rows shows it at once."""
    is_one_a_row = spins == len(rows) == sum(map(len, rows)) and all(rows)
    return not is_one_a_row and any(len(pockets.codes(row).replace(_BLANKS, b"")) > 1 for row in rows if len(row) > 1)


def _shift_of(rows: list[list[str | None]]) -> int:
    """If each row is the last so many spins, 1 when new ones come in at the end and -1 at the start. Otherwise 0."""
    for way in (1, -1):
        pairs = [(before[::way], after[::way]) for before, after in pairwise(rows) if before != after]
        slid = sum(len(set(after[:-1])) > 2 and after[:-1] in (before, before[1:]) for before, after in pairs)
        if slid > len(pairs) / 2:
            return way
    return 0


def _new_in(row: bytes, last: bytes) -> bytes:
    """What a row adds to the end of the last one."""
    shared = next(count for count in range(min(len(row), len(last)), -1, -1) if last.endswith(row[:count]))
    return row[shared:]
