"""Tables: bodies with one spin a row, among other things."""

from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from croupier.lab.spins.body import Body, has_number
from croupier.lab.spins.cells import content_of, may_be_a_slip_of_the_pen
from croupier.lab.spins.columns import column_named, spin_columns, wrong_colours
from croupier.lab.spins.headers import SUMMARY, says
from croupier.lab.spins.order import Ordering
from croupier.lab.spins.pockets import BLANK, INVALID, Pockets, no_spins
from croupier.lab.spins.pooling import Pool, table_columns
from croupier.lab.spins.reading import Cells, Reading, listed
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.text import counted


def read_table(body: Body, pockets: Pockets, reading: Reading) -> Bytes:
    chosen = (
        spin_columns(body.columns, is_log=bool(body.grid.log))
        if reading.column is None
        else [column_named(body.columns, reading.column)]
    )
    if not chosen:
        raise _no_column(body)
    reading.account.append(
        Remark("column", "column {name}", name=listed(chosen))
        if len(chosen) == 1
        else Remark("card", "a card in columns {names}", names=listed(chosen))
    )
    others = [each for each in body.columns if each not in chosen]
    for shades in [each for each in others if each.content == "colour" and len(chosen) == 1][:1]:
        if 0 < (wrong := wrong_colours(chosen[0], shades)) < len(body.sample) / 4:
            wording = "In {wrong:,} of the first {rows:,} rows, the colour is not that number's."
            reading.warnings.append(Remark("wrong_colours", wording, wrong=wrong, rows=len(body.sample)))
    naming, wanted = table_columns(body.columns, others, reading.table)
    pool, ordering, width = Pool(wanted), Ordering(others), len(body.columns)
    steady = [each for each in others if each.is_steady and each.content != "word" and len(each.cells) > 2]
    if body.grid.log:
        steady = [each for each in steady if each.content == "time"] or steady

    def fits(row: Cells) -> bool:
        """Its spin may be mistyped or missing, but most of its other columns hold what they usually do."""
        cells = [*row, *[""] * width]
        spins = [cells[each.index] for each in chosen if content_of(cells[each.index]) != "blank"]
        usual = sum(content_of(cells[each.index]) == each.content for each in steady)
        is_figure = any(says(cells[each.index], SUMMARY) for each in others[:1])
        is_spin = any(map(may_be_a_slip_of_the_pen, spins)) and (has_number(row) or bool(usual) or not others)
        return not is_figure and (is_spin or (usual > 0 and not spins)) and (2 * usual > len(steady) or not steady)

    pieces, empty, strays = [], list[int](), list[int]()
    for number, rows in body.batches(fits):
        if min(map(len, rows), default=width) < width:
            rows = [[*row, *[""] * (width - len(row))] for row in rows]
        cells = np.array([np.frombuffer(pockets.codes(map(itemgetter(each.index), rows)), np.uint8) for each in chosen])
        codes, is_uncounted = cells.min(axis=0), ordering.add(rows)
        is_odd = (cells == INVALID).any(axis=0) | ((cells < BLANK).sum(axis=0) != 1) | is_uncounted
        for at in np.flatnonzero(is_odd).tolist():
            row, written = rows[at], " ".join(filter(None, (rows[at][each.index].strip() for each in chosen)))
            if body.is_passed_over(row) or list(row[: len(body.header)]) == list(body.header) != []:
                codes[at] = BLANK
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
    codes, unit = np.concatenate(pieces), body.grid.unit
    if body.grid.log:
        _tell_of_other_lines(body, body.grid.log(), codes, reading)
    else:
        wording = "Found no number on {rows} of the table, first on {unit} {first:,}."
        reading.warnings += [Remark("empty_rows", wording, **_rows_told(empty, unit))] if empty else []
        wording = "Left out what is no spin on {rows} of the table, first on {unit} {first:,}."
        reading.warnings += [Remark("stray_rows", wording, **_rows_told(strays, unit))] if strays else []
    kept = np.zeros(len(codes), bool)
    kept[pool.chosen(reading, codes < BLANK)] = True
    kept &= codes < BLANK
    return ordering.oldest_first(codes[kept], kept, reading)


def _tell_of_other_lines(body: Body, lines: Iterator[str], codes: Bytes, reading: Reading) -> None:
    """The lines of a log that gave no spin: those up to its last spin, and then its foot."""
    has_spin = (codes < BLANK).tobytes().rstrip(b"\0")
    without = ((at, line) for at, (spin, line) in enumerate(zip(has_spin, lines, strict=False), 1) if not spin)
    if others := {at: line for at, line in without if not body.is_passed_over([line[:200]])}:
        wording = "Passed over {rows} of the log with no spin, first on {unit} {first:,}: {line}."
        told = _rows_told(list(others), body.grid.unit)
        reading.warnings.append(Remark("stray_rows", wording, **told, line=listed([others[min(others)].strip()])))
    body.tell_of_foot([line[:200]] for line in lines)


def _rows_told(numbers: list[int], unit: str) -> dict[str, str | int]:
    return {"rows": counted(len(numbers), unit), "count": len(numbers), "unit": unit, "first": numbers[0]}


def _no_column(body: Body) -> Refusal:
    if body.has_colours() and not any(each.pockets and not each.is_counter for each in body.columns):
        return Refusal(
            "colours_only", "It holds colours but no numbers, and colours alone do not say which pocket won."
        )
    if not any(each.filled for each in body.columns):
        return no_spins()
    wording = (
        "None of its columns could be spins, which are all pockets, and no counter, flag or constant. It has {all}."
    )
    return Refusal("no_column", wording, all=listed(body.columns))
