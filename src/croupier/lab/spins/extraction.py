"""From a grid to its spins, with an account of where they were."""

import csv
from dataclasses import dataclass, field

import numpy as np

from croupier.lab.spins.cells import DOUBLE_ZERO, EMPTY, Codes
from croupier.lab.spins.columns import Column, columns_of
from croupier.lab.spins.grid import Grid
from croupier.lab.spins.order import clocks_among, order_of
from croupier.lab.spins.outline import Outline, outline
from croupier.lab.spins.pooling import Pool, described
from croupier.lab.spins.series import Bytes
from croupier.lab.spins.shape import Stream, Table, no_spins, shape_of
from croupier.lab.spins.strays import Strays
from croupier.lab.spins.stream import read_labelled, read_stream
from croupier.lab.spins.table import colour_warnings, read_table
from croupier.lab.spins.times import Clock
from croupier.rules.refusal import Refusal, quoted
from croupier.rules.wheel import Wheel


@dataclass(frozen=True)
class Options:
    column: str | None
    table: str | None
    wheel: Wheel | None
    newest_first: bool | None
    skip_invalid: bool


@dataclass
class Extract:
    codes: Bytes
    account: list[str]
    warnings: list[str] = field(default_factory=list)


def extract(grid: Grid, options: Options) -> Extract:
    try:
        return _checked(grid, options)
    except csv.Error as error:
        if grid.quotes_span_lines:
            return extract(grid.line_by_line(), options)
        raise Refusal("unreadable", "It cannot be read ({cause}).", cause=str(error)) from None


def _checked(grid: Grid, options: Options) -> Extract:
    found, strays = _collected(grid, options, Codes())
    has_double = DOUBLE_ZERO in found.codes
    # What 00 or 37 means can depend on the rest of the file, which has now been seen.
    if (
        options.wheel is Wheel.SINGLE_ZERO
        and has_double
        and (0 in found.codes or np.isin(found.codes, range(1, 10)).any())
    ):
        found, strays = _collected(grid, options, Codes(wheel=options.wheel))
    elif options.wheel is Wheel.DOUBLE_ZERO and not has_double and (stand_in := strays.stand_in(len(found.codes))):
        found, strays = _collected(grid, options, Codes(stand_in=stand_in))
        found.account.append(f"with {stand_in} read as 00")
    found.warnings += strays.check(len(found.codes))
    if not len(found.codes):
        raise no_spins()
    if options.newest_first:
        found.codes = found.codes[::-1]
        found.account.append("last first")
    return found


def _collected(grid: Grid, options: Options, codes: Codes) -> tuple[Extract, Strays]:
    parts = outline(grid)
    columns = columns_of(parts.header, parts.body)
    shape = shape_of(grid, parts, columns, options.column) if parts.body else Stream()
    strays = Strays(skip=options.skip_invalid)
    if isinstance(shape, Table):
        return _from_table(grid, parts, columns, shape, options, codes, strays), strays
    return _from_stream(grid, parts, columns, shape, options, codes, strays), strays


def _from_stream(
    grid: Grid, parts: Outline, columns: list[Column], shape: Stream, options: Options, codes: Codes, strays: Strays
) -> Extract:
    pool = Pool(columns[: shape.labels], [], options.table)
    if shape.labels:
        read = read_labelled(grid, parts.start, shape.labels, pool.keeps_row, codes, strays)
    else:
        read = read_stream(grid, parts.start, codes, strays)
    found = Extract(np.frombuffer(read, np.uint8), *described(pool.chosen()))
    if len(columns) == 1 and len(parts.header) == 1:
        found.account.append(f"column {columns[0]}")
    else:
        below = f' below "{quoted(" ".join(filter(None, parts.title)))}"' if parts.title else ""
        found.account.append(f"every value{below}" + f", after the label of each {grid.unit}" * bool(shape.labels))
    if shape.may_be_columns:
        found.warnings.append(
            f"The values were read across each {grid.unit}. If each column is a series of its own, "
            "choose one with --column; if not, --column all says so."
        )
    return found


def _from_table(
    grid: Grid, parts: Outline, columns: list[Column], shape: Table, options: Options, codes: Codes, strays: Strays
) -> Extract:
    others = [column for column in columns if column not in shape.chosen]
    clocks = list(map(Clock, clocks_among(others))) if options.newest_first is None else []
    pool = Pool(columns, shape.chosen, options.table)
    collected = read_table(grid, parts, shape, clocks, pool, codes, strays)
    names = ", ".join(map(str, shape.chosen[:12]))
    where = f"column {names}" if len(shape.chosen) == 1 else f"{'a card in ' * shape.is_card}columns {names}"
    account, warnings = described(pool.chosen())
    found = Extract(collected.codes, [where, *account], warnings + collected.warnings + colour_warnings(shape, others))
    if options.newest_first is None:
        order = order_of(others, clocks, collected.codes)
        found.codes = found.codes[order.rows]
        found.account += filter(None, [order.account])
        found.warnings += filter(None, [order.warning])
    found.codes = found.codes[found.codes < EMPTY]
    return found
