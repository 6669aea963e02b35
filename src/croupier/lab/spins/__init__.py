"""Recorded spins, read from files as people keep them.

`reader` takes a file through four steps:

1. `formats` turns text, JSON and spreadsheets alike into `Rows`.
2. `locating` judges from the first rows where the spins are: in a list, or in certain columns.
3. `collecting` takes them from all the rows, oldest first.
4. `wheel` settles which wheel they came from.
"""

from croupier.lab.spins.reader import read_spins
from croupier.lab.spins.series import Spins, as_spins

__all__ = ["Spins", "as_spins", "read_spins"]
