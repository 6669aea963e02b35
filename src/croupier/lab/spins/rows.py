"""What one row holds."""

import re

from croupier.lab.spins.cells import DATE, Content, colour_in, content_of, pocket_in, values_in
from croupier.lab.spins.headers import SUMMARY, TABLE_NAME, says, words
from croupier.lab.spins.reading import Cells
from croupier.rules.wheel import HIGHEST

MOST_COLUMNS = 200
_WEEKDAY = r"(mon|tues|wednes|thurs|fri|satur|sun)day"
# The heading of a sitting, such as "Session 2" or "Friday 14.03.2025".
HEADING = re.compile(rf"(?i)[-=* ]*((day|session|night|week) ?#?\d+|{_WEEKDAY}|({_WEEKDAY},? )?{DATE})[-=*: ]*")


def values_of(row: Cells) -> list[str]:
    """The first values of a row, however its cells divide them."""
    return [value for cell in row[:MOST_COLUMNS] if cell for value in values_in(cell[:2000])]


def text_of(row: Cells) -> str:
    return " ".join(" ".join(row[:MOST_COLUMNS]).split())


def heads_a_card(row: Cells) -> bool:
    """Whether a row is a header such as `N Z R` or `Black,0,Red`, whose zero is no spin."""
    return {"red", "black"} == set(filter(None, map(colour_in, row))) and set(map(pocket_in, row)) <= {None, "0"}


def table_heading_in(row: Cells) -> str | None:
    """The name in a row such as `Table 2` or `Speed Roulette`, which heads the spins of that table."""
    text = text_of(row).strip("-=*#: ")
    return text if len(text) < 60 and pockets_among(values_in(text)) < 2 and says(text, TABLE_NAME) else None


def sums_up(values: Cells) -> bool:
    """Whether a row is a figure such as `Total 30` or `Hot: 4, 17`. Before many pockets, `Hot` is a table's name."""
    if not values or not says(values[0], SUMMARY):
        return False
    return words(values[0]) not in ("hot", "cold") or pockets_among(values) <= 10


def contents(row: Cells) -> list[Content]:
    """What each of a row's filled cells holds."""
    cells = [cell for cell in row[:MOST_COLUMNS] if content_of(cell) != "blank"]
    return ["word"] if heads_a_card(cells) else list(map(content_of, cells))


def has_number(row: Cells) -> bool:
    """Whether a row has a number in a cell of its own, or several in one cell."""
    is_run = (pockets_among(values_in(cell[:200])) > 2 for cell in row[:MOST_COLUMNS] if len(cell) > 4)
    return "number" in contents(row) or any(is_run)


def is_key(cells: Cells) -> bool:
    """Whether cells list each pocket of a wheel once."""
    pockets = [pocket_in(cell.rstrip(":")) for cell in cells[: 2 * HIGHEST]]
    return len(pockets) > HIGHEST and None not in pockets and len(set(pockets)) == len(pockets)


def pockets_among(values: Cells) -> int:
    return sum(map(bool, map(pocket_in, values)))


def filled_length(row: Cells) -> int:
    """How many cells a row has, without the empty ones at its end."""
    return max((at for at, cell in enumerate(row[:MOST_COLUMNS], 1) if cell.strip()), default=0)
