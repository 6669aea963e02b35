"""Options that several commands share."""

from typing import Annotated

import typer

from croupier.rules.settlement import Choice

HouseOption = Annotated[
    str, typer.Option("--house", metavar="NAME_OR_FILE", help="A house's name (see `croupier houses`) or a TOML file.")
]
OnZeroOption = Annotated[Choice, typer.Option("--on-zero", help="The answer after a zero, where the house offers one.")]
PurseOption = Annotated[
    str | None, typer.Option("--purse", metavar="AMOUNT", help='The money in hand, for bets such as "half on red".')
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH_OR_URL",
        envvar="CROUPIER_DB",
        help="An SQLite file, or a postgresql:// URL. The default is a file in your data folder.",
    ),
]
