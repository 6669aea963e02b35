"""The lab's libraries are optional. This is where a missing one becomes a plain message."""

from collections.abc import Iterator
from contextlib import contextmanager

from croupier.extras import command_to_add
from croupier.rules.refusal import Refusal

_LIBRARIES = frozenset(
    {"cloudpickle", "dateutil", "llvmlite", "loky", "matplotlib", "numba", "numpy", "python_calamine", "scipy"}
)


class MissingExtra(Refusal, ImportError):
    """A refusal to the command line, and an `ImportError` to a program."""


@contextmanager
def lab_extra() -> Iterator[None]:
    """Wrap code that imports the lab's libraries, as a `with` block or as a decorator."""
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in _LIBRARIES:
            raise
        raise MissingExtra(
            "missing_extra",
            command=command_to_add("lab"),
            library=library,
        ) from None
