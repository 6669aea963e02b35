"""Neighbours: the order of the wheel, and the series that each number is in."""

from random import Random

from croupier.rules.house import HouseRules
from croupier.rules.patterns import series
from croupier.rules.wheel import Pocket, Wheel
from croupier.school.question import Level, Part, Question, Step, text

_WIDTHS = {1: (1,), 2: (2,), 3: (3, 4)}


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    wheel = house.wheel
    pocket, width = rng.choice(wheel.pockets), rng.choice(_WIDTHS[level])
    arc = wheel.around(pocket, width)
    parts = [Part(text("ask.neighbours"), "pockets", (*arc[:width], *arc[width + 1 :]))]
    steps = [Step(text("neighbours.order", arc=" ".join(arc)), arc)]
    if name := _series_of(wheel, pocket):
        options = {each: text("bet", bet=each) for each in wheel.series}
        parts.append(Part(text("ask.series"), "choice", name, options))
        run = clockwise(wheel, series(wheel, name).pockets)
        steps.append(Step(text("neighbours.series", pocket=pocket, bet=name, run=" ".join(run)), run))
    prompt = text("neighbours.prompt", pocket=pocket, count=width)
    return Question(prompt, tuple(parts), tuple(steps), 2 + 4 * width + 3 * (len(parts) - 1), "arc", pocket)


def _series_of(wheel: Wheel, pocket: Pocket) -> str | None:
    """The smallest, since one series lies within another."""
    holding = [name for name in wheel.series if pocket in series(wheel, name).pockets]
    return min(holding, key=lambda name: len(series(wheel, name).pockets), default=None)


def clockwise(wheel: Wheel, pockets: frozenset[Pocket]) -> tuple[Pocket, ...]:
    """From a gap, so that a series that passes the zero stays in one run."""
    gap = next(nth for nth, each in enumerate(wheel.pockets) if each not in pockets)
    return tuple(each for each in wheel.pockets[gap:] + wheel.pockets[:gap] if each in pockets)
