"""Several systems' results on the same spins."""

import os
from typing import TYPE_CHECKING, TypeVar

from croupier.lab.reports.outline import Outline

if TYPE_CHECKING:
    from croupier.lab.replaying import Replay
    from croupier.lab.simulation import Simulation

Result = TypeVar("Result", "Simulation", "Replay")


class Comparison(tuple[Result, ...]):
    """A tuple with one result for each system, which prints and reports them side by side."""

    __slots__ = ()

    def __str__(self) -> str:
        return self._outline().text()

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the results, with charts, as one HTML file."""
        self._outline().write(path)

    def _outline(self) -> Outline:
        return self[0]._outline_of(self)
