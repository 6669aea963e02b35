"""Tables for a terminal. A heading that starts with `>` marks a column of figures, which is set to the right.

Text is never read as markup, so a user's text stays text.
"""

import io
from collections.abc import Iterable, Sequence

from croupier.text import inert

# Rich's table takes seconds over ten thousand rows, and a trace can have a million.
_MOST_ROWS = 1000
_HEAD_RULE = "    \n    \n -  \n    \n    \n    \n    \n    \n"


def table_text(headings: Sequence[str], rows: Iterable[Sequence[object]], width: int = 10_000) -> str:
    """Cells are folded to fit the `width`. The rules are plain ASCII, which any terminal or pipe can take."""
    from rich.box import Box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[inert(str(cell)) for cell in row] for row in rows]
    if len(cells) > _MOST_ROWS:
        return _long_table(headings, cells)
    table = Table(box=Box(_HEAD_RULE, ascii=True), show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        table.add_column(
            Text(heading.removeprefix(">")), justify="right" if heading[:1] == ">" else "left", overflow="fold"
        )
    for row in cells:
        table.add_row(*map(Text, row))
    Console(
        file=(text := io.StringIO()), width=width, color_system=None, force_jupyter=False, legacy_windows=False
    ).print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _long_table(headings: Sequence[str], rows: list[list[str]]) -> str:
    from rich.cells import cell_len

    lines = [[heading.removeprefix(">") for heading in headings], *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])

    def padded(cell: str, width: int, heading: str) -> str:
        space = " " * (width - cell_len(cell))
        return space + cell if heading[:1] == ">" else cell + space

    return "\n".join("  ".join(map(padded, line, widths, headings)).rstrip() for line in lines)
