"""Lists: bodies in which every value is a spin, but for a label at the start of a row. A bare card is one too."""

from collections import Counter
from itertools import chain, pairwise, takewhile
from statistics import median

import numpy as np

from croupier.lab.spins import headers
from croupier.lab.spins.body import Body, heads_a_card, values_of
from croupier.lab.spins.cells import content_of, may_be_a_slip_of_the_pen, pocket_in, values_in
from croupier.lab.spins.columns import Column
from croupier.lab.spins.pockets import BLANK, INVALID, Pockets
from croupier.lab.spins.pooling import Pool
from croupier.lab.spins.reading import Cells, Reading
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark

_LONG = 5
_BLANKS = bytes([BLANK])


class ListShape:
    def __init__(self, body: Body, reading: Reading) -> None:
        self._body, self._reading = body, reading
        leading = takewhile(_is_label_or_empty, body.columns)
        self.labels = max(
            (each.index + 1 for each in leading if each.is_steady and each.content not in ("blank", "colour")),
            default=0,
        )
        self.rows = [self._spins_of(values_of(row[self.labels :])) for row in body.sample]
        lengths = Counter(map(len, self.rows))
        self.is_single = reading.column is None and lengths[1] >= 0.8 * len(self.rows) and len(self.rows) > 2
        self.shift = _shift_of([list(map(pocket_in, row)) for row in self.rows])
        held = Counter(content for row in body.sample for content in set(map(content_of, values_of(row))))
        self._usual = {"number"} | {content for content in held if held[content] > len(self.rows) / 2}

    def _spins_of(self, values: list[str]) -> list[str]:
        """A row's values, less its colours, and less its label or time if there are several."""
        label = max((at for at, value in enumerate(values[:6], 1) if content_of(value) in ("label", "time")), default=0)
        rest = [value for value in values[label if len(values) - label > 1 else 0 :] if content_of(value) != "colour"]
        if len(rest) > 2 and content_of(rest[0]) == "word" and not may_be_a_slip_of_the_pen(rest[0]):
            del rest[0]
        return [*rest[:-1], rest[-1].removesuffix(".")] if len(rest) > 1 else rest

    def _fits(self, row: Cells) -> bool:
        values = values_of(row)
        held = {"number" if may_be_a_slip_of_the_pen(value) else content_of(value) for value in values}
        spins = self._spins_of(values_of(row[self.labels :]))
        is_long = len(list(filter(pocket_in, spins))) >= max(_LONG, 0.8 * len(spins)) and not self.is_single
        is_summary = bool(values) and headers.says(values[0], headers.SUMMARY)
        is_usual = held <= self._usual and any(map(may_be_a_slip_of_the_pen, spins)) and not heads_a_card(values)
        return (is_usual or is_long) and not is_summary and not self._body.is_passed_over(row)

    def read(self, pockets: Pockets) -> Bytes:
        self._reading.account.append(Remark("every_value", "every value"))
        pool, pieces, last = Pool(self._reading.table), list[bytes](), b""
        is_plain = not self.labels and not self.shift
        for number, rows in self._body.batches(self._fits):
            codes = pockets.codes(chain.from_iterable(rows)).replace(_BLANKS, b"") if is_plain else b""
            if is_plain and INVALID not in codes and not (self.is_single and _has_two(rows, len(codes), pockets)):
                pieces.append(codes)
                pool.add_run(None, len(codes))
                continue
            for at, row in enumerate(rows, number):
                codes = self._codes_of(row, at, pockets)
                if self.shift and codes:
                    codes, last = _new_in(codes[:: self.shift], last), codes[:: self.shift]
                pieces.append(codes)
                label = " ".join(row[: self.labels]) or " ".join(row[:3]).rpartition(":")[0]
                pool.add_run((label.strip(" :"),) if headers.says(label, headers.TABLE_NAME) else None, len(codes))
        spins = np.frombuffer(b"".join(pieces), np.uint8)[pool.chosen(self._reading)]
        if self.shift:
            wording = "each row repeats the one before, so only what is new in it"
            self._reading.account.append(Remark("rolling_rows", wording))
        return spins[::-1] if self._reading.newest_first else spins

    def _codes_of(self, row: Cells, number: int, pockets: Pockets) -> bytes:
        if self._body.is_passed_over(row) or heads_a_card(row):
            return b""
        values = values_in(", ".join(row[self.labels :]))
        spins = self._spins_of(values)
        if self.is_single and (len(spins) > 1 or not set(map(content_of, values)) & {"label", "colour"} <= self._usual):
            pockets.refuse(" ".join(values), number)
            return b""
        return bytes(code for value in spins if (code := pockets.checked(value, number)) < BLANK)


def list_in(body: Body, reading: Reading) -> ListShape | None:
    """The body as a list, unless it is a table."""
    if not body.sample or reading.column not in (None, "all"):
        return None
    shape = ListShape(body, reading)
    rest = [each for each in body.columns[shape.labels :] if each.filled]
    if reading.column == "all" or shape.shift:
        return shape
    in_cells = sum(map(len, shape.rows)) > 2 * sum(len(each.filled) for each in rest)
    if not in_cells and (
        len(list(filter(None, body.header))) > 1
        or any(each.content in ("word", "time") for each in rest if each.is_steady and len(each.cells) > 1)
    ):
        return None
    lengths = Counter(map(len, shape.rows[:-1] or shape.rows))
    if median(lengths.elements()) <= 1 and (
        shape.labels or (shape.is_single and any(each.content == "colour" for each in rest))
    ):
        return None
    is_ragged = max(lengths.values()) < 0.8 * lengths.total() and (not shape.labels or len(lengths) > 2)
    if shape.is_single or in_cells or is_ragged or (len(shape.rows) < 3 and not shape.labels):
        return shape
    if max(lengths) < _LONG or any(
        each.is_plain and len(each.filled) > 7 and each.content == "number" for each in rest
    ):
        return None
    if len(shape.rows) > max(lengths):
        wording = "Its rows are of one length, and were read across. If it is a table, give --column."
        reading.warnings.append(Remark("read_across", wording))
    return shape


def _is_label_or_empty(column: Column) -> bool:
    """Not so `Spins: 17`, which holds the first spin of its row as well."""
    if column.is_counter:
        return len(column.filled) > 2 or column.index > 0
    parts = [values_in(cell[:200]) for cell in column.filled]
    has_spin = (pocket_in(each[-1]) and (len(each) == 1 or content_of(each[-2]) != "word") for each in parts if each)
    return not any(has_spin)


def _has_two(rows: list[Cells], spins: int, pockets: Pockets) -> bool:
    """Whether any row has two spins. In a plain list, the count of rows shows it at once."""
    is_one_a_row = spins == len(rows) == sum(map(len, rows)) and all(rows)
    return not is_one_a_row and any(len(pockets.codes(row).replace(_BLANKS, b"")) > 1 for row in rows if len(row) > 1)


def _shift_of(rows: list[list[str | None]]) -> int:
    """Where each row is the last so many spins: 1 if new ones come in at the end, and -1 at the start. Otherwise 0."""
    for way in (1, -1):
        pairs = [(before[::way], after[::way]) for before, after in pairwise(rows) if before != after]
        slid = sum(len(set(after[:-1])) > 2 and after[:-1] in (before, before[1:]) for before, after in pairs)
        if slid > len(pairs) / 2:
            return way
    return 0


def _new_in(row: bytes, last: bytes) -> bytes:
    shared = next(count for count in range(min(len(row), len(last)), -1, -1) if last.endswith(row[:count]))
    return row[shared:]
