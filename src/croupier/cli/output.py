"""Printing for people and for programs."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence

from croupier.terminal import table_text


def print_json(answer: Mapping[str, object]) -> None:
    """`Decimal` and `Fraction` values become strings."""
    print(json.dumps(answer, default=str, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(table_text(headings, rows, shutil.get_terminal_size().columns))
