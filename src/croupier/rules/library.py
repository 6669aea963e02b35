"""The engine as programs see it: `Decimal` money, and no more names than they need."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Self, get_args

from croupier.rules.announcements import result_call
from croupier.rules.house import HouseRules
from croupier.rules.house_file import DEFAULT_HOUSE, HouseSource, built_in_names, load_house
from croupier.rules.layout import Kind
from croupier.rules.limits import check_purse, place
from croupier.rules.lucky import GivenNumbers, numbers_for
from croupier.rules.money import Amount, Cents, as_typed, decimal, read_amount
from croupier.rules.notation import Item, read_slip, write_slip
from croupier.rules.odds import Odds, slip_odds
from croupier.rules.refusal import IllegalBet, Refusal
from croupier.rules.settlement import Choice, Fate, settle, surrender
from croupier.rules.wheel import Colour, Pocket, colour, rank
from croupier.text import quoted

__all__ = ["Bet", "House", "Odds", "Payout", "Prison", "Settlement", "Slip", "checked_choice", "rules_of"]


@dataclass(frozen=True, slots=True)
class Bet:
    """A position on a house's layout, with its payout and limits. A maximum that the house has lifted is infinite.

    >>> next(bet for bet in House.load("european").bets if bet.name == "17/20").pays
    17
    """

    name: str
    kind: str
    pockets: tuple[Pocket, ...]
    pays: int
    minimum: Decimal
    maximum: Decimal


@dataclass(frozen=True, slots=True)
class Payout:
    """What one spin did to one stake. `returned` includes the stake, and `winnings` does not.

    >>> (payout,) = House.load("european").slip("2 on 17").settle(17).payouts
    >>> payout.fate, payout.returned, payout.winnings
    ('won', Decimal('72.00'), Decimal('70.00'))
    """

    pocket: Pocket
    bet: str
    stake: Decimal
    fate: Fate
    returned: Decimal
    imprisoned: Decimal
    winnings: Decimal


class Prison(Mapping[str, Decimal]):
    """A player's stakes in prison, by even chance. It is false when it is empty.

    >>> prison = House.load("en-prison").slip("10 on red").settle(0).prison
    >>> dict(prison), prison.settle(12).returned, prison.surrender()
    ({'red': Decimal('10.00')}, Decimal('10.00'), Decimal('5.00'))
    """

    __slots__ = ("_house", "_stakes")

    def __init__(self, house: HouseRules, stakes: Mapping[str, Cents]) -> None:
        self._house, self._stakes = house, stakes

    def settle(
        self, pocket: Pocket | int, /, *, on_zero: Choice = "half", lucky: GivenNumbers | None = None
    ) -> "Settlement":
        """Settle on the next pocket. Nothing is staked, so all that comes back is `net`.

        Lucky numbers do nothing for a prison. They are accepted so that a slip and a prison can be settled alike.
        """
        return _settled(self._house, self._stakes, [pocket], on_zero, lucky, imprisoned=True)

    def surrender(self) -> Decimal:
        """What a player who leaves gets back."""
        return decimal(sum(surrender(stake).returned for stake in self._stakes.values()))

    def __add__(self, other: "Prison") -> "Prison":
        if not isinstance(other, Prison):
            return NotImplemented
        _check_same(self._house, other._house)
        return Prison(self._house, dict(Counter(self._stakes) + Counter(other._stakes)))

    def __getitem__(self, position: str) -> Decimal:
        return decimal(self._stakes[position])

    def __iter__(self) -> Iterator[str]:
        return iter(self._stakes)

    def __len__(self) -> int:
        return len(self._stakes)

    def __hash__(self) -> int:
        return hash(frozenset(self._stakes.items()))

    def __repr__(self) -> str:
        return f"<Prison {write_slip(self._stakes)!r} at {self._house.name}>"


@dataclass(frozen=True, slots=True)
class Settlement:
    """A slip after its spins. `net` is the change in the purse, and what is still held is in `prison`.

    >>> settled = House.load("french").slip("10 on red; 1 on 0").settle(0)
    >>> settled.staked, settled.returned, settled.net
    (Decimal('11.00'), Decimal('41.00'), Decimal('30.00'))
    """

    staked: Decimal
    returned: Decimal
    imprisoned: Decimal
    payouts: tuple[Payout, ...]
    net: Decimal
    prison: Prison


class Slip:
    """Bets that a house has accepted. Get one from `House.slip`; `str()` gives notation that reads back the same.

    >>> house = House.load("european")
    >>> print(house.slip("rouge 10") + house.slip("tiers by 2"))
    10 on red; 12 on tiers
    """

    __slots__ = ("_house", "_items", "_stakes")

    def __init__(self, house: HouseRules, items: tuple[Item, ...]) -> None:
        self._house, self._items, self._stakes = house, items, place(house, items)

    @property
    def stakes(self) -> Mapping[str, Decimal]:
        """The total on each position, with call bets laid out."""
        return {position: decimal(stake) for position, stake in self._stakes.items()}

    @property
    def staked(self) -> Decimal:
        return decimal(sum(self._stakes.values()))

    def settle(
        self, pocket: Pocket | int, /, *later: Pocket | int, on_zero: Choice = "half", lucky: GivenNumbers | None = None
    ) -> Settlement:
        """Settle on the first pocket, in a round with these `lucky` numbers. Later pockets only resolve prison.

        At a house that has lucky numbers, a winning straight-up bet is refused unless they are given.

        >>> House.load("lucky").slip("2 on 17").settle(17, lucky={17: 499, 5: 49}).returned
        Decimal('1000.00')
        """
        return _settled(self._house, self._stakes, (pocket, *later), on_zero, lucky, imprisoned=False)

    def odds(self, *, on_zero: Choice = "half") -> Odds:
        return slip_odds(self._house, self._stakes, checked_choice(on_zero))

    def __add__(self, other: "Slip") -> "Slip":
        """Both as one player's, if the limits allow their totals."""
        if not isinstance(other, Slip):
            return NotImplemented
        _check_same(self._house, other._house)
        return Slip(self._house, self._items + other._items)

    def __str__(self) -> str:
        return "; ".join(map(str, self._items))

    def __repr__(self) -> str:
        return f"<Slip {str(self)!r} at {self._house.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slip) and (self._house, self._stakes) == (other._house, other._stakes)

    def __hash__(self) -> int:
        return hash((self._house, frozenset(self._stakes.items())))


