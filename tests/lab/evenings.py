"""Random systems, houses, bets and limits."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from croupier import House
from croupier.lab.play.draws import Luck, dice
from croupier.lab.play.plan import make_plans
from croupier.lab.play.session import Player
from croupier.lab.play.trace import trace_session
from croupier.lab.sampling.engines import Engine
from croupier.rules.house import Limit
from croupier.rules.money import decimal
from tests.game.party import HOUSES
from tests.lab.gambler import STARTS, Evening, lucky_rules

SLIPS = (
    "{0} on red",
    "{0} on black; {0} on odd",
    "{1} on red; {0} on 0",
    "{0} on high; {0} on column 2",
    "{0} on dozen 1; {0} on dozen 2",
    "{0} on 17/20",
    "{0} each on neighbours 0",
)


@st.composite
def evenings(draw, longest=120):
    house = HOUSES[draw(st.sampled_from(sorted(HOUSES)))]
    if house.second_zero:
        house = replace(house, second_zero=draw(st.sampled_from(["hold", "split", "halve", "lose"])))
    # An odd number of cents cannot be halved evenly.
    chip = draw(st.sampled_from([100, 25, 1, 300]))
    house = replace(
        house,
        lucky=draw(lucky_rules(house)),
        smallest_chip=chip,
        limits={kind: Limit(chip, limit.maximum // 100 * chip) for kind, limit in house.limits.items()},
        round_maximum=draw(st.none() | st.integers(5, 40).map(lambda chips: chips * chip)),
    )
    system, bankroll = draw(st.sampled_from(list(STARTS))), draw(st.integers(5 * chip, 200 * chip))
    goals = st.integers(bankroll + 1, 2 * bankroll)
    return Evening(
        system=system,
        house=house,
        slip=draw(st.sampled_from([each for each in SLIPS if house.wheel.zeros or not each.endswith(" 0")])).format(
            decimal(chip), decimal(3 * chip)
        ),
        bankroll=bankroll,
        goal=draw(goals if system == "bold" else st.none() | goals),
        spins=draw(st.integers(1, longest) | st.just(longest)),
        max_bet=draw(st.none() | st.integers(3 * chip, 30 * chip)),
        at_max=draw(st.sampled_from(["cap", "restart"])),
        when_short=draw(st.sampled_from(["stop", "all-in"])),
        on_zero=draw(st.sampled_from(["prison", "half"])),
        stop_loss=draw(st.none() | st.integers(1, bankroll)),
        after=draw(st.sampled_from([0, 0, 1, 2])),
    )


def options_of(evening):
    return {
        "house": House(evening.house),
        "on": evening.slip,
        "bankroll": decimal(evening.bankroll),
        "goal": evening.goal and decimal(evening.goal),
        "stop_loss": evening.stop_loss and decimal(evening.stop_loss),
        "spins": evening.spins,
        "max_bet": evening.max_bet and decimal(evening.max_bet),
        "at_max": evening.at_max,
        "when_short": evening.when_short,
        "on_zero": evening.on_zero,
        "after": f"{evening.after} black" if evening.after else None,
    }


def plan_of(system, **options):
    return make_plans([system], **options)[0]


def played_in_python(plan, seed, sessions, spins, first=0):
    """As the rows that a kernel writes."""
    return np.array([row for row in Engine(Player(plan)).play(seed, first, sessions, spins) if row is not None])


def played_compiled(engine, seed, sessions, spins, first=0):
    """The rows that an engine gives with nothing left to plain Python."""
    rows = np.array([row for row in engine.play(seed, first, sessions, spins) if row is not None])
    assert engine.compiled
    assert not engine.in_python
    return rows


def traced(system, numbers, seed=0, **options):
    """The spins of one session on these pockets. Unlike `replay`, it compiles nothing."""
    luck = Luck(map(str, numbers), dice(seed, 0))
    return trace_session(Player(plan_of(system, **options)), luck, len(numbers)).spins
