"""The options of the commands that read recorded spins."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import wheels

if TYPE_CHECKING:
    from croupier.lab import Spins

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
WheelOption = Annotated[
    str | None,
    typer.Option("--wheel", metavar="NAME", help=f"Where the file leaves it in doubt: {', '.join(wheels())}."),
]
NewestFirstOption = Annotated[
    bool | None,
    typer.Option(
        "--newest-first/--oldest-first",
        show_default=False,
        help="The file's order. The default goes by its times or counter, and is otherwise oldest first.",
    ),
]
SkipInvalidOption = Annotated[bool, typer.Option("--skip-invalid", help="Leave out values that are no pocket.")]


def read(file: str, **options: Any) -> "Spins":
    """Read the spins of a file, or of standard input.

    `options` are the values of the options above, by the names that `read_spins` takes.
    """
    from croupier.lab.spins.reader import read_spins

    if file == "-" and sys.stdin is None:
        raise Refusal("unreadable.no_input")
    return read_spins(sys.stdin.buffer if file == "-" else file, **options)
