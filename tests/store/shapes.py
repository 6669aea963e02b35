"""The shapes of what the store writes, as lines of text that can be compared with those of a stored version.

After raising `EVENTS_VERSION` or `SNAPSHOT_VERSION`, run `python -m tests.store.shapes` to write that version's file.
It never overwrites one. While a version is unreleased, you may delete its file and write it again.
"""

import dataclasses
import typing
from enum import Enum
from pathlib import Path
from types import UnionType

from croupier.store import codec
from croupier.store.log import Snapshot

FOLDER = Path(__file__).with_name("stored-shapes")


def shape_of(*kinds):
    """A line for each field of these classes and of all that they hold, and one for each value of a choice."""
    lines, seen = set(), set()

    def describe(hint, place):
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is typing.Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
            lines.update(f"{place} may be {value}" for value in arguments or [member.value for member in hint])
            return "choice"
        if origin in (typing.Union, UnionType):
            return " | ".join(describe(each, place) for each in arguments)
        if origin:
            return f"{origin.__name__}[{', '.join(describe(each, place) for each in arguments)}]"
        if (fields := _fields(hint)) is not None and hint not in seen:
            seen.add(hint)
            lines.add(hint.__name__)
            hints = typing.get_type_hints(hint)
            for name, has_default in fields.items():
                # A named tuple is stored as a list, so the order of its fields matters too.
                position = f" at {list(fields).index(name)}" if issubclass(hint, tuple) else ""
                field = f"{hint.__name__}.{name}"
                lines.add(f"{field}{position}: {describe(hints[name], field)}{' = default' if has_default else ''}")
        return getattr(hint, "__name__", "...")

    for kind in kinds:
        describe(kind, "")
    return lines


def _fields(kind):
    """Whether each field of a dataclass or a named tuple has a default. None for any other type."""
    if dataclasses.is_dataclass(kind):
        return {
            field.name: (field.default, field.default_factory) != (dataclasses.MISSING, dataclasses.MISSING)
            for field in dataclasses.fields(kind)
        }
    return {name: name in kind._field_defaults for name in kind._fields} if hasattr(kind, "_fields") else None


def breaks(old, new):
    """The lines that keep data of the old shape from being read: what has gone, and new fields with no default."""
    # A choice of words may become any text.
    widened = {line.removesuffix(": choice") for line in old if line.replace(": choice", ": str") in new - old}
    old = {line for line in old if line.partition(" may be ")[0] not in widened}
    old = {line.replace(": choice", ": str") if line.partition(":")[0] in widened else line for line in old}
    added = {line for line in new - old if ": " in line and line.partition(".")[0] in old}
    return sorted((old - new) | {line for line in added if not line.endswith(" = default")})


def current():
    return {
        f"events-{codec.EVENTS_VERSION}": shape_of(*codec._EVENTS.values()),
        f"snapshot-{codec.SNAPSHOT_VERSION}": shape_of(Snapshot),
    }


def stored(name):
    return set((FOLDER / f"{name}.txt").read_text("utf-8").splitlines())


if __name__ == "__main__":
    for name, lines in current().items():
        if not (path := FOLDER / f"{name}.txt").exists():
            path.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
            print(f"Wrote {path}")
