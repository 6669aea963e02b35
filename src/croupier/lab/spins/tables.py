"""Tables: bodies with one spin a row, among other things such as a counter, a time or a colour."""

from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from croupier.lab.spins.body import Body, described
from croupier.lab.spins.cells import content_of, may_be_mistyped_spin, pocket_in, values_in
from croupier.lab.spins.columns import Column, column_named, spin_columns, ways_to, wrong_colours
from croupier.lab.spins.headers import SUMMARY, says
from croupier.lab.spins.margins import Fits
from croupier.lab.spins.order import Ordering
from croupier.lab.spins.pockets import BLANK, INVALID, Pockets
from croupier.lab.spins.pooling import Pool, table_columns, unnamed_tables
from croupier.lab.spins.reading import Cells, Reading, Undecided, cited, listed
from croupier.lab.spins.rows import filled_length, has_number, pockets_among, table_heading_in
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark
from croupier.rules.refusal import Refusal


def columns_to_read(body: Body, reading: Reading) -> list[Column]:
    """The column of spins, or the columns of a card. Every other that could hold spins is named as passed over."""
    if reading.column is None:
        chosen = spin_columns(body.columns, is_log=bool(body.grid.log))
    else:
        chosen = [column_named(body.columns, reading.column)]
    if not chosen:
        raise _no_column(body)
    if len(chosen) == 1:
        reading.account.append(Remark("spins.column", name=chosen[0].label))
    else:
        reading.account.append(Remark("spins.card", names=listed(each.label for each in chosen)))
    unread = [each for each in body.columns if each.could_be_spins and each not in chosen]
    reading.pass_over([Remark("spins.unread.column", name=each.label) for each in unread])
    return chosen


def read_table(body: Body, chosen: list[Column], pockets: Pockets, reading: Reading) -> Bytes:
    others = [each for each in body.columns if each not in chosen]
    shades = next((each for each in others if each.content == "colour"), None)
    if shades and len(chosen) == 1 and 0 < (wrong := wrong_colours(chosen[0], shades)) < len(body.sample) / 4:
        reading.warnings.append(Remark("spins.wrong_colours", wrong=wrong, rows=len(body.sample)))
    naming, wanted = table_columns(body.columns, others, reading.table)
    if not naming and not body.header and wanted is None:
        reading.warnings += unnamed_tables(chosen[0], others)
    pool, ordering, width = Pool(wanted, body.heading), Ordering(others), len(body.columns)
    fits = _fitting(body, chosen, others)
    pieces, empty, strays = [], list[int](), list[int]()
    for number, rows in body.batches(fits):
        if min(map(len, rows), default=width) < width:
            rows = [[*row, *[""] * (width - len(row))] for row in rows]
        cells = np.array([np.frombuffer(pockets.codes(map(itemgetter(each.index), rows)), np.uint8) for each in chosen])
        codes, is_uncounted, pooled = cells.min(axis=0), ordering.add(rows), 0
        # Only the few rows that are out of the ordinary are looked at one by one.
        is_odd = (cells == INVALID).any(axis=0) | ((cells < BLANK).sum(axis=0) != 1) | is_uncounted
        for at in np.flatnonzero(is_odd).tolist():
            row, written = rows[at], " ".join(filter(None, (rows[at][each.index].strip() for each in chosen)))
            if body.is_filler(row) or (body.header and list(row[: len(body.header)]) == list(body.header)):
                codes[at] = BLANK
            elif not naming and not body.grid.log and not fits(row) and (heading := table_heading_in(row)):
                pool.add_run(None, at - pooled)
                pool.add_run((heading,), 0)
                codes[at], pooled = BLANK, at
            elif (cells[:, at] == BLANK).all():
                empty.append(number + at)
            elif is_uncounted[at] and not fits(row) and codes[at] < BLANK and not body.grid.log:
                codes[at] = BLANK
                strays.append(number + at)
            elif INVALID in cells[:, at] or (cells[:, at] < BLANK).sum() > 1:
                codes[at] = BLANK
                pockets.refuse(written, number + at)
        pieces.append(codes)
        if naming:
            pool.add_rows(zip(*(map(itemgetter(each.index), rows) for each in naming), strict=True))
        else:
            pool.add_run(None, len(rows) - pooled)
    codes = np.concatenate(pieces)
    if body.grid.log:
        _tell_of_other_lines(body, body.grid.log(), codes, reading)
    else:
        for key, numbers in (("spins.unread.empty_rows", empty), ("spins.unread.stray_rows", strays)):
            if numbers:
                reading.leave_out(Remark(key, rows=body.grid.amount(len(numbers)), place=body.grid.place(numbers[0])))
    kept = np.zeros(len(codes), bool)
    kept[pool.chosen(reading, codes < BLANK)] = True
    kept = ordering.without_copies(codes, kept & (codes < BLANK), reading)
    return ordering.oldest_first(codes[kept], kept, reading)


