"""What a spin can come to, and how likely each outcome is.

On a fair wheel the outcomes are the pockets, and they are equally likely. A biased wheel has the same outcomes with
other chances. A house with lucky numbers has further outcomes, each a pocket with the odds that it pays this time. The
referee, the state graph and the solver take their outcomes from here, and so handle all three alike.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from croupier.rules.house import HouseRules
from croupier.rules.layout import Position
from croupier.rules.lucky import LuckyNumbers
from croupier.rules.odds import kind_edges
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Choice, settle
from croupier.rules.wheel import Pocket, Wheel
from croupier.text import quoted


class Lucky(NamedTuple):
    """A pocket on which a straight-up bet is paid these odds, in place of the house's usual ones."""

    pocket: Pocket
    odds: int


Outcome: TypeAlias = Pocket | Lucky
# The text of `--bias`, or the chance of each pocket that it would name.
Bias: TypeAlias = str | Mapping[Pocket, float | Fraction | str] | Mapping[int, float | Fraction | str]

# The text of a bias starts with this word if it was estimated from recorded spins. Its reports then warn of that.
ESTIMATED = "estimated"

# A stake that can be halved twice, so that no rounding enters the odds.
_PROBE = 4
# Chances that are this near to adding up to 1 are taken to do so.
_ROUNDING = 1e-6
_CHANCE = re.compile(r"([0-9]{0,20}[.,]?[0-9]{1,30}(?:e-[0-9]{1,2})?)(?:(%)|(?:/|in)([0-9]{1,30}(?:[.,][0-9]{1,9})?))?")


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The chance of each of the `pockets`, clockwise, and the chance that the winning one is `lucky` at each odds.

    Lucky numbers are drawn apart from the pocket, and only the winning pocket's luck affects a payout.
    """

    pockets: Mapping[Pocket, Fraction]
    lucky: Mapping[int, Fraction] = field(default_factory=dict)

    @classmethod
    def fair(cls, wheel: Wheel) -> "Outcomes":
        return cls(dict.fromkeys(wheel.pockets, Fraction(1, len(wheel.pockets))))

    def with_lucky_numbers(self, house: HouseRules) -> "Outcomes":
        """These pockets, with the house's lucky numbers if it has any."""
        return Outcomes(self.pockets, house.lucky.chances(house.wheel)) if house.lucky else self

    @cached_property
    def chances(self) -> Mapping[Outcome, Fraction]:
        """The chance of each outcome. The plain pockets come first, and then all the pockets again for each odds."""
        plain = 1 - sum(self.lucky.values())
        found: dict[Outcome, Fraction] = {pocket: chance * plain for pocket, chance in self.pockets.items()}
        for odds, share in self.lucky.items():
            found |= {Lucky(pocket, odds): chance * share for pocket, chance in self.pockets.items()}
        return found

    @cached_property
    def is_fair(self) -> bool:
        """Whether the pockets are equally likely."""
        return len(set(self.pockets.values())) == 1

    def edges(self, house: HouseRules, choice: Choice) -> dict[str, Fraction]:
        """The house edge on each position. A stake that goes to prison counts for what it returns on average."""
        if self.is_fair:
            by_kind = kind_edges(house, choice)
            return {name: by_kind[position.kind] for name, position in house.layout.items()}
        return {name: 1 - self._worth(house, position, choice) for name, position in house.layout.items()}

    def _worth(self, house: HouseRules, position: Position, choice: Choice) -> Fraction:
        returned, held = self._settled(house, position, choice, imprisoned=False)
        if not held:
            return returned
        freed, kept = self._settled(house, position, choice, imprisoned=True)
        # A stake that can never leave prison is surrendered for half when the session ends.
        return returned + held * (freed / (1 - kept) if kept < 1 else Fraction(1, 2))

    def _settled(
        self, house: HouseRules, position: Position, choice: Choice, *, imprisoned: bool
    ) -> tuple[Fraction, Fraction]:
        """The shares of a stake that one spin returns, and holds in prison, on average."""
        returned = held = Fraction()
        for outcome, chance in self.chances.items():
            settled = settle(house, position, _PROBE, pocket_of(outcome), choice, imprisoned, lucky_in(outcome))
            if settled.returned or settled.held:
                returned, held = returned + chance * settled.returned, held + chance * settled.held
        return returned / _PROBE, held / _PROBE


def pocket_of(outcome: Outcome) -> Pocket:
    return outcome if isinstance(outcome, str) else outcome.pocket


def lucky_in(outcome: Outcome) -> LuckyNumbers | None:
    """The lucky numbers with which to settle an outcome."""
    return None if isinstance(outcome, str) else {outcome.pocket: outcome.odds}


def biased(wheel: Wheel, bias: Bias) -> Outcomes:
    """A wheel on which the pockets named have their own chances, and the others share the rest equally.

    >>> from croupier.rules.wheel import wheel_named
    >>> chances = biased(wheel_named("single-zero"), "17=1/30, 20=3%").chances
    >>> chances["17"], chances["20"], chances["0"]
    (Fraction(1, 30), Fraction(3, 100), Fraction(281, 10500))
    """
    named: dict[Pocket, Fraction] = {}
    for typed, chance in _entries(bias) if isinstance(bias, str) else bias.items():
        if (pocket := wheel.pocket(typed)) in named:
            raise Refusal("bad_bias.twice", pocket=pocket)
        named[pocket] = _chance(pocket, chance)
    total, others = sum(named.values(), Fraction()), len(wheel.pockets) - len(named)
    if total > 1 + _ROUNDING or (not others and total < 1 - _ROUNDING):
        raise Refusal("bad_bias.total", total=float(total))
    if total > 1 or not others:
        named, total = {pocket: chance / total for pocket, chance in named.items()}, Fraction(1)
    return Outcomes({pocket: named.get(pocket, (1 - total) / max(others, 1)) for pocket in wheel.pockets})


def is_estimated(bias: Bias) -> bool:
    return isinstance(bias, str) and bias.lstrip().lower().startswith(ESTIMATED)


def _entries(text: str) -> list[tuple[str, str]]:
    """Each pocket and its chance. A comma may also be a decimal mark, so the text is split where a pocket starts."""
    before, *parts = re.split(r"(?:^|[,;\s])\s*(\w+)\s*[=:]", text[:4000])
    if not parts or before.strip(" ,;\t\n").lower() not in ("", ESTIMATED):
        raise Refusal("bad_bias", text=quoted(text))
    return list(zip(parts[::2], parts[1::2], strict=True))


def _chance(pocket: Pocket, typed: object) -> Fraction:
    if isinstance(typed, float) and 0 <= typed <= 1:
        simple = Fraction(typed).limit_denominator(10_000)
        return simple if float(simple) == typed else Fraction(round(typed * 10**12), 10**12)
    if found := _CHANCE.fullmatch("".join(str(typed).lower().split()).strip(",;")):
        number, percent, divisor = (part and part.replace(",", ".") for part in found.groups())
        whole = Fraction(100 if percent else divisor or 1)
        if whole and (chance := Fraction(number) / whole) <= 1:
            return chance
    raise Refusal("bad_bias.chance", pocket=pocket, text=quoted(str(typed).strip()))
