"""Seeded wheels, fair or with a planted bias."""

import numpy as np

from croupier.lab import Spins
from tests.wheels import SINGLE_ZERO


def spin(count, seed=0, wheel=SINGLE_ZERO, favours=(), by=1.0):
    """The pockets that it favours each come up `by` times their share."""
    favoured = np.isin(wheel.pockets, list(favours))
    chance = by / len(favoured)
    chances = np.where(favoured, chance, (1 - chance * favoured.sum()) / (~favoured).sum())
    return Spins(wheel, np.random.default_rng(seed).choice(len(chances), count, p=chances).astype(np.uint8))
