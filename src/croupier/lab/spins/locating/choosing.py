"""Which column holds the spins, and a refusal wherever that would be a guess."""

import re

from croupier.lab.spins.cells import Kind
from croupier.lab.spins.locating.columns import Column
from croupier.lab.spins.names import names_counter, names_other, names_spins, names_table, words
from croupier.lab.spins.refusals import colours_only, listed, no_spins
from croupier.rules.refusal import Refusal
from croupier.text import quoted

# So many rows do not agree by chance.
_TELLING_ROWS = 12


def find_column(columns: list[Column], wanted: str) -> Column:
    """By name, by number from 1, or by a spreadsheet's letter."""
    for loosely in (str.strip, words, lambda name: words(name.rpartition(".")[2])):
        named = [column for column in columns if loosely(column.name) and loosely(column.name) == loosely(wanted)]
        if len(named) == 1:
            return named[0]
        if named:
            numbers = [column.index + 1 for column in named]
            raise _several(listed(numbers), str(numbers[0]))
    number = int(wanted) if re.fullmatch("[0-9]{1,4}", wanted) else 0
    if re.fullmatch("[A-Z]", wanted):
        number = ord(wanted) - ord("A") + 1
    if 1 <= number <= len(columns):
        return columns[number - 1]
    wording = 'It has no column "{column}". It has {columns}.'
    raise Refusal("no_such_column", wording, column=quoted(wanted), columns=listed(columns))


def columns_of_spins(columns: list[Column], wants_all: bool) -> list[Column]:
    """The one column that holds the spins, or every one that could."""
    if any(column.lists_each_pocket and not column.is_counter for column in columns):
        raise _tally()
    plausible = [column for column in columns if column.may_be_spins]
    not_tables = [column for column in plausible if not names_table(column.name)]
    if wants_all and not_tables:
        return not_tables
    likely = [column for column in not_tables or plausible if not names_other(column.name)]
    return [_likeliest(likely, columns) if likely else _meant_for_spins(columns)]


def _likeliest(likely: list[Column], columns: list[Column]) -> Column:
    likely = [column for column in likely if not names_counter(column.name) or column.numbers[0] > 1] or likely
    if len(likely) == 1:
        return likely[0]
    coloured = [column for column in likely if _has_its_colours(column, columns, least=_TELLING_ROWS)]
    if len(coloured) == 1:
        return coloured[0]
    if all(column.cells == likely[0].cells for column in likely) and len(likely[0].filled) >= _TELLING_ROWS:
        return likely[0]
    raise _several(listed(likely), str(max(likely, key=lambda column: names_spins(column.name))))


def _has_its_colours(column: Column, columns: list[Column], *, least: int) -> bool:
    """Whether the one column of colours goes with these numbers, in at least so many rows."""
    colours = [each for each in columns if each.kind is Kind.COLOUR]
    if len(colours) != 1:
        return False
    wrong, given = column.colour_clashes(colours[0])
    return given >= least and wrong <= given / 20


def _meant_for_spins(columns: list[Column]) -> Column:
    """No column looks like spins. If one is plainly meant to, reading it will show what is wrong with it."""
    numeric = [column for column in columns if column.kind is Kind.NUMBER]
    counters = [column for column in numeric if column.is_counter]
    if len(numeric) > len(counters) and any(column.lists_each_pocket for column in counters):
        raise _tally()
    # A lone counter called "number" only numbers the rows, unless the colours go with it.
    named = [
        each
        for each in numeric
        if names_spins(each.name) and (counters != [each] or _has_its_colours(each, columns, least=1))
    ]
    if len(named) == 1:
        return named[0]
    varied = [
        each for each in numeric if not (each.is_counter or each.is_narrow or each.drifts or names_other(each.name))
    ]
    if len(varied) == 1:
        return varied[0]
    raise _why_no_column(columns)


def _why_no_column(columns: list[Column]) -> Refusal:
    for column in columns:
        if column.holds_pockets and not column.is_counter and max(column.numbers) > 3:
            return Refusal(
                "no_likely_column",
                "No column looks like roulette spins. Column {column} runs from {lowest} to {highest}, and may hold "
                "another game's numbers or something else. If it does hold the spins, give --column {number}.",
                column=str(column),
                lowest=f"{min(column.numbers):g}",
                highest=f"{max(column.numbers):g}",
                number=column.index + 1,
            )
    kinds = {column.kind for column in columns}
    if Kind.COLOUR in kinds:
        return colours_only()
    if Kind.NUMBER not in kinds:
        return no_spins()
    wording = "None of its columns ({columns}) looks like spins. If one is, give --column."
    return Refusal("no_spins", wording, columns=listed(columns))


def _tally() -> Refusal:
    return Refusal("tally", "It lists each pocket once, so it is a tally or a key, not the spins themselves.")


def _several(columns: str, likeliest: str) -> Refusal:
    return Refusal(
        "several_columns",
        "Columns {columns} could each hold the spins. Choose one, as in --column {first}, "
        "or give --column all to read across each row.",
        columns=columns,
        first=likeliest,
    )
