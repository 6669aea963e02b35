"""The spins of a seeded session. compiler/kernels/draws.py and weighted.py draw the very same ones, compiled.

Each session has a SplitMix64 stream of its own, found from the seed and its number alone, so neither threads nor the
system played can change its spins.

On a fair wheel, the top 52 bits of a word are read as a fraction, and its first eight digits in base 37 (or however
many pockets there are) are eight spins. In base 37 the fraction 0.5 has the digits 18, 18, 18 and so on, which is the
nineteenth pocket each time. A word that would favour some digits is thrown away (Lemire's method), so there is no bias.

Where pockets are not equally likely, each half of a word chooses a pair of them by Walker's alias method. Its top 11
bits pick one of 2,048 slots, and the other 21 choose between the two pairs that share that slot. So the chance of each
pair is right to within 2 ** -32.

Lucky numbers have a stream of their own, so a seed gives the same pockets with them as without. It has one word for
each spin, which says whether the winning pocket is lucky, and at which odds. With chances of 0.06 for 49 to 1 and 0.02
for 99 to 1, a word in the lowest 0.02 of the range means 99, one in the next 0.06 means 49, and any other is not
lucky.
"""

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, chain, pairwise, product
from math import prod
from typing import NamedTuple

from croupier.lab.play.outcomes import Lucky, Outcome, Outcomes
from croupier.rules.wheel import Pocket, Wheel

GAMMA, FIRST_MIX, SECOND_MIX = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
BITS, DIGITS, LUCKY_BITS = 52, 8, 62
ALIAS_SLOTS, SLOT_SHIFT = 1 << 11, 21
LARGEST_SEED = _WORD = 2**64 - 1
_FRACTION, _HALF, _WITHIN_SLOT = 2**BITS - 1, 2**32 - 1, 2**SLOT_SHIFT - 1


class Luck(NamedTuple):
    """All that chance decides in a session: its spins, and what `table.random` gives."""

    pockets: Iterator[Outcome]
    dice: Callable[[int], int]


class Aliases(NamedTuple):
    """An alias table. Each slot has a threshold, and the numbers of the `groups` to take under it and from it up."""

    groups: list[tuple[Pocket, ...]]
    slots: list[tuple[int, int, int]]


def luck_of(wheel: Wheel | Outcomes, seed: int, session: int) -> Luck:
    return Luck(draws(wheel, seed, session), dice(seed, session))


def mix(word: int) -> int:
    word = (word ^ word >> 30) * FIRST_MIX & _WORD
    word = (word ^ word >> 27) * SECOND_MIX & _WORD
    return word ^ word >> 31


@lru_cache(16)
def seed_key(seed: int) -> int:
    return mix((seed + GAMMA) & _WORD)


def dice(seed: int, session: int) -> Callable[[int], int]:
    """A session's `table.random`. It has a stream of its own, so that the spins stay as they are."""
    counter = mix((seed_key(seed) + session * GAMMA) & _WORD ^ SECOND_MIX)

    def throw(faces: int) -> int:
        nonlocal counter
        while True:
            counter = (counter + GAMMA) & _WORD
            scaled = (mix(counter) >> 32) * faces
            if scaled & _HALF >= 2**32 % faces:
                return scaled >> 32

    return throw


def draws(wheel: Wheel | Outcomes, seed: int, session: int) -> Iterator[Outcome]:
    """A session's spins, without end."""
    counter = mix((seed_key(seed) + session * GAMMA) & _WORD)
    if isinstance(wheel, Wheel):
        return chain.from_iterable(_fair(_pairs(wheel), counter))
    groups = _fair(_pairs(wheel), counter) if wheel.is_fair else _weighted(aliases_of(wheel), counter)
    return with_luck(wheel, chain.from_iterable(groups), seed, session)


