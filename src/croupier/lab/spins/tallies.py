"""Tallies: a key that lists each pocket once, with counts beside it."""

import re

from croupier.lab.spins import headers
from croupier.lab.spins.body import Body
from croupier.lab.spins.cells import content_of, number_in, pocket_in
from croupier.lab.spins.columns import Column, column_named, ways_to
from croupier.lab.spins.pockets import Found
from croupier.lab.spins.reading import Reading, Undecided, cited, listed
from croupier.lab.spins.rows import is_key, values_of
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import HIGHEST, commonest_wheel

MOST_SPINS = 10**12
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,'\u2019\s]\d{3})+")


def tally_in(body: Body, reading: Reading) -> Found | None:
    """The tally that the body is, if it is one. A key with no counts is refused."""
    is_one_row = len(body.sample) == 1 and reading.column is None
    if is_one_row and is_key(list(filter(pocket_in, values_of(body.sample[0])))):
        raise Refusal("key.row")
    key = next((each for each in body.columns if _is_key(each, body.columns, reading)), None)
    if key is None:
        return None
    beside = [each for each in body.columns if each is not key]
    is_counter = key.is_counter and not key.says(headers.SPINS) and len(set(map(len, key.pockets[:2]))) == 1
    if reading.column is not None:
        chosen = key if reading.column == "all" else column_named(body.columns, reading.column)
        if chosen is key or (is_counter and chosen.has_pockets):
            return None
        tallies = [chosen]
    elif key.is_counter and any(
        each.says(headers.SPINS) and each.has_pockets and not is_key(each.filled) for each in beside
    ):
        return None
    else:
        whole = [each for each in beside if _are_counts(each) and not is_key(each.filled)]
        unnamed = [
            each for each in whole if not each.says(headers.MAYBE_OTHER) and (len(beside) == 1 or not each.is_plain)
        ]
        tallies = [
            each for each in whole if each.says(headers.COUNT) and "expected" not in each.name.lower()
        ] or unnamed
    if not tallies or not _are_counts(tallies[0]):
        raise Refusal("key", column=key.label)
    if len(tallies) > 1:
        refusal = Undecided("several_tallies", key=key.label, all=listed(each.label for each in tallies))
        if is_counter:  # Choosing a column would read it as spins beside a counter.
            raise refusal.offering(Remark("spins.advice.keep_one"))
        raise refusal.offering(Remark("spins.advice.column", first=tallies[0].label), *ways_to(tallies, body.columns))
    return _tally(body, key, tallies[0], reading)


def _is_key(column: Column, columns: list[Column], reading: Reading) -> bool:
    """Whether a column lists pockets once each. It may lack some if a header names the counts, or if it has most."""
    pockets = [pocket for cell in column.filled if (pocket := pocket_in(cell.rstrip(":")))]
    if len(set(pockets)) < len(pockets) or len(pockets) < max(2, len(column.cells) - 5):
        return False
    is_counted = column.says(headers.SPINS) and any(
        each.says(headers.COUNT) and not each.is_counter for each in columns
    )
    is_by_design = len(pockets) > 27 and len(columns) > 1 and not column.is_counter
    has_gaps = 20 < len(pockets) < max(map(int, pockets)) - 1 and column.is_counter
    has_no_zero = len(pockets) == HIGHEST and bool(reading.wheel and not reading.wheel.zeros)
    return is_key(pockets) or is_counted or is_by_design or has_gaps or has_no_zero


def _are_counts(column: Column) -> bool:
    counts = [count for count in map(_count, column.filled) if count is not None]
    # With three decimals, 2.703 looks like 2,703. Shares add up to 100.
    is_shares = abs(sum(number_in(cell.replace(",", ".")) or 0 for cell in column.filled) - 100) < 0.1
    if is_shares and any(map(_THOUSANDS.fullmatch, column.filled)) and not column.says(headers.COUNT):
        return False
    return 2 * len(counts) > len(column.filled) and all(count % 1 == 0 for count in counts)


def _count(cell: str) -> float | None:
    """The number in a cell, which may have a separator between its thousands. An empty cell counts none."""
    if content_of(cell) == "blank":
        return 0
    return int(re.sub(r"\D", "", cell)) if _THOUSANDS.fullmatch(cell[:40].strip()) else number_in(cell)


def _tally(body: Body, key: Column, column: Column, reading: Reading) -> Found:
    counts = {}
    for _, rows in body.batches(lambda row: bool(row[key.index :] and pocket_in(row[key.index].rstrip(":")))):
        for row in (row for row in rows if not body.is_filler(row)):
            name, written = ("".join(row[each.index : each.index + 1]) for each in (key, column))
            pocket, count = pocket_in(name.rstrip(":")), _count(written)
            if pocket is None or count is None or not 0 <= count <= MOST_SPINS:
                raise Refusal("bad_tally", row=cited(f"{name} {written}"))
            counts[pocket] = int(count)
    wheel = reading.wheel or commonest_wheel(counts)
    for pocket in filter(counts.get, counts):
        wheel.pocket(pocket)
    if missing := [pocket for pocket in wheel.pockets if pocket not in counts]:
        if not column.says(headers.COUNT):
            raise Refusal("bad_tally.lacking", key=key.label, missing=listed(missing))
        reading.warnings.append(Remark("spins.tally_lacks", pockets=listed(missing)))
    if not any(counts.values()):
        raise Refusal("no_spins.file")
    reading.account.append(Remark("spins.tally", name=column.label))
    return Found(wheel, [counts.get(pocket, 0) for pocket in wheel.pockets])
