"""Recorded spins, read from files as people keep them.

Every format is first turned into a `Grid` of text. `shape` decides where in it the spins are, `stream` or `table`
collects them, `order` puts them oldest first, and `zeros` settles which wheel they came from.
"""

from croupier.lab.spins.reader import read_spins
from croupier.lab.spins.series import Spins

__all__ = ["Spins", "read_spins"]