def with_luck(
    outcomes: Outcomes, pockets: Iterator[Pocket], seed: int, session: int, skipped: int = 0
) -> Iterator[Outcome]:
    """These pockets as a session's outcomes, some of them lucky. The session has had `skipped` spins before them."""
    if not outcomes.lucky:
        return pockets
    counter = mix((seed_key(seed) + session * GAMMA) & _WORD ^ FIRST_MIX) + skipped * GAMMA
    return _lucky(pockets, counter, lucky_bounds(outcomes)[::-1], [*outcomes.lucky][::-1])


@lru_cache(16)
def lucky_bounds(outcomes: Outcomes) -> list[int]:
    """For each of the odds, the word below which a pocket is lucky at those odds or higher ones."""
    shares = list(outcomes.lucky.values())
    return [int(sum(shares[nth:]) * 2**LUCKY_BITS) for nth in range(len(shares))]


def _lucky(pockets: Iterator[Pocket], counter: int, bounds: list[int], odds: list[int]) -> Iterator[Outcome]:
    for pocket in pockets:
        counter = (counter + GAMMA) & _WORD
        word = mix(counter) >> (64 - LUCKY_BITS)
        yield Lucky(pocket, odds[bisect(bounds, word)]) if word < bounds[-1] else pocket


@lru_cache(16)
def aliases_of(outcomes: Outcomes) -> Aliases:
    """The alias table of every pair of pockets."""
    chances = {pocket: float(chance) for pocket, chance in outcomes.pockets.items()}
    groups = list(product(chances, repeat=2))
    # Rounding the running total gives whole weights that add up exactly, and keeps an impossible group at 0.
    reached = list(accumulate((prod(map(chances.__getitem__, group)) for group in groups), initial=0.0))
    weights = [high - low for low, high in pairwise(round(each / reached[-1] * 2**32) for each in reached)]
    weights += [0] * (ALIAS_SLOTS - len(groups))
    full = 1 << SLOT_SHIFT
    light, heavy = ([nth for nth, weight in enumerate(weights) if (weight < full) == side] for side in (True, False))
    slots = [(full, nth, nth) for nth in range(ALIAS_SLOTS)]
    while light:
        nth, other = light.pop(), heavy[-1]
        slots[nth] = (weights[nth], nth, other)
        weights[other] -= full - weights[nth]
        if weights[other] < full:
            light.append(heavy.pop())
    return Aliases(groups, slots)


def packed_aliases(outcomes: Outcomes) -> list[int]:
    """The alias table as compiler/kernels/weighted.py reads it. A fair wheel needs none."""
    if outcomes.is_fair:
        return []
    slots = aliases_of(outcomes).slots
    return [((slot << SLOT_SHIFT) + threshold) * ALIAS_SLOTS + (slot ^ alias) for threshold, slot, alias in slots]


@lru_cache(16)
def _pairs(wheel: Wheel | Outcomes) -> list[tuple[Pocket, ...]]:
    return list(product(wheel.pockets, repeat=2))


def _fair(pairs: list[tuple[Pocket, ...]], counter: int) -> Iterator[tuple[Pocket, ...]]:
    """Eight spins for each word. Its digits are taken two at a time, which is faster."""
    base = len(pairs)
    square, span = base**2, base**4
    least = (1 << BITS) % span
    while True:
        counter = (counter + GAMMA) & _WORD
        scaled = (mix(counter) >> (64 - BITS)) * span
        if scaled & _FRACTION >= least:
            high, low = divmod(scaled >> BITS, square)
            yield pairs[high // base] + pairs[high % base] + pairs[low // base] + pairs[low % base]


def _weighted(aliases: Aliases, counter: int) -> Iterator[tuple[Pocket, ...]]:
    groups, slots = aliases
    while True:
        counter = (counter + GAMMA) & _WORD
        word = mix(counter)
        for half in (word >> 32, word & _HALF):
            threshold, under, over = slots[half >> SLOT_SHIFT]
            yield groups[under if half & _WITHIN_SLOT < threshold else over]
