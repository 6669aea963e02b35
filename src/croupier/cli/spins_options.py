"""The options of the commands that read recorded spins, and their account of what was read."""

import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel

if TYPE_CHECKING:
    from croupier.lab.spins import Spins

FileArgument = Annotated[
    str,
    typer.Argument(metavar="FILE", help="Spins as text, CSV, JSON, a spreadsheet or a record; - is standard input."),
]
ColumnOption = Annotated[
    str | None,
    typer.Option("--column", metavar="NAME", help="The column of spins, by name or number; `all` reads across rows."),
]
SheetOption = Annotated[str | None, typer.Option("--sheet", metavar="NAME", help="The sheet, by name or number.")]
TableOption = Annotated[
    str | None,
    typer.Option("--table", metavar="NAME", help="One table of a file that pools several; or COLUMN=VALUE, or `all`."),
]
WheelOption = Annotated[Wheel | None, typer.Option("--wheel", help="The wheel, where the file leaves it in doubt.")]
NewestFirstOption = Annotated[
    bool | None,
    typer.Option(
        "--newest-first/--oldest-first",
        show_default=False,
        help="The file's order. The default goes by its times or counter, and is otherwise oldest first.",
    ),
]
SkipInvalidOption = Annotated[bool, typer.Option("--skip-invalid", help="Leave out values that are no pocket.")]


def read(
    file: str,
    *,
    column: str | None,
    sheet: str | None,
    table: str | None,
    wheel: Wheel | None,
    newest_first: bool | None,
    skip_invalid: bool,
) -> "Spins":
    from croupier.lab.spins import read_spins

    if file == "-" and sys.stdin is None:
        raise Refusal("unreadable", "Standard input is closed.")
    return read_spins(
        sys.stdin.buffer if file == "-" else file,
        column=column,
        sheet=sheet,
        table=table,
        wheel=wheel,
        newest_first=newest_first,
        skip_invalid=skip_invalid,
    )


def print_paragraph(text: str) -> None:
    """Wrapped, but never inside an option or a file's name."""
    print(textwrap.fill(text, 80, break_long_words=False, break_on_hyphens=False))
