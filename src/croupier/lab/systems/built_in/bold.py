from croupier.lab import System, Table


class Bold(System):
    """$summary"""

    def stake(self, table: Table) -> int:
        enough = table.units_to_win(table.goal - table.bankroll)
        # With no whole unit left, asking for one ends the session in ruin.
        return max(min(enough, table.bankroll // table.unit), 1)