def _fitting(body: Body, chosen: list[Column], others: list[Column]) -> Fits:
    """A test of whether a row belongs to the table.

    Its spin may be mistyped or missing, but most of its other columns must hold what they usually do. A row with a
    good spin may stop short, since later cells are often left empty.
    """
    steady = [each for each in others if each.is_steady and each.content != "word" and len(each.cells) > 2]
    if body.grid.log:
        steady = [each for each in steady if each.content == "time"] or steady

    def fits(row: Cells) -> bool:
        cells = [*row, *[""] * len(body.columns)]
        spins = [cells[each.index] for each in chosen if content_of(cells[each.index]) != "blank"]
        may_stop_short = any(map(pocket_in, spins)) and len(row) >= len(body.columns) and not body.grid.is_spaced
        due = [each for each in steady if each.index < filled_length(row)] if may_stop_short else steady
        usual = sum(content_of(cells[each.index]) == each.content for each in due)
        is_figure = any(
            says(cells[each.index], SUMMARY) and cells[each.index] not in each.common for each in others[:1]
        )
        is_spin = any(map(may_be_mistyped_spin, spins)) and (has_number(row) or bool(usual) or not others)
        return not is_figure and (is_spin or (usual > 0 and not spins)) and (2 * usual > len(due) or not due)

    return fits


def _tell_of_other_lines(body: Body, lines: Iterator[str], codes: Bytes, reading: Reading) -> None:
    """Name the lines of a log that gave no spin: those up to its last spin, and then its foot."""
    has_spin, grid = (codes < BLANK).tobytes().rstrip(b"\0"), body.grid
    without = ((at, line) for at, (spin, line) in enumerate(zip(has_spin, lines, strict=False), 1) if not spin)
    if others := {at: line for at, line in without if not body.is_filler([line[:200]])}:
        rows, first = grid.amount(len(others)), min(others)
        reading.leave_out(
            Remark("spins.unread.log", rows=rows, place=grid.place(first), line=cited(others[first].strip()))
        )
    if foot := [line[:200] for line in lines if not body.is_filler([line[:200]])]:
        like_spins = sum(pockets_among(values_in(line)) == 1 for line in foot)
        if like_spins >= max(10, sum(has_spin) / 5) and reading.column is None:
            raise Refusal("other_layout", place=grid.place(len(has_spin) + 1))
        reading.leave_out(Remark("spins.unread.foot", foot=described(foot[0].strip(), len(foot), grid)))


def _no_column(body: Body) -> Refusal:
    if body.has_colours() and not any(each.pockets and not each.is_counter for each in body.columns):
        return Refusal("colours_only")
    if not any(each.filled for each in body.columns):
        return Refusal("no_spins.file")
    if could := [each for each in body.columns if each.could_be_spins]:
        refusal = Undecided("no_column.named_otherwise", all=listed(each.label for each in could))
        return refusal.offering(Remark("spins.advice.that_column", first=could[0].label), *ways_to(could, body.columns))
    return Refusal("no_column", all=listed(each.label for each in body.columns))
