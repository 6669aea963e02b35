"""A steps file at a house, as pure functions of a state. sampling/kernels/steps.py plays from the same tables."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from croupier.lab.systems.format import Spin, Table, pocket_among
from croupier.lab.systems.moving import MOVING, Memory, meanings, tracker
from croupier.lab.systems.steps import Steps, WrittenStep, steps_mistake
from croupier.lab.systems.strategy import Bets, Strategy, Traits
from croupier.lab.systems.waits import Wait, parts_of_wait
from croupier.rules.house import CallBet, HouseRules, Limit
from croupier.rules.naming import pattern_named
from croupier.rules.notation import read_slip
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import IllegalBet, MalformedBet, Quoting, Refusal
from croupier.rules.wheel import Pocket

STOP = -1
_SPELLINGS = {spelt: name for name in MOVING for spelt in (name, name.replace("our", "or"))}


class StepBet(NamedTuple):
    """A position with its units, or a `moving` bet with the units on each of its chips."""

    name: str
    units: int
    moving: bool


class Varying(NamedTuple):
    """Something that depends on the place `source` of the state: it is `values[state[source]]`."""

    source: int
    values: tuple[Any, ...]


class Stage(NamedTuple):
    """A step, ready to play.

    Each of `bets` has its units and its pattern. `run` is the place in the state of the run that must reach `length`.
    A pattern or a run is None while it has no meaning. `onward` is where a loss, breaking even and a win lead.
    """

    bets: tuple[tuple[int, Varying], ...]
    run: Varying
    length: int
    onward: tuple[int, ...]


# The state's second place is always 0, for what does not vary.
_FIXED = 1


class Stepping(Strategy):
    """The state is the step from 0, a 0, the value of each of `trackers`, and the length of each of `runs`."""

    chooses = sees = True

    def __init__(self, steps: Steps, house: HouseRules) -> None:
        self.name, self.restart, self._house = steps.name, steps.restart, house
        self.summary = " ".join([steps.title.removesuffix(".") + "." * bool(steps.title), *steps.notes]).strip()
        read = [self._read(step, number) for number, step in enumerate(steps.steps, 1)]
        named = [entry.name for entries, _ in read for entry in entries if entry.moving]
        named += [wait.name for _, wait in read if wait.moving]
        self._memories: list[Memory] = list(dict.fromkeys(MOVING[name].memory for name in named))
        self.trackers = [tracker(house.wheel, memory) for memory in self._memories]
        self.runs: dict[frozenset[Pocket], int] = {}
        """The pockets that add to each run, and the longest that any step needs it to be."""
        self.stages = [
            Stage(tuple(self._bets(entries)), self._run(wait), wait.length, _onward(step, nth, len(read)))
            for nth, (step, (entries, wait)) in enumerate(zip(steps.steps, read, strict=True))
        ]
        self.start: Any = (0,) * (2 + len(self.trackers) + len(self.runs))
        self.traits = Traits(
            pure=True, reads_bankroll=False, reads_peak=bool(self.restart), measures_peak=False, throws_dice=False
        )
        self._alike = self._told_apart()

    def bets(self, state: Any, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        stage = self.stages[state[0]]
        run = stage.run.values[state[stage.run.source]]
        bets = [(units, bet.values[state[bet.source]]) for units, bet in stage.bets]
        ready = run is not None and state[run] >= stage.length and all(pattern for _, pattern in bets)
        return bets if ready else [], False

    def saw(self, state: Any, table: Table, spin: Spin) -> tuple[Any, bool]:
        step, pocket = state[0], pocket_among(spin, self._alike)
        if spin.staked:
            step = self.stages[step].onward[1 + (spin.net > 0) - (spin.net < 0)]
            if step != STOP and self.restart and table.bankroll >= table.peak + (self.restart == "new-high"):
                step = 0
        held = [each.onward[value][pocket] for each, value in zip(self.trackers, state[2:], strict=False)]
        lengths = zip(self.runs.items(), state[2 + len(held) :], strict=True)
        runs = [min(length + 1, most) if pocket in pockets else 0 for (pockets, most), length in lengths]
        return (state[0] if step == STOP else step, 0, *held, *runs), step == STOP

    def restarted(self, state: Any, table: Table) -> Any:
        return (0, *state[1:])

    def at_start(self, state: Any) -> bool:
        return not state[0]

    def described(self, state: Any) -> str:
        return f"step {self.step_of(state)}"

    def step_of(self, state: Any) -> int:
        """Counting from 1."""
        return int(state[0]) + 1

    def not_taken(self, state: Any, problem: str) -> Refusal:
        return steps_mistake(self.name, problem, "bet", self.step_of(state))

    def examples(self) -> Iterator[tuple[Any, Bets]]:
        """For each step, a state in it and bets that it can make."""
        for nth, stage in enumerate(self.stages):
            yield (nth, *self.start[1:]), [(units, bet.values[-1]) for units, bet in stage.bets]

    def _told_apart(self) -> dict[Pocket, frozenset[Pocket]]:
        """For each pocket, all those that leave the same memories and runs."""
        groups: dict[object, list[Pocket]] = {}
        for pocket in self._house.wheel.pockets:
            held = tuple(row[pocket] for each in self.trackers for row in each.onward)
            groups.setdefault((held, tuple(pocket in pockets for pockets in self.runs)), []).append(pocket)
        return {pocket: frozenset(group) for group in groups.values() for pocket in group}

    def _read(self, step: WrittenStep, number: int) -> tuple[tuple[StepBet, ...], Wait]:
        with self._refusing("bet", number):
            entries = read_bet(self._house, step.bet)
        with self._refusing("wait", number):
            return entries, Wait() if step.wait is None else read_wait(self._house, step.wait)

    @contextmanager
    def _refusing(self, key: str, step: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise steps_mistake(self.name, refusal, key, step) from None

    def _bets(self, entries: tuple[StepBet, ...]) -> Iterator[tuple[int, Varying]]:
        for moving, group in groupby(entries, lambda entry: entry.moving):
            if moving:
                yield from ((entry.units, self._moving(entry.name)) for entry in group)
            else:
                totals: Counter[str] = Counter()
                for entry in group:
                    totals[entry.name] += entry.units
                parts = tuple((self._house.layout[name], units) for name, units in totals.items())
                yield 1, Varying(_FIXED, (Pattern("", parts),))

    def _moving(self, name: str) -> Varying:
        return Varying(2 + self._memories.index(MOVING[name].memory), meanings(self._house.wheel, name))

    def _run(self, wait: Wait) -> Varying:
        def place(pockets: frozenset[Pocket]) -> int:
            self.runs[pockets] = max(self.runs.get(pockets, 0), wait.length)
            return 2 + len(self.trackers) + list(self.runs).index(pockets)

        if not wait.moving:
            return Varying(_FIXED, (place(wait.pockets) if wait.length else _FIXED,))
        wheel, (source, bets) = self._house.wheel, self._moving(wait.name)
        flipped = frozenset(wheel.pockets if wait.negated else ())
        return Varying(source, tuple(bet and place(bet.pockets.difference(wheel.zeros) ^ flipped) for bet in bets))


def read_bet(house: HouseRules, text: str) -> tuple[StepBet, ...]:
    """A step's slip, whose amounts are units."""
    _check_last(text)
    try:
        items = read_slip(_with_moving_bets(house), text)
    except Refusal as refusal:
        if refusal.code not in ("no_purse", "at_maximum"):
            raise
        wording = '"{item}": A step bets a number of units, as in "2 on red".'
        raise IllegalBet("not_units", wording, item=refusal.details["item"]) from None
    if sum(item.pattern.name in _SPELLINGS for item in items) > len(MOVING):
        raise IllegalBet("too_many_moving", "A step can have at most {most} bets that move.", most=len(MOVING))
    entries = []
    for item in items:
        pattern = item.pattern
        units, rest = divmod(item.total, 100 * pattern.chips)
        with Quoting(item.typed):
            if rest and pattern.chips == 1:
                raise IllegalBet("not_whole_units", "A step bets whole units. --unit sets what one is worth.")
            if rest:
                wording = '{bet} takes {chips} equal chips. Write a multiple of {chips}, or "1 each on {bet}".'
                raise IllegalBet("call_not_whole_units", wording, bet=pattern.name, chips=pattern.chips)
        if pattern.name in _SPELLINGS:
            entries.append(StepBet(_SPELLINGS[pattern.name], units, True))
        else:
            entries += [StepBet(position.name, units * chips, False) for position, chips in pattern.parts]
    return tuple(entries)


