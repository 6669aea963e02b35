"""The refusals that more than one step can come to."""

from collections.abc import Sequence

from croupier.rules.refusal import Refusal

_MOST_LISTED = 12


def no_spins() -> Refusal:
    return Refusal("no_spins", "It holds no spins.")


def colours_only() -> Refusal:
    return Refusal("colours_only", "It holds colours but no numbers, and colours alone do not say which pocket won.")


def listed(choices: Sequence[object]) -> str:
    """The first few of a file's columns, sheets or tables, for the user to choose from."""
    shown = ", ".join(map(str, choices[:_MOST_LISTED])) or "none"
    return f"{shown} and {len(choices) - _MOST_LISTED:,} more" if len(choices) > _MOST_LISTED else shown
