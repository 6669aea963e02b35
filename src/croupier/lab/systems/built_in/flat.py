from croupier.lab import System, Table


class Flat(System):
    """$summary"""

    def stake(self, table: Table) -> int:
        return 1
