"""Plays a steps file at a house, as a state machine. This defines what a steps file means.

Each step becomes a list of stakes and a list of rules. The keys `restart`, `won`, `lost` and `even` become the last
rules of the list, so one of them always holds. For example, this step:

    bet = "2 on red"
    rules = [{ if = "up 20", then = "stop" }]
    lost = "level +1"

has one stake, of 2 units plus 2 for each further level, and four rules:

    up 20 -> stop        won -> first        lost -> level +1        even -> same

When the bet is decided, the first rule that holds gives the move. `compiler/kernels/steps.py` plays the same stakes and
rules from tables.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from math import gcd
from typing import Any, NamedTuple

from croupier.lab.systems.format import Spin, Table, pocket_among, waited_out
from croupier.lab.systems.past import ALWAYS_ZERO, NO_WAIT, Past, RankedRun, Remembered, Run, Varying
from croupier.lab.systems.step_bets import StepBet, read_bet, read_hits, read_wait
from croupier.lab.systems.step_rules import HIGHEST_LEVEL, RESULTS, Condition, Part, bad_value
from croupier.lab.systems.steps import Steps, WrittenRule, WrittenStep, mistakes_in, starting_level, steps_mistake
from croupier.lab.systems.strategy import Bets, Strategy, Traits
from croupier.lab.systems.waits import waiting
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.money import Cents
from croupier.rules.patterns import Pattern, single
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

MOST_RANKINGS = 10
# Positions whose stakes grow alike are joined into one pattern, which is quicker to play. Each distinct pattern takes
# room in the kernel's memory, so a step that would need more than this keeps its positions apart.
_MOST_JOINED = 20


class Stake(NamedTuple):
    """A bet of a step. Each of its chips has `units` at the starting level, and `per_level` more for each above it."""

    units: int
    per_level: int
    bet: Varying


class Facts(NamedTuple):
    """What conditions ask about when a bet is decided, in cents, apart from the level."""

    net: Cents = 0
    over_peak: Cents = 0
    over_opening: Cents = 0
    since_restart: Cents = 0
    level: int = 0


class Hit(NamedTuple):
    """The condition that the number is in one of these bets, or in none of them if it is `negated`."""

    negated: bool
    bets: tuple[Varying, ...]

    def holds(self, past: Remembered, pocket: Pocket) -> bool:
        patterns = filter(None, (bet.now(past) for bet in self.bets))
        return any(pocket in pattern.pockets for pattern in patterns) != self.negated


class Move(NamedTuple):
    """The combined effect of a move's parts. The level becomes `level * times + plus`, or `least` if that is more."""

    step: int
    least: int
    times: int = 1
    plus: int = 0
    restarts: bool = False
    drops: bool = False
    stops: bool = False


class Rule(NamedTuple):
    """A rule of a step, whose conditions are divided into those about the number and the others."""

    hits: tuple[Hit, ...]
    conditions: tuple[Condition, ...]
    move: Move


class Step(NamedTuple):
    """A step that is ready to play."""

    stakes: tuple[Stake, ...]
    wait: Run | RankedRun
    rules: tuple[Rule, ...]


class Landed(NamedTuple):
    """What the number of a bet decided: which of the step's rules it rules out, and which positions won."""

    ruled_out: tuple[bool, ...]
    winners: frozenset[str]


class Progress(NamedTuple):
    """The state of a session. `step` counts from 0. `landed` is kept while a bet waits in prison."""

    step: int
    level: int
    past: Remembered
    since_restart: Cents = 0
    dropped: frozenset[str] = frozenset()
    landed: Landed | None = None


def holds(condition: Condition, facts: Facts, unit: Cents) -> bool:
    """Whether a condition other than `hit` holds."""
    match condition.word:
        case "won":
            result = facts.net > 0
        case "lost":
            result = facts.net < 0
        case "even":
            result = facts.net == 0
        case "new-high":
            result = facts.over_peak > 0
        case "recovered":
            result = facts.over_peak >= 0
        case "ahead":
            result = facts.over_opening > 0
        case "behind":
            result = facts.over_opening < 0
        case "up":
            result = facts.since_restart >= condition.number * unit
        case "down":
            result = -facts.since_restart >= condition.number * unit
        case _:
            result = facts.level >= condition.number
    return result != condition.negated


