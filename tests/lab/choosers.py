"""Random systems that choose their bets, and a guest who plays one of them, or a steps file, at a real table.

The guest follows the manual, with a list of past spins, and uses nothing of the lab to play but a session's dice.
"""

import linecache
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from hypothesis import strategies as st

from croupier import House
from croupier.game import commands as c
from croupier.rules.house import HouseRules, Limit
from croupier.rules.layout import Kind
from croupier.rules.money import decimal, written
from croupier.rules.notation import write_slip
from croupier.rules.wheel import number_of, numbered
from tests.game.party import HOUSES, Party
from tests.lab.gambler import lucky_rules, outcome_at
from tests.lab.steps_player import FIXED, positions

# Every such system has the same code, and so one kernel. Only its tables differ, and no index into them is constant.
TABLED = """
from croupier.lab import System

UNITS, BETS, ONWARD = {units}, {bets}, {onward}


class Tabled(System):
    rung = 0
    last = 1

    def bets(self, table):
        for nth in range(3):
            yield UNITS[4 * self.rung + nth], BETS[3 * self.rung + nth]
        yield UNITS[4 * self.rung + 3] * {throw}, self.last

    def won(self, table, wager):
        self.rung = ONWARD[self.rung]

    def lost(self, table, wager):
        self.rung = ONWARD[3 + (self.rung + wager.units) % 3]

    def saw(self, table, spin):
        if spin.hit("street 1-3"):
            self.last = spin.number
        if table.bankroll > table.peak and self.rung == ONWARD[6 + self.rung // 3]:
            self.restart()
        elif spin.net < 0 and spin.staked > 6 * table.unit * (1 + ONWARD[7 + self.rung // 3]):
            self.stop()
"""
_FILES = count()


@dataclass(frozen=True)
class Sitting:
    """Money is in cents."""

    house: HouseRules
    unit: int
    bankroll: int
    goal: int | None
    stop_loss: int | None
    spins: int
    at_max: str
    when_short: str
    on_zero: str
    after: int

    def options(self):
        amounts = {name: getattr(self, name) for name in ("unit", "bankroll", "goal", "stop_loss")}
        return {name: cents and decimal(cents) for name, cents in amounts.items()} | {
            "house": House(self.house),
            "spins": self.spins,
            "at_max": self.at_max,
            "when_short": self.when_short,
            "on_zero": self.on_zero,
            "after": f"{self.after} not dozen 3" if self.after else None,
        }


@st.composite
def sittings(draw, longest=60, lucky=True):
    house = HOUSES[draw(st.sampled_from([*sorted(HOUSES), "en-prison", "monte-carlo"]))]
    if house.second_zero:
        house = replace(house, second_zero=draw(st.sampled_from(["hold", "split", "halve", "lose"])))
    # An odd number of cents cannot be halved evenly.
    chip = draw(st.sampled_from([100, 25, 1]))
    unit = chip * draw(st.sampled_from([1, 1, 3]))
    inside, outside = (draw(st.sampled_from([3, 5, 100])) * unit + draw(st.sampled_from([0, chip])) for _ in range(2))
    house = replace(
        house,
        lucky=draw(lucky_rules(house)) if lucky else None,
        smallest_chip=chip,
        limits={kind: Limit(chip, inside if kind.inside else outside) for kind in house.limits},
        round_maximum=draw(st.none() | st.integers(5 * unit, 25 * unit)),
        pays={**house.pays, Kind.STRAIGHT: draw(st.sampled_from([35, 30]))},
    )
    bankroll = draw(st.integers(3 * unit, 300 * unit))
    return Sitting(
        house=house,
        unit=unit,
        bankroll=bankroll,
        goal=draw(st.none() | st.integers(bankroll + 1, 2 * bankroll)),
        stop_loss=draw(st.none() | st.integers(1, bankroll)),
        spins=draw(st.just(longest) | st.integers(1, longest)),
        at_max=draw(st.sampled_from(["cap", "restart"])),
        when_short=draw(st.sampled_from(["stop", "all-in"])),
        on_zero=draw(st.sampled_from(["prison", "half"])),
        after=draw(st.sampled_from([0, 0, 0, 2])),
    )


@st.composite
def tabled_players(draw, dice):
    def some(values, size):
        return tuple(draw(st.lists(values, min_size=size, max_size=size)))

    bets = (draw(st.sampled_from(FIXED)), 17, *some(st.sampled_from([*FIXED, 1, 36]), 7))
    return TabledPlayer(some(st.integers(0, 6), 12), bets, some(st.integers(0, 2), 8), dice)