def read_wait(house: HouseRules, text: str) -> Wait:
    length, negated, bet = parts_of_wait(text, "wait")
    _check_last(bet)
    with Quoting(bet):
        pattern = pattern_named(house.wheel, bet[:200], _with_moving_bets(house).call_bets)
    if pattern.name in _SPELLINGS:
        return Wait(length, _SPELLINGS[pattern.name], negated=negated, moving=True)
    return Wait(length, pattern.name, pattern.pockets ^ frozenset(house.wheel.pockets if negated else ()), negated)


def _check_last(text: str) -> None:
    """To a dealer the last dozen is the third, and to most who describe a system it is the latest."""
    if found := re.search(r"\b(?:last|previous)\s+(colou?r|dozen|column|number|neighbou?rs)\b", text.lower()):
        third = f', or "{found[1]} 3" for the third' * (found[1] in ("dozen", "column"))
        wording = f'Write "latest {found[1]}" for the one that came last{third}.'
        raise MalformedBet("unknown_bet", wording, bet=found[0], nearest=f"latest {found[1]}")


@lru_cache(32)
def _with_moving_bets(house: HouseRules) -> HouseRules:
    """The notation reads them as call bets. With no room under any maximum, it also refuses `maximum on red`."""
    calls = [CallBet(spelt, (("red", MOVING[name].chips),)) for spelt, name in _SPELLINGS.items()]
    return replace(house, call_bets=(*calls, *house.call_bets), limits=dict.fromkeys(house.limits, Limit(0, 0)))


def _onward(step: WrittenStep, nth: int, count: int) -> tuple[int, ...]:
    ways = {"first": 0, "next": (nth + 1) % count, "back": max(nth - 1, 0), "same": nth, "stop": STOP}
    return tuple(way - 1 if isinstance(way, int) else ways[way] for way in (step.lost, step.even, step.won))
