"""A system with all its options, checked: everything that decides a session but the spins."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, Unpack, get_args

from croupier.lab.play.best.strategy import Best
from croupier.lab.play.outcomes import Bias, Outcomes, biased
from croupier.lab.play.placing import Placing
from croupier.lab.play.unit import Unit, chip_unit, explained, limited, read_pattern, read_unit
from croupier.lab.ranges import whole
from croupier.lab.systems.loading import Named, is_best, strategy_at
from croupier.lab.systems.mistakes import Misuse
from croupier.lab.systems.settings import Number, with_line, with_numbers
from croupier.lab.systems.strategy import Strategy
from croupier.lab.systems.waits import Wait, parts_of_wait
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.house_file import DEFAULT_HOUSE, HouseSource
from croupier.rules.library import House, checked_choice, rules_of
from croupier.rules.money import Amount, Cents, as_typed, read_amount, short
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Choice
from croupier.text import quoted

if TYPE_CHECKING:
    from croupier.lab.play.best.solving import BestPlay

AtMax: TypeAlias = Literal["cap", "restart"]
WhenShort: TypeAlias = Literal["stop", "all-in"]

USUAL_SPINS, CUT_OFF, MOST_SPINS = 100, 1_000_000, 100_000_000
MOST_SYSTEMS = 10


class Options(TypedDict, total=False):
    """The options that `simulate` and `replay` share. Each is the command-line option of the same name."""

    house: House | HouseSource
    on: str | int | None
    unit: Amount
    bankroll: Amount
    goal: Amount | None
    stop_loss: Amount | None
    spins: int | None
    max_bet: Amount | None
    at_max: AtMax
    when_short: WhenShort
    after: str | None
    on_zero: Choice
    line: str | Sequence[int] | None
    set: Mapping[str, Number | str] | None


@dataclass(frozen=True, eq=False)
class Plan:
    """A system, and the terms on which it plays.

    `spins` is None where the user set no number. `house` has its own limits, and `unit.house` has those in force
    after `--max-bet`. `chip` is `--unit`, which is also the cost of `unit` if the system chooses its bets.
    """

    system: Strategy
    house: HouseRules
    outcomes: Outcomes
    unit: Unit
    bankroll: Cents
    goal: Cents | None
    spins: int | None
    restarts: bool
    all_in: bool
    wait: Wait
    stop_loss: Cents | None
    chip: Cents

    @cached_property
    def placing(self) -> Placing:
        return Placing(self.unit, self.outcomes)

    @property
    def floor(self) -> Cents:
        """The highest bankroll that the stop-loss ends a session at. It is negative if there is none."""
        return -1 if self.stop_loss is None else self.bankroll - self.stop_loss

    def edge(self, due: int, staked: Cents) -> Fraction:
        """The house edge, weighted by the stakes. `due` is as `Placing` counts it."""
        return self.placing.edge(due, staked if self.system.chooses else 0)

    @property
    def simulated_spins(self) -> int | None:
        """The spins of a simulated session, or None if it goes on until goal or ruin."""
        return self.spins or (None if self.goal else USUAL_SPINS)

    @property
    def sampled_spins(self) -> int:
        """The most spins of a sampled session. Sampling cannot wait for ever, so there is always a limit."""
        return self.simulated_spins or CUT_OFF

    def spins_within(self, left: int) -> int:
        """The most spins of a replayed session, when so many recorded ones are left."""
        return min(self.spins or left, left)


def make_plans(systems: Sequence[Named], bias: Bias | None = None, **options: Unpack[Options]) -> list[Plan]:
    """One plan for each system, all on the same terms."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}. The options are {', '.join(Options.__annotations__)}.")
    whole(len(systems), Remark("simulation.systems"), 1, MOST_SYSTEMS)
    house = rules_of(options.get("house", DEFAULT_HOUSE))
    strategies: list[Strategy] = [Best() if is_best(system) else strategy_at(house, system) for system in systems]
    strategies = with_line(strategies, options.get("line"))
    strategies = with_numbers(strategies, options.get("set") or {})
    goal, spins, stop_loss = options.get("goal"), options.get("spins"), options.get("stop_loss")
    max_bet, after, on = options.get("max_bet"), options.get("after"), options.get("on")
    if on is not None and all(each.chooses for each in strategies):
        raise Refusal("chooses_its_bets", system=strategies[0].name)
    choice, times = checked_choice(options.get("on_zero", "half")), amount(options.get("unit", 1), "--unit")
    in_force = house if max_bet is None else limited(house, amount(max_bet, "--max-bet"))
    bet = "red" if on is None else str(on)
    stop_loss = None if stop_loss is None else amount(stop_loss, "--stop-loss")
    bankroll = amount(options.get("bankroll", 100), "--bankroll")
    goal = None if goal is None else amount(goal, "--goal")
    if goal is not None and goal <= bankroll:
        raise Refusal("goal_too_low", goal=short(goal), bankroll=short(bankroll))
    spins = None if spins is None else whole(spins, "--spins", 1, MOST_SPINS)
    restarts = _one_of(options.get("at_max", "cap"), AtMax, "--at-max") == "restart"
    all_in = _one_of(options.get("when_short", "stop"), WhenShort, "--when-short") == "all-in"
    wait = Wait() if after is None else _wait(house, after)
    wheel = Outcomes.fair(house.wheel) if bias is None else biased(house.wheel, bias)
    plans = []
    for system in strategies:
        with naming(system, among=len(strategies)):
            unit = chip_unit(in_force, choice, times) if system.chooses else read_unit(in_force, choice, bet, times)
            # Lucky numbers cannot affect a system that never bets straight up, so it is played without them.
            may_be_lucky = system.chooses or any(name in house.wheel.pockets for name in unit.stakes)
            outcomes = wheel.with_lucky_numbers(house) if may_be_lucky else wheel
            plan = Plan(system, house, outcomes, unit, bankroll, goal, spins, restarts, all_in, wait, stop_loss, times)
            plans.append(replace(plan, system=Best(best_play(plan))) if isinstance(system, Best) else plan)
            _check_examples(plan)
    return plans


