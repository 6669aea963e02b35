"""From a path or an open file to its bytes."""

import os
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

from croupier.rules.refusal import Refusal

Source: TypeAlias = str | os.PathLike[str] | BinaryIO | TextIO

LARGEST_FILE = 500_000_000


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return Path(source).name or os.fspath(source)
    name = getattr(source, "name", None)
    if name == "<stdin>":
        return "standard input"
    return Path(name).name if isinstance(name, str) else "the input"


def bytes_of(source: Source) -> bytes:
    try:
        if not isinstance(source, str | os.PathLike):
            return _read_all(source)
        check_file_size(Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            return _read_all(file)
    except Refusal:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal("unreadable", "It cannot be read ({cause}).", cause=cause) from None


def _read_all(file: BinaryIO | TextIO) -> bytes:
    parts, size = [], 0
    while part := file.read(1 << 24):
        parts.append(part.encode(errors="replace") if isinstance(part, str) else part)
        size += len(part)
        check_file_size(size)
    return b"".join(parts)


def check_file_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("too_large", "A file of spins can hold at most {most} MB. Split it.", most=LARGEST_FILE // 10**6)
