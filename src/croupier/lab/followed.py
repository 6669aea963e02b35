"""The next bet of a system that the page is following.

The page sends all its spins with each question, so the server need keep nothing, and a correction or an Undo is only
another list of spins. To answer quickly, a worker remembers its latest followers by the spins that they have seen. A
question about "2 4 6" takes the follower that has seen "2 4", and tells it only the 6.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypeAlias, cast

from typing_extensions import TypedDict

from croupier.lab.play.follower import Follower
from croupier.lab.play.plan import Plan, make_plans
from croupier.lab.systems.loading import Named, only_built_in
from croupier.lab.systems.steps import read_steps
from croupier.rules.house import HouseRules
from croupier.rules.library import House
from croupier.rules.refusal import Refusal

MOST_SPINS = 5_000
_MOST_REMEMBERED = 1_000
# Workers take turns, so the follower that one remembers may be a few spins behind.
_MOST_BEHIND = 8

EndingWord: TypeAlias = Literal["goal", "stopped", "ruin", "spins"]


class Why(TypedDict):
    """A sentence of the page's catalogue: its key, its raw values and its English text."""

    code: str
    details: dict[str, Any]
    text: str


class NextBet(TypedDict):
    """A session after the spins so far. `stakes` is the next bet by position, and is empty if there is none.

    `bankroll` is the money in hand, and `final` is what leaving the table would make it.
    """

    stakes: dict[str, str]
    prison: dict[str, str]
    step: int | None
    why: Why
    ending: EndingWord | None
    spins: int
    bankroll: str
    final: str
    staked: str
    expected_cost: float


_remembered: dict[tuple[Plan, tuple[str, ...]], Follower] = {}


def next_bet(question: Mapping[str, Any], house: HouseRules) -> NextBet:
    system = follower_for(plan_for(question, house), question["spins"])
    slip, prison = system.slip, system.prison
    return {
        "stakes": {name: str(stake) for name, stake in slip.stakes.items()} if slip else {},
        "prison": {name: str(stake) for name, stake in prison.items()},
        "step": system.step,
        "why": system.why.as_json(),
        "ending": cast(EndingWord | None, system.ending),
        "spins": system.spins,
        "bankroll": str(system.bankroll),
        "final": str(system.bankroll + prison.surrender()),
        "staked": str(system.staked),
        "expected_cost": system.expected_cost,
    }


def plan_for(question: Mapping[str, Any], house: HouseRules) -> Plan:
    """The plan of a question. The same system, terms and house give the same object while it is remembered."""
    return _plan(json.dumps([question["system"], question["terms"]]), house)


def follower_for(plan: Plan, text: str) -> Follower:
    """A follower that has seen some spins, such as "2 0 17=499". That 17 was a lucky number, paid at 499 to 1."""
    spins = tuple(text.split())
    if len(spins) > MOST_SPINS:
        raise Refusal("too_many_followed", limit=MOST_SPINS)
    for seen in range(len(spins), max(len(spins) - _MOST_BEHIND, 0), -1):
        if system := _remembered.pop((plan, spins[:seen]), None):
            break
    else:
        system, seen = Follower(plan), 0
    for spin in spins[seen:]:
        pocket, _, odds = spin.partition("=")
        system.saw(pocket, lucky={pocket: int(odds)} if odds else {})
    _remembered[plan, spins] = system
    if len(_remembered) > _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    return system


@lru_cache(maxsize=256)
def _plan(asked: str, house: HouseRules) -> Plan:
    chosen, terms = json.loads(asked)
    system: Named = only_built_in(chosen) if isinstance(chosen, str) else read_steps("system.toml", chosen)
    return make_plans([system], house=House(house), **terms)[0]
