from collections.abc import Iterator

from croupier.lab import Spin, System, Table


class Repeaters(System):
    """$summary"""

    seen = [0] * 39
    repeated: list[int] = []  # noqa: RUF012 - Every session gets its own copy.
    spins = 0

    def bets(self, table: Table) -> Iterator[tuple[int, int]]:
        for number in self.repeated:
            yield 1, number

    def saw(self, table: Table, spin: Spin) -> None:
        self.spins += 1
        self.seen[spin.number] += 1
        if self.seen[spin.number] == 3 or self.spins == 37:
            self.restart()
        elif self.seen[spin.number] == 2:
            self.repeated.append(spin.number)
