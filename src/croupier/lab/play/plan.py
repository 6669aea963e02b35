"""A system with all its options, checked: everything that decides a session but the spins."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args

from croupier.lab.compiler.translator.translation import Translation, translate
from croupier.lab.play.placing import Placing
from croupier.lab.play.unit import Unit, chip_unit, limited, read_pattern, read_unit, reworded
from croupier.lab.systems.format import LONGEST_LIST
from croupier.lab.systems.loading import Named, strategy_at
from croupier.lab.systems.mistakes import Misuse
from croupier.lab.systems.strategy import Strategy
from croupier.lab.systems.waits import Wait, parts_of_wait
from croupier.rules.house import HouseRules
from croupier.rules.house_file import DEFAULT_HOUSE, HouseSource
from croupier.rules.library import House, checked_choice, rules_of
from croupier.rules.money import Amount, Cents, as_typed, read_amount, short
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Choice
from croupier.text import quoted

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


@dataclass(frozen=True, eq=False)
class Plan:
    """A system and its terms.

    `spins` is None where the user set no number. `house` has its own limits, and `unit.house` those in force.
    """

    system: Strategy
    translation: Translation
    house: HouseRules
    unit: Unit
    bankroll: Cents
    goal: Cents | None
    spins: int | None
    restarts: bool
    all_in: bool
    wait: Wait
    stop_loss: Cents | None

    @cached_property
    def placing(self) -> Placing:
        return Placing(self.unit)

    @property
    def floor(self) -> Cents:
        """The highest bankroll that the stop-loss ends a session at. It is negative if there is none."""
        return -1 if self.stop_loss is None else self.bankroll - self.stop_loss

    def edge(self, due: int, staked: Cents) -> Fraction:
        """The house edge, weighted by the stakes. `due` is as `Placing` counts it."""
        return self.placing.edge(due, staked) if self.system.chooses else self.unit.edge

    @property
    def simulated_spins(self) -> int | None:
        """The spins of a simulated session, or None if it goes on until goal or ruin."""
        return self.spins or (None if self.goal else USUAL_SPINS)

    @property
    def sampled_spins(self) -> int:
        """Sampling cannot wait for ever, so it cuts off a session that has no limit of its own."""
        return self.simulated_spins or CUT_OFF

    def spins_within(self, left: int) -> int:
        """The most spins of a replayed session, when so many recorded ones are left."""
        return min(self.spins or left, left)


def make_plans(systems: Sequence[Named], **options: Unpack[Options]) -> list[Plan]:
    """One plan for each system, all on the same terms."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}. The options are {', '.join(Options.__annotations__)}.")
    whole(len(systems), "The number of systems side by side", 1, MOST_SYSTEMS)
    house = rules_of(options.get("house", DEFAULT_HOUSE))
    definitions = _with_line([strategy_at(house, system) for system in systems], options.get("line"))
    goal, spins, stop_loss = options.get("goal"), options.get("spins"), options.get("stop_loss")
    max_bet, after, on = options.get("max_bet"), options.get("after"), options.get("on")
    if on is not None and all(each.chooses for each in definitions):
        wording = "{system} chooses its own bets, so leave out --on. One of its units is --unit."
        raise Refusal("chooses_its_bets", wording, system=definitions[0].name)
    choice, times = checked_choice(options.get("on_zero", "half")), _amount(options.get("unit", 1), "--unit")
    in_force = house if max_bet is None else limited(house, _amount(max_bet, "--max-bet"))
    bet = "red" if on is None else str(on)
    units = [
        chip_unit(in_force, choice, times) if each.chooses else read_unit(in_force, choice, bet, times)
        for each in definitions
    ]
    stop_loss = None if stop_loss is None else _amount(stop_loss, "--stop-loss")
    bankroll = _amount(options.get("bankroll", 100), "--bankroll")
    goal = None if goal is None else _amount(goal, "--goal")
    if goal is not None and goal <= bankroll:
        wording = (
            "The goal, {goal}, must be above the bankroll, {bankroll}: it is the bankroll to stop at, not the gain."
        )
        raise Refusal("goal_too_low", wording, goal=short(goal), bankroll=short(bankroll))
    spins = None if spins is None else whole(spins, "--spins", 1, MOST_SPINS)
    restarts = _one_of(options.get("at_max", "cap"), AtMax, "--at-max") == "restart"
    all_in = _one_of(options.get("when_short", "stop"), WhenShort, "--when-short") == "all-in"
    wait = Wait() if after is None else _wait(house, after)
    plans = [
        Plan(each, translate(each), house, unit, bankroll, goal, spins, restarts, all_in, wait, stop_loss)
        for each, unit in zip(definitions, units, strict=True)
    ]
    for plan in plans:
        _check_examples(plan)
    return plans


def _check_examples(plan: Plan) -> None:
    """A step that the house does not take is a mistake even if no session gets that far."""
    for state, bets in plan.system.examples():
        try:
            plan.placing.totals(bets)
        except Misuse as misuse:
            raise plan.system.not_taken(state, str(misuse)) from None


def whole(value: Any, option: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        wording = "{option} must be a whole number from {least:,} to {most:,}, not {value}."
        raise Refusal("out_of_range", wording, option=option, least=least, most=most, value=quoted(str(value)))
    return operator.index(value)


def _amount(value: Amount, option: str) -> Cents:
    try:
        cents = read_amount(as_typed(value))
    except Refusal as refusal:
        raise reworded(refusal, "{option}: {why}", option=option) from None
    if not cents:
        raise Refusal("zero_amount", "{option} must be more than 0.", option=option)
    return cents


def _one_of(value: str, words: object, option: str) -> str:
    if value not in get_args(words):
        wording = '{option} is {words}, not "{value}".'
        raise Refusal(
            "unknown_word", wording, option=option, words=" or ".join(get_args(words)), value=quoted(str(value))
        )
    return value


def _wait(house: HouseRules, text: str) -> Wait:
    length, negated, bet = parts_of_wait(text, "--after")
    patterns = [item.pattern for item in read_pattern(house, bet, "--after")]
    pockets = frozenset(pocket for pattern in patterns for pocket in pattern.pockets)
    counted = frozenset(house.wheel.pockets) - pockets if negated else pockets
    return Wait(length, " or ".join(pattern.name for pattern in patterns), counted, negated)


def _with_line(systems: list[Strategy], line: str | Sequence[int] | None) -> list[Strategy]:
    if line is None:
        return systems
    lined = [each for each in systems if isinstance(each.settings.get("line"), list)]
    if not lined:
        raise Refusal("no_line", "--line is for a system that keeps a line, such as labouchere.")
    words = re.findall(r"[^,;\s]+", line) if isinstance(line, str) else [str(number) for number in line]
    if not 0 < len(words) <= LONGEST_LIST or not all(re.fullmatch("0*[1-9][0-9]{0,11}", word) for word in words):
        wording = '--line takes whole numbers of units, each 1 or more, as in 1,2,3,4, not "{line}".'
        raise Refusal("not_a_line", wording, line=quoted(",".join(words)))
    numbers = [int(word) for word in words]
    return [each.with_settings({"line": numbers}) if each in lined else each for each in systems]