@dataclass(frozen=True, slots=True, repr=False)
class House:
    """One casino's way of dealing: its wheel, payouts, zero rule and limits. Get one from `House.load`.

    >>> stingy = House.load({"wheel": "no-zero", "pays": {"straight": 30}})
    >>> stingy.slip("1 on 17").odds().house_edge
    Fraction(5, 36)
    """

    _rules: HouseRules

    def __post_init__(self) -> None:
        if not isinstance(self._rules, HouseRules):
            raise TypeError('Get a house from House.load, as in House.load("french").')

    @classmethod
    def load(cls, name_or_path: HouseSource = DEFAULT_HOUSE) -> Self:
        """A built-in house by name, or a user's own from a TOML file or a mapping of its keys."""
        return cls(load_house(name_or_path))

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names of the built-in houses."""
        return built_in_names()

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def pockets(self) -> tuple[Pocket, ...]:
        """The wheel's pockets, clockwise from 0."""
        return self._rules.wheel.pockets

    @property
    def bets(self) -> tuple[Bet, ...]:
        """Every position on the layout."""
        limits = self._rules.limits
        return tuple(
            Bet(
                spot.name,
                spot.kind.value,
                tuple(sorted(spot.pockets, key=rank)),
                self._rules.pays[spot.kind],
                decimal(limits[spot.kind].minimum),
                decimal(limits[spot.kind].maximum) if limits[spot.kind].has_maximum else Decimal("Infinity"),
            )
            for spot in self._rules.layout.values()
        )

    def slip(self, notation: str, *, purse: Amount | None = None) -> Slip:
        """Read bets such as `10 on red; 5 on 17/20`, or raise a `Refusal` that says why not.

        With a `purse`, the bets may be shares of it, and may not cost more.
        """
        held = None if purse is None else read_amount(as_typed(purse))
        items = read_slip(self._rules, notation, held)
        if held is not None:
            check_purse(sum(item.total for item in items), held)
        return Slip(self._rules, items)

    def prison(self, stakes: Mapping[str, Amount] | None = None) -> Prison:
        """An empty prison, or one that was stored as a mapping."""
        held = {name: read_amount(as_typed(stake)) for name, stake in (stakes or {}).items()}
        for name in held:
            position = self._rules.layout.get(name)
            if not (self._rules.second_zero and position and position.kind is Kind.EVEN_CHANCE):
                raise IllegalBet("no_prison", bet=quoted(str(name)))
        return Prison(self._rules, {name: stake for name, stake in held.items() if stake})

    def draw(self) -> Pocket:
        """A pocket, each as likely as any other, from the system's secure source of randomness."""
        return secrets.choice(self.pockets)

    def draw_lucky(self) -> dict[Pocket, int]:
        """A round's lucky numbers with their odds, from the same source. It is empty at a house that has none.

        Draw them only once betting has closed, and give them to `Slip.settle`.
        """
        rules = self._rules
        return rules.lucky.draw(rules.wheel, secrets.randbelow) if rules.lucky else {}

    def colour(self, pocket: Pocket | int) -> Colour:
        return colour(self._rules.wheel.pocket(pocket))

    def call(self, pocket: Pocket | int) -> str:
        """What the dealer says when the ball lands in a pocket."""
        return result_call(self._rules.wheel.pocket(pocket), self._rules.calls)

    def __repr__(self) -> str:
        return f"<House {self.name}>"


