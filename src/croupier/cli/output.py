"""Printing for people and for programs. Text is never read as markup, so a user's text stays text."""

import json
from collections.abc import Iterable, Mapping, Sequence

from croupier.text import inert


def print_json(answer: Mapping[str, object]) -> None:
    """`Decimal` and `Fraction` values become strings."""
    print(json.dumps(answer, default=str, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with `>` marks a column of figures, which is set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(
            Text(heading.removeprefix(">")), justify="right" if heading[:1] == ">" else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(inert(str(cell))) for cell in row))
    Console(highlight=False).print(table)


def print_long_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Likewise, in plain columns that never wrap. Rich's own table takes seconds over ten thousand rows."""
    from rich.cells import cell_len

    lines = [[heading.removeprefix(">") for heading in headings], *([inert(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def padded(cell: str, width: int, heading: str) -> str:
        space = " " * (width - cell_len(cell))
        return space + cell if heading[:1] == ">" else cell + space

    print("\n".join("   ".join(map(padded, line, widths, headings)).rstrip() for line in lines))