def best_play(plan: Plan, most_work: int | None = None) -> "BestPlay":
    """The best possible play on a plan's terms, whatever its system."""
    # It needs NumPy, and the commands import this module for their help even where the lab is not installed.
    from croupier.lab.play.best.solving import MOST_WORK, BestPlay, Terms

    if plan.goal is None:
        raise Refusal("needs_goal")
    unit = chip_unit(plan.unit.house, plan.unit.choice, plan.chip)
    outcomes = plan.outcomes.with_lucky_numbers(plan.house)
    placing = plan.placing if plan.system.chooses else Placing(unit, outcomes)
    return BestPlay(
        Terms(unit, placing, outcomes, plan.bankroll, plan.goal, plan.floor, plan.spins), most_work or MOST_WORK
    )


@contextmanager
def naming(system: Strategy, among: int) -> Iterator[None]:
    """Where several systems are compared, make a refusal say which one it is about."""
    try:
        yield
    except Refusal as refusal:
        if among == 1 or {"file", "system"} & refusal.details.keys():
            raise
        raise explained(refusal, Remark("simulation.in_system", system=system.name, why=refusal.remark)) from None


def amount(value: Amount, option: str) -> Cents:
    """An option's amount of money."""
    try:
        cents = read_amount(as_typed(value))
    except Refusal as refusal:
        raise explained(refusal, Remark("simulation.bad_amount", option=option, why=refusal.remark)) from None
    if not cents:
        raise Refusal("zero_amount.in_option", option=option)
    return cents


def _check_examples(plan: Plan) -> None:
    """A step that the house does not take is a mistake even if no session gets that far."""
    for state, bets in plan.system.examples():
        try:
            plan.placing.totals(bets)
        except Misuse as misuse:
            raise plan.system.not_taken(state, misuse.problem) from None


def _one_of(value: str, words: object, option: str) -> str:
    if value not in get_args(words):
        raise Refusal("unknown_word.in_option", option=option, words=get_args(words), value=quoted(str(value)))
    return value


def _wait(house: HouseRules, text: str) -> Wait:
    length, negated, bet = parts_of_wait(text, "--after")
    patterns = [item.pattern for item in read_pattern(house, bet, "--after")]
    pockets = frozenset(pocket for pattern in patterns for pocket in pattern.pockets)
    counted = frozenset(house.wheel.pockets) - pockets if negated else pockets
    return Wait(length, " or ".join(pattern.name for pattern in patterns), counted, negated)
