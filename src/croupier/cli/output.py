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