def rules_of(house: House | HouseSource) -> HouseRules:
    """The rules behind any way in which a caller may name a house."""
    return house._rules if isinstance(house, House) else load_house(house)


def checked_choice(on_zero: Choice) -> Choice:
    if on_zero not in get_args(Choice):
        raise Refusal("unknown_choice", choice=quoted(str(on_zero)))
    return on_zero


def _check_same(house: HouseRules, other: HouseRules) -> None:
    if house != other:
        raise IllegalBet("other_house")


def _settled(
    house: HouseRules,
    stakes: Mapping[str, Cents],
    pockets: Iterable[Pocket | int],
    on_zero: Choice,
    given: GivenNumbers | None,
    *,
    imprisoned: bool,
) -> Settlement:
    choice, staked = checked_choice(on_zero), 0 if imprisoned else sum(stakes.values())
    spins = [house.wheel.pocket(each) for each in pockets]
    lucky = numbers_for(house.lucky, house.wheel, given, spins[0], stakes)
    payouts: list[Payout] = []
    returned: Cents = 0
    for pocket in spins:
        held = {}
        for name, stake in stakes.items():
            outcome = settle(house, house.layout[name], stake, pocket, choice, imprisoned, lucky)
            amounts = map(decimal, (outcome.returned, outcome.held, max(outcome.returned - stake, 0)))
            payouts.append(Payout(pocket, name, decimal(stake), outcome.fate, *amounts))
            returned += outcome.returned
            if outcome.held:
                held[name] = outcome.held
        stakes, imprisoned = held, True
    return Settlement(
        staked=decimal(staked),
        returned=decimal(returned),
        imprisoned=decimal(sum(stakes.values())),
        payouts=tuple(payouts),
        net=decimal(returned - staked),
        prison=Prison(house, stakes),
    )