@dataclass
class TabledPlayer:
    units: tuple
    names: tuple
    onward: tuple
    throws_dice: bool
    start = (0, 1)

    def system(self):
        throw = "table.random(3)" if self.throws_dice else "1"
        text, file = (
            TABLED.format(units=self.units, bets=self.names, onward=self.onward, throw=throw),
            f"tabled-{next(_FILES)}.py",
        )
        linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
        names = {}
        exec(compile(text, file, "exec"), names)
        return names["Tabled"]

    def bets(self, state, house, past, dice):
        rung, last = state
        bets = [(self.units[4 * rung + nth], str(self.names[3 * rung + nth])) for nth in range(3)]
        bets.append((self.units[4 * rung + 3] * (dice(3) if self.throws_dice else 1), numbered(last)))
        return [(units, name) for units, bet in bets if units for name in positions(house, bet, past)]

    def restarted(self, _gain):
        return self.start

    def at_start(self, state):
        return state == self.start

    def moved(self, state, spun):
        (rung, last), (pocket, units, net, over_peak) = state, spun[:4]
        rung = self.onward[rung] if net > 0 else self.onward[3 + (rung + units) % 3] if net < 0 else rung
        last = number_of(pocket) if pocket in ("1", "2", "3") else last
        if over_peak > 0 and rung == self.onward[6]:
            return self.start, False
        return (rung, last), net < 0 and units > 6 * (1 + self.onward[7])


class Spun(NamedTuple):
    """`units` and `net` are 0 unless a bet was decided. `past_at_bet` ends with the number that it was placed for."""

    pocket: str
    units: int
    net: int
    over_peak: int
    gain: int
    past_at_bet: list
    sat_out: bool
    house: HouseRules
    unit: int


def in_order(stakes, money, unit):
    placed = {}
    for name, stake in stakes.items():
        if part := min(stake, money // unit * unit):
            placed[name], money = part, money - part
    return placed


def play_at_a_table(player, sitting, pockets, dice, outcomes=None):
    """The guest's purse on leaving, the spins, the total staked and the ending. The table decides every payout.

    It draws its own lucky numbers, so what each spin came to is added to any list of `outcomes`.
    """
    house, unit, party = sitting.house, sitting.unit, Party(sitting.house)
    guest = party.join()
    if change := sitting.bankroll - party.purse(guest):
        party.send(c.Adjust(guest=guest, amount=written(change), reason="The bankroll"))

    def slip():
        wanted = {}
        for units, name in player.bets(state, house, past, dice):
            wanted[name] = wanted.get(name, 0) + units * unit
        most = {name: house.limits[house.layout[name].kind].maximum // unit * unit for name in wanted}
        capped = in_order({name: min(wanted[name], most[name]) for name in wanted}, house.round_maximum or 10**12, unit)
        return capped, capped != wanted

    state, past, staked, peak, stopped, before, stakes = player.start, [], 0, sitting.bankroll, False, 0, {}
    while True:
        purse, imprisoned = party.purse(guest), party.stakes(guest, "prison")
        stopped |= not imprisoned and sitting.bankroll - purse >= (sitting.stop_loss or 10**12)
        endings = {
            "goal": purse >= (sitting.goal or 10**12),
            "stopped": stopped and not imprisoned,
            "spins": len(past) == sitting.spins,
        }
        if ending := next((name for name, holds in endings.items() if holds), None):
            break
        if not imprisoned:
            before, (stakes, over) = purse, slip()
            if over and sitting.at_max == "restart":
                state = player.restarted(purse - sitting.bankroll)
                stakes, _ = slip()
            if sum(stakes.values()) > purse:
                stakes = in_order(stakes, purse, unit) if sitting.when_short == "all-in" else {}
                if not stakes:
                    ending = "ruin"
                    break
            run = [
                pocket for pocket in past[len(past) - sitting.after :] if pocket not in house.layout["dozen 3"].pockets
            ]
            spins_at_bet = len(past) + 1
            if sat_out := player.at_start(state) and (len(past) < sitting.after or len(run) < sitting.after):
                stakes = {}
            if stakes:
                party.bet(guest, write_slip(stakes))
                staked += sum(stakes.values())
        past.append(next(pockets))
        party.play(past[-1], sitting.on_zero)
        if outcomes is not None:
            outcomes.append(outcome_at(party, past[-1]))
        purse, decided = party.purse(guest), not party.stakes(guest, "prison")
        units, net = (sum(stakes.values()) // unit, purse - before) if decided else (0, 0)
        state, stops = player.moved(
            state,
            Spun(
                past[-1], units, net, purse - peak, purse - sitting.bankroll, past[:spins_at_bet], sat_out, house, unit
            ),
        )
        stopped, peak = stopped or stops, max(peak, purse)
    if staked:
        party.do(guest, c.Leave)
    return party.purse(guest), len(past), staked, ending
