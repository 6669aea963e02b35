"""Reading a grid whole, so that no run of spins is lost as a title or a foot.

The rows above and below the body are each tried as a file of their own. If they read as a series of spins, as the
later lines of a log that gained columns do, then the file has several parts and the user chooses with `--table`.
Otherwise they are the title and the foot, and are named.
"""

from dataclasses import dataclass, replace

import numpy as np

from croupier.lab.spins.body import Body, Margin
from croupier.lab.spins.lists import ListShape, list_in
from croupier.lab.spins.pockets import Found, Pockets
from croupier.lab.spins.reading import Grid, Reading, Undecided, Way, listed
from croupier.lab.spins.tables import columns_to_read, read_table
from croupier.lab.spins.tallies import tally_in
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import commonest_wheel

# Rows that are refused for one of these causes do hold spins. Notes and keys are refused for others.
DOUBTS = ("not_a_pocket", "several_columns", "several_tables", "padded_zero", "other_layout")
_FEWEST_SPINS = 10
_MOST_PARTS = 12


@dataclass(frozen=True)
class _Part:
    """A run of rows in one layout, with the spins that it holds and the notes from reading them."""

    place: Remark
    found: Found
    reading: Reading


def read_grid(grid: Grid, reading: Reading) -> Found:
    parts = _parts_of(grid, reading, _MOST_PARTS)
    chosen = _chosen(parts, reading)
    for part in chosen:
        reading.adopt(part.reading)
    unread = [part for part in parts if not any(part is each for each in chosen)]
    reading.pass_over([Remark("spins.unread.part", place=part.place, count=len(part.found.spins)) for part in unread])
    if len(chosen) == 1:
        return chosen[0].found
    reading.account.append(Remark("spins.parts_joined", parts=len(chosen)))
    series = [np.array(part.found.wheel.pockets)[part.found.spins].tolist() for part in chosen]
    pockets = [pocket for each in series[:: reading.step] for pocket in each]
    wheel = reading.wheel or commonest_wheel(set(pockets))
    return Found(wheel, np.fromiter(map(wheel.pockets.index, pockets), np.uint8))


def _parts_of(grid: Grid, options: Reading, most: int) -> list[_Part]:
    reading, body = options.trial(), Body(grid)
    found = _read_body(body, reading)
    before, after = (_parts_in(margin, found, reading, most - 1) for margin in (body.title, body.foot))
    if body.title.count and not before:
        reading.account.append(Remark("spins.below", title=body.title.described))
        if body.title.has_pockets:
            reading.passed_over.append(Remark("spins.unread.title", title=body.title.described))
    if body.foot.count and not after:
        reading.warnings.append(said := Remark("spins.unread.foot", foot=body.foot.described))
        if body.foot.has_pockets:
            reading.passed_over.append(said)
    return [*before, _Part(grid.place(body.first), found, reading), *after]


def _read_body(body: Body, reading: Reading) -> Found:
    if tally := tally_in(body, reading):
        return tally
    pockets = Pockets(body, reading)
    if as_list := list_in(body, reading):
        return pockets.on_their_wheel(as_list.read(pockets))
    columns = columns_to_read(body, reading)
    if columns[0].holds_lists:
        return pockets.on_their_wheel(ListShape(body, reading, columns[0]).read(pockets))
    return pockets.on_their_wheel(read_table(body, columns, pockets, reading))


def _parts_in(margin: Margin, found: Found, reading: Reading, most: int) -> list[_Part]:
    """The parts in a title or a foot. There are none unless it looks like the body."""
    if isinstance(found.spins, list) or not margin.may_hold_spins:
        return []
    other_layout = Refusal("other_layout", place=margin.grid.place(margin.grid.first))
    if not most:
        raise other_layout
    # A column that was chosen for the body means nothing in another layout.
    options = replace(reading, column="all" if reading.column == "all" else None, names_tables=False)
    try:
        parts = _parts_of(margin.grid, options, most)
    except Refusal as refusal:
        is_long = margin.count >= max(_FEWEST_SPINS, len(found.spins) / 5)
        if refusal.code == "unreadable":
            raise
        if refusal.code in DOUBTS and is_long and reading.column is None and not reading.skip_invalid:
            raise other_layout from None
        return []
    spins = sum(len(part.found.spins) for part in parts if not isinstance(part.found.spins, list))
    return parts if spins >= min(_FEWEST_SPINS, max(4, len(found.spins))) else []


def _chosen(parts: list[_Part], reading: Reading) -> list[_Part]:
    """The parts that `--table` asks for: all, one by its number, or those in which it has chosen a table by name."""
    wanted = None if reading.table is None else reading.table.strip().casefold()
    named = {f"part {number}": part for number, part in enumerate(parts, 1)}
    if wanted == "all" or (wanted is None and len(parts) == 1):
        return parts
    if wanted and (with_tables := [part for part in parts if part.reading.names_tables]):
        return with_tables
    if len(parts) == 1:
        raise Refusal("no_tables")
    if wanted in named:
        return [named[wanted]]
    shown = [Remark("spins.part", place=part.place, count=len(part.found.spins)) for part in parts]
    ways = [Way("table", name, len(part.found.spins)) for name, part in named.items()]
    refusal = Undecided("several_tables.parts", parts=listed(shown))
    raise refusal.offering(Remark("spins.advice.parts"), Way("table", "all"), *ways)
