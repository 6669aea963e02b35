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


def signature(count, seed=0, share=0.08, distance=14, spread=3):
    """A dealer who lands a `share` of the throws about `distance` pockets on, with `spread` as standard deviation."""
    chance, size = np.random.default_rng(seed), len(SINGLE_ZERO.pockets)
    aimed = np.rint(chance.normal(distance, spread, count)).astype(int)
    steps = np.where(chance.random(count) < share, aimed, chance.integers(size, size=count))
    return Spins(SINGLE_ZERO, (steps.cumsum() % size).astype(np.uint8))
