"""The ten systems as their descriptions have them, played by a guest at a real table. The lab decides nothing here."""

from dataclasses import dataclass, replace
from math import ceil

from hypothesis import strategies as st

from croupier.game import commands as c
from croupier.lab.play.outcomes import Lucky
from croupier.rules.house import HouseRules, Limit
from croupier.rules.limits import place
from croupier.rules.lucky import LuckyRules
from croupier.rules.money import written
from croupier.rules.notation import read_slip, write_slip
from croupier.rules.settlement import settle
from tests.game.party import Party

STARTS = {
    "flat": None,
    "martingale": 1,
    "grand-martingale": 1,
    "dalembert": 1,
    "fibonacci": 0,
    "paroli": 0,
    "1-3-2-6": 0,
    "oscars-grind": (1, 0),
    "labouchere": (1, 2, 3, 4),
    "bold": None,
}


@dataclass(frozen=True)
class Evening:
    """Money is in cents, and `slip` is one unit."""

    system: str
    house: HouseRules
    slip: str
    bankroll: int
    goal: int | None
    spins: int
    max_bet: int | None
    at_max: str
    when_short: str
    on_zero: str
    stop_loss: int | None
    after: int


def fibonacci(step):
    this, following = 1, 1
    for _ in range(step):
        this, following = following, this + following
    return this


def wanted(system, state):
    match system:
        case "flat":
            return 1
        case "fibonacci":
            return fibonacci(state)
        case "paroli":
            return 2**state
        case "1-3-2-6":
            return (1, 3, 2, 6)[state]
        case "oscars-grind":
            return state[0]
        case "labouchere":
            return state[0] + state[-1] if len(state) > 1 else state[0]
    return state


def moved(system, state, placed, net, cost, gain):
    won = net > 0
    match system:
        case "martingale":
            return 1 if won else 2 * placed
        case "grand-martingale":
            return 1 if won else 2 * placed + 1
        case "dalembert":
            return max(placed - 1, 1) if won else placed + 1
        case "fibonacci":
            return max(state - 2, 0) if won else state + 1
        case "paroli" | "1-3-2-6":
            return (state + 1) % (3 if system == "paroli" else 4) if won else 0
        case "oscars-grind":
            units, series = state[0], state[1] + net
            if series >= cost:
                return STARTS[system]
            return (min(units + 1, ceil((cost - series) / gain)) if won else units), series
        case "labouchere":
            return (state[1:-1] or STARTS[system]) if won else (*state, placed)
    return None


def lucky_rules(house):
    """Mostly the house's own. The others make about half the pockets lucky, some at less than the usual odds."""
    return st.sampled_from([house.lucky, house.lucky, house.lucky, LuckyRules((0, 36), ((1, 2), (60, 3), (500, 1)))])


def outcome_at(party, pocket):
    """The latest spin at a table, as the lab takes it."""
    odds = party.table.result.lucky and party.table.result.lucky.numbers.get(pocket)
    return Lucky(pocket, odds) if odds else pocket


def play_at_a_table(evening, pockets, outcomes=None):
    """The guest's purse on leaving, the spins, and the total staked. The table decides every payout.

    It draws its own lucky numbers, so what each spin came to is added to any list of `outcomes`.
    """
    house, system = evening.house, evening.system
    if evening.max_bet:
        house = replace(house, limits={kind: Limit(own.minimum, evening.max_bet) for kind, own in house.limits.items()})
    unit = place(house, read_slip(house, evening.slip))
    cost = sum(unit.values())
    cap = min(house.limits[house.layout[name].kind].maximum // stake for name, stake in unit.items())
    cap = min(cap, house.round_maximum // cost) if house.round_maximum else cap
    nets = [
        sum(
            settle(house, house.layout[name], 2 * stake, pocket, evening.on_zero).returned / 2
            for name, stake in unit.items()
        )
        - cost
        for pocket in house.wheel.pockets
    ]
    gain = min(net for net in nets if net > 0)

    party = Party(house)
    guest = party.join()
    if change := evening.bankroll - party.purse(guest):
        party.send(c.Adjust(guest=guest, amount=written(change), reason="The bankroll"))

    def stake_of(state, purse):
        if system == "bold":
            return max(min(ceil((evening.goal - purse) / gain), purse // cost), 1)
        return wanted(system, state)

    state, seen, staked, placed, before, seated = STARTS[system], [], 0, 0, 0, False
    while not (evening.goal and party.purse(guest) >= evening.goal) and len(seen) < evening.spins:
        if not party.stakes(guest, "prison"):
            before = party.purse(guest)
            if evening.stop_loss and evening.bankroll - before >= evening.stop_loss:
                break
            if stake_of(state, before) > cap and evening.at_max == "restart":
                state = STARTS[system]
            placed = min(stake_of(state, before), cap)
            if evening.when_short == "all-in":
                placed = min(placed, before // cost)
            if not 0 < placed * cost <= before:
                break
            blacks = [pocket in house.layout["black"].pockets for pocket in seen[len(seen) - evening.after :]]
            if state == STARTS[system] and (len(seen) < evening.after or not all(blacks)):
                placed = 0
            else:
                party.bet(guest, write_slip({name: stake * placed for name, stake in unit.items()}))
                staked, seated = staked + placed * cost, True
        seen.append(next(pockets))
        party.play(seen[-1], evening.on_zero)
        if outcomes is not None:
            outcomes.append(outcome_at(party, seen[-1]))
        if not party.stakes(guest, "prison") and (net := party.purse(guest) - before):
            state = moved(system, state, placed, net, cost, gain)
    if seated:
        party.do(guest, c.Leave)
    return party.purse(guest), len(seen), staked