class Stepping(Strategy):
    """A steps file at a house. Its state is a `Progress`."""

    chooses = sees = True

    def __init__(self, file: Steps, house: HouseRules) -> None:
        self.name, self.level, self._file, self._house = file.name, file.level, file, house
        title = [f"{file.title.removesuffix('.')}."] if file.title else []
        self.summary = " ".join([*title, *file.notes])
        self.past = Past(house.wheel)
        self._hits: dict[Condition, Hit] = {}
        self.steps = [self._step(written, nth) for nth, written in enumerate(file.steps)]
        self.start = Progress(0, self.level, self.past.start)

        rules = [rule for step in self.steps for rule in step.rules]
        words = {condition.word for rule in rules for condition in rule.conditions}
        self.drops = any(rule.move.drops for rule in rules)
        self._climbs = any(rule.move.least > self.level for rule in rules)
        self._counts_since_restart = bool(words & {"up", "down"})
        self.traits = Traits(
            pure=True,
            reads_bankroll=bool(words & {"ahead", "behind"}),
            measures_bankroll=False,
            reads_peak=bool(words & {"new-high", "recovered"}),
            measures_peak=False,
            throws_dice=False,
            stops=any(rule.move.stops for rule in rules),
            few_states=not self.past.windows,
        )
        self._alike = self._pockets_alike()

    @property
    def settings(self) -> Mapping[str, object]:
        return {"level": self.level}

    def with_settings(self, settings: Mapping[str, Any]) -> "Stepping":
        with mistakes_in(self.name, "level"):
            level = starting_level(settings.get("level", self.level))
        return Stepping(replace(self._file, level=level), self._house)

    def bets(self, state: Progress, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        return self._bets(state) or [], False

    def saw(self, state: Progress, table: Table, spin: Spin) -> tuple[Progress, bool]:
        pocket, step, stops = pocket_among(spin, self._alike), self.steps[state.step], False
        is_watching = not any(self._units(stake, state.level) for stake in step.stakes)
        if spin.staked or (is_watching and not waited_out(spin) and self.past.is_over(step.wait, state.past)):
            move = self._ruling(state, table, spin.net, landed := state.landed or self._landed(state, pocket))
            state, stops = self._moved(state, move, spin.net, landed.winners), move.stops
        elif (self._hits or self.drops) and not (state.landed or waited_out(spin)) and self._bets(state):
            # A bet was placed and is not decided, so part of it has gone to prison.
            state = state._replace(landed=self._landed(state, pocket))
        return state._replace(past=self.past.after(state.past, pocket)), stops

    def restarted(self, state: Progress, table: Table) -> Progress:
        return Progress(0, self.level, state.past)

    def at_start(self, state: Progress) -> bool:
        return state.step == 0 and state.level == self.level and not state.dropped

    def described(self, state: Progress) -> str:
        parts = [f"step {self.step_of(state)}"]
        if self._climbs or state.level > 1:
            parts.append(f"level {state.level}")
        if state.dropped:
            parts.append(f"{len(state.dropped)} dropped")
        return ", ".join(parts)

    def step_of(self, state: Progress) -> int:
        return state.step + 1

    def why_idle(self, state: Progress) -> Remark:
        """Why a state has no bets: its step waits for a run, only watches, or has a bet with no meaning yet."""
        step, written = self.steps[state.step], self._file.steps[state.step].wait
        if written is not None and not self.past.is_over(step.wait, state.past):
            wait = read_wait(self._house, written)
            bets = [wait.name]
            if wait.moving:
                # The step has already asked for this bet, so asking again adds no cells.
                patterns = filter(None, (part.now(state.past) for part in self.past.bet(wait.name)))
                bets = [spot.name for pattern in patterns for spot, _ in pattern.parts]
            seen = self.past.run_so_far(step.wait, state.past)
            return waiting(wait, bets, seen) if bets else Remark("follow.why.no-meaning")
        return Remark("follow.why.no-meaning") if self._bets(state) is None else Remark("follow.why.watches")

    def not_taken(self, state: Progress, problem: str) -> Refusal:
        return steps_mistake(self.name, problem, "bet", self.step_of(state))

    def examples(self) -> Iterator[tuple[Progress, Bets]]:
        """Each step at the starting level. If the level can rise, a later step may never be played so low."""
        for nth, step in enumerate(self.steps[:1] if self._climbs else self.steps):
            meant = [(stake.units, stake.bet.meanings[-1]) for stake in step.stakes]
            yield self.start._replace(step=nth), [(units, pattern) for units, pattern in meant if units and pattern]

    def fixed_positions(self, step: int, level: int) -> set[str]:
        """The positions that a step bets on at a level, apart from those of bets that move."""
        stakes = [stake for stake in self.steps[step].stakes if self._units(stake, level)]
        patterns = filter(None, (stake.bet.meanings[0] for stake in stakes if stake.bet.cell == ALWAYS_ZERO))
        return {spot.name for pattern in patterns for spot, _ in pattern.parts}

    def _units(self, stake: Stake, level: int) -> int:
        return stake.units + stake.per_level * (level - self.level)

    def _bets(self, state: Progress) -> Bets | None:
        """The step's bets, or `None` while it waits or one of them has no meaning."""
        step, bets = self.steps[state.step], []
        if not self.past.is_over(step.wait, state.past):
            return None
        for stake in step.stakes:
            if not (units := self._units(stake, state.level)):
                continue
            if not (pattern := stake.bet.now(state.past)):
                return None
            if state.dropped:
                kept = [(spot, chips) for spot, chips in pattern.parts if spot.name not in state.dropped]
                bets += [(units * chips, single(spot)) for spot, chips in kept]
            else:
                bets.append((units, pattern))
        return bets

    def _landed(self, state: Progress, pocket: Pocket) -> Landed:
        rules, bets = self.steps[state.step].rules, self._bets(state) if self.drops else None
        spots = (spot for _, pattern in bets or () for spot, _ in pattern.parts)
        return Landed(
            tuple(not all(hit.holds(state.past, pocket) for hit in rule.hits) for rule in rules),
            frozenset(spot.name for spot in spots if pocket in spot.pockets),
        )

    def _ruling(self, state: Progress, table: Table, net: Cents, landed: Landed) -> Move:
        """The move of the first rule that holds."""
        over_peak = table.bankroll - table.peak if self.traits.reads_peak else 0
        facts = Facts(net, over_peak, table.bankroll - table.opening, state.since_restart + net, state.level)
        return next(
            rule.move
            for rule, is_out in zip(self.steps[state.step].rules, landed.ruled_out, strict=True)
            if not is_out and all(holds(condition, facts, table.unit) for condition in rule.conditions)
        )

    def _moved(self, state: Progress, move: Move, net: Cents, winners: frozenset[str]) -> Progress:
        level = min(max(state.level * move.times + move.plus, move.least), HIGHEST_LEVEL)
        since_restart = state.since_restart + net if self._counts_since_restart and not move.restarts else 0
        dropped = frozenset() if move.restarts else state.dropped
        if move.drops:
            dropped |= winners
        if dropped and (fixed := self.fixed_positions(move.step, level)) and fixed <= dropped:
            return Progress(0, self.level, state.past)
        return Progress(move.step, level, state.past, since_restart, dropped)

    def _pockets_alike(self) -> dict[Pocket, frozenset[Pocket]]:
        """For each pocket, all those that lead to the same state when the bet fares the same."""
        hit = [bet.meanings[0] for each in self._hits.values() for bet in each.bets]
        sets = {pattern.pockets for pattern in hit if pattern}
        if self.drops:
            names = {name for nth in range(len(self.steps)) for name in self.fixed_positions(nth, self.level + 1)}
            sets |= {self._house.layout[name].pockets for name in names}
        groups: dict[object, list[Pocket]] = {}
        for pocket in self._house.wheel.pockets:
            groups.setdefault((self.past.effect(pocket), *(pocket in each for each in sets)), []).append(pocket)
        return {pocket: frozenset(group) for group in groups.values() for pocket in group}

    def _step(self, written: WrittenStep, nth: int) -> Step:
        name, house = self.name, self._house
        with mistakes_in(name, "per_level", nth + 1):
            per_level = read_bet(house, written.per_level) if written.per_level else None
        with mistakes_in(name, "bet", nth + 1):
            stakes = self._stakes(read_bet(house, written.bet), per_level)
        with mistakes_in(name, "wait", nth + 1):
            wait = NO_WAIT if written.wait is None else self.past.wait(read_wait(house, written.wait))
        with mistakes_in(name, "rules", nth + 1):
            own = [self._rule(rule, nth) for rule in written.rules]
        with mistakes_in(name, "rules"):
            shared = [self._rule(rule, nth) for rule in (*self._file.rules, *self._last_rules(written, stakes))]
        if len(self.past.rankings) > MOST_RANKINGS:
            raise steps_mistake(name, bad_value(Remark("steps.many-rankings", most=MOST_RANKINGS)), "bet", nth + 1)
        return Step(stakes, wait, (*own, *shared))

    def _last_rules(self, written: WrittenStep, stakes: tuple[Stake, ...]) -> list[WrittenRule]:
        """The keys `won`, `lost`, `even` and `restart` as rules. A move that stops comes before `restart`."""
        results = [WrittenRule((Condition(result),), getattr(written, result)) for result in RESULTS]
        if not self._file.restart or not stakes:
            return results
        conditions = [Condition(self._file.restart)]
        if not any(stake.units for stake in stakes):
            # The step only watches at the starting level, and `restart` is not tried after watching.
            conditions.append(Condition("level", number=self.level + 1))
        stopping = [rule for rule in results if Part("stop") in rule.move]
        return [*stopping, WrittenRule(tuple(conditions), (Part("restart", 1),)), *results]

    def _stakes(self, bet: tuple[StepBet, ...], per_level: tuple[StepBet, ...] | None) -> tuple[Stake, ...]:
        """The stakes in the order in which their bets are first named, which is the order in which they are laid."""
        totals = {(each.name, each.moving): [0, 0] for each in (*bet, *(per_level or ()))}
        for each in bet:
            totals[each.name, each.moving][0] += each.units * (self.level if per_level is None else 1)
        for each in bet if per_level is None else per_level:
            totals[each.name, each.moving][1] += each.units

        def growth(key: tuple[str, bool]) -> tuple[object, ...]:
            return key if key[1] else tuple(units // gcd(*totals[key]) for units in totals[key])

        groups = [list(keys) for _, keys in groupby(totals, growth)]
        if len(groups) > _MOST_JOINED:
            groups = [[key] for key in totals]
        stakes = []
        for keys in groups:
            (name, moving), (units, more) = keys[0], totals[keys[0]]
            if moving:
                stakes += [Stake(units, more, part) for part in self.past.bet(name)]
                continue
            common = gcd(*(each for key in keys for each in totals[key]))
            parts = tuple((self._house.layout[key[0]], gcd(*totals[key]) // common) for key in keys)
            chips = parts[0][1]
            stakes.append(Stake(units // chips, more // chips, Varying(ALWAYS_ZERO, (Pattern("", parts),))))
        return tuple(stakes)

    def _rule(self, written: WrittenRule, nth: int) -> Rule:
        hits = tuple(self._hit(condition) for condition in written.conditions if condition.word == "hit")
        others = tuple(condition for condition in written.conditions if condition.word != "hit")
        return Rule(hits, others, self._move(written.move, nth))

    def _hit(self, condition: Condition) -> Hit:
        if condition not in self._hits:
            bets = read_hits(self._house, condition.bets)
            parts = [part for bet in bets if isinstance(bet, str) for part in self.past.bet(bet)]
            if fixed := tuple(part for bet in bets if isinstance(bet, Pattern) for part in bet.parts):
                parts.append(Varying(ALWAYS_ZERO, (Pattern("", fixed),)))
            self._hits[condition] = Hit(condition.negated, tuple(parts))
        return self._hits[condition]

    def _move(self, parts: tuple[Part, ...], nth: int) -> Move:
        move = Move(nth, least=self.level)
        for word, number in parts:
            match word:
                case "first":
                    move = move._replace(step=0)
                case "next":
                    move = move._replace(step=(move.step + 1) % len(self._file.steps))
                case "back":
                    move = move._replace(step=max(move.step - 1, 0))
                case "step":
                    move = move._replace(step=number - 1)
                case "stop":
                    move = move._replace(stops=True)
                case "drop winners":
                    move = move._replace(drops=True)
                case "restart":
                    move = Move(number - 1, self.level, times=0, restarts=True, stops=move.stops)
                case "add":
                    move = move._replace(plus=move.plus + number, least=max(move.least + number, self.level))
                case "multiply":
                    move = move._replace(times=move.times * number, plus=move.plus * number, least=move.least * number)
        return move
