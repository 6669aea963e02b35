from croupier.lab import System, Table


class Flat(System):
    """Bet one unit on every spin."""

    def stake(self, table: Table) -> int:
        return 1
