"""The spins of a seeded session. sampling/kernels/draws.py draws the very same ones, compiled.

Each session has a SplitMix64 stream of its own, found from the seed and its number alone, so neither threads nor the
system played can change its spins. The top 52 bits of a word are a fraction, and its first eight digits in base 36 to
39 are eight pockets. A word that would favour some digits is thrown away (Lemire's method), so there is no bias.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from croupier.rules.wheel import Pocket, Wheel

GAMMA, FIRST_MIX, SECOND_MIX = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
BITS, DIGITS = 52, 8
LARGEST_SEED = _WORD = 2**64 - 1


class Luck(NamedTuple):
    """All that chance decides in a session: its spins, and what `table.random` gives."""

    pockets: Iterator[Pocket]
    dice: Callable[[int], int]


def luck_of(wheel: Wheel, seed: int, session: int) -> Luck:
    return Luck(draws(wheel, seed, session), dice(seed, session))


def mix(word: int) -> int:
    word = (word ^ word >> 30) * FIRST_MIX & _WORD
    word = (word ^ word >> 27) * SECOND_MIX & _WORD
    return word ^ word >> 31


def digits(fraction: int, base: int, bits: int = BITS, count: int = DIGITS) -> list[int]:
    """The first digits of a fraction of so many bits, or none if it is one of the few that would bias them."""
    found = []
    for _ in range(count):
        digit, fraction = divmod(fraction * base, 1 << bits)
        found.append(digit)
    return found if fraction >= (1 << bits) % base**count else []


def seed_key(seed: int) -> int:
    return mix((seed + GAMMA) & _WORD)


def dice(seed: int, session: int) -> Callable[[int], int]:
    """A session's `table.random`. It has a stream of its own, so that the spins stay as they are."""
    counter = mix((seed_key(seed) + session * GAMMA) & _WORD ^ SECOND_MIX)

    def throw(faces: int) -> int:
        nonlocal counter
        while True:
            counter = (counter + GAMMA) & _WORD
            if found := digits(mix(counter) >> 32, faces, 32, 1):
                return found[0]

    return throw


def draws(wheel: Wheel, seed: int, session: int) -> Iterator[Pocket]:
    pockets, counter = wheel.pockets, mix((seed_key(seed) + session * GAMMA) & _WORD)
    while True:
        counter = (counter + GAMMA) & _WORD
        for digit in digits(mix(counter) >> (64 - BITS), len(pockets)):
            yield pockets[digit]
