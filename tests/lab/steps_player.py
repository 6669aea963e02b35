"""Random steps files, and a player who follows one by the manual, from a list of past spins."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from hypothesis import strategies as st

from croupier.lab.systems.steps import read_steps
from croupier.rules.naming import pattern_named
from croupier.rules.wheel import number_of

FIXED = ["red", "black", "odd", "dozen 1", "column 2", "17", "split 17/20", "line 13-18", "neighbours 17", "final 7"]
FIRST_MOVING = [
    *(f"{which} {kind}" for which in ("latest", "sleeping") for kind in ("dozen", "column")),
    *("latest colour", "other colour", "other dozens", "other columns", "latest number", "latest neighbours"),
]
MOVING = [
    *FIRST_MOVING,
    *("latest street", "latest six-line", "latest half", "other half", "latest parity", "other parity"),
    *("hottest colour in 1", "coldest colour in 4", "hottest 2 dozens in 3", "coldest column in 2"),
    *("hottest 3 numbers in 5", "coldest 2 numbers in 9", "hottest street in 2", "coldest 4 six-lines in 6"),
]
GROUPS = {
    "colour": ["red", "black"],
    "half": ["low", "high"],
    "parity": ["odd", "even"],
    "dozen": ["dozen 1", "dozen 2", "dozen 3"],
    "column": ["column 1", "column 2", "column 3"],
    "street": [f"{n}/{n + 1}/{n + 2}" for n in range(1, 37, 3)],
    "six-line": ["/".join(map(str, range(n, n + 6))) for n in range(1, 37, 6)],
}
CONDITIONS = ["won", "lost", "even", "new-high", "recovered", "ahead", "behind", "up 3", "down 6", "level 3"]
LEVEL_PARTS = ["level +1", "level +2", "level -1", "level *2", "drop winners", "drop winners", "restart"]


@st.composite
def steps_players(draw):
    size, is_first_format = draw(st.integers(1, 4)), draw(st.integers(0, 3)) == 3
    ways = ["first", "next", "next", "back", "same", "same", "stop", *range(1, size + 1)]
    bets = (
        st.sampled_from(FIXED + FIRST_MOVING) if is_first_format else st.sampled_from(FIXED) | st.sampled_from(MOVING)
    )
    slips = st.lists(st.tuples(st.integers(1, 6), bets), min_size=1, max_size=3)
    parts = st.sampled_from(LEVEL_PARTS) | st.sampled_from([*map(str, ways), f"restart at {size}"])
    moves = st.sampled_from(ways) if is_first_format else st.lists(parts, min_size=1, max_size=3).map(", ".join)
    hits = st.lists(bets, min_size=1, max_size=2).map(lambda listed: "hit " + ", ".join(listed))
    conditions = st.tuples(st.sampled_from(["", "", "not "]), st.sampled_from(CONDITIONS) | hits).map("".join)
    rules = st.lists(st.fixed_dictionaries({"if": st.lists(conditions, max_size=2), "then": moves}), max_size=2)
    optional = {"wait": st.tuples(st.integers(1, 3), st.booleans(), bets), "won": moves, "lost": moves, "even": moves}
    top = {"restart": st.sampled_from(["new-high", "recovered"])}
    if not is_first_format:
        optional |= {"per_level": slips, "rules": rules}
        top |= {"level": st.integers(1, 3), "rules": rules}
    step = st.fixed_dictionaries({"bet": slips if is_first_format else slips | slips | st.just([])}, optional=optional)
    return StepsPlayer(
        draw(st.lists(step, min_size=size, max_size=size)), draw(st.fixed_dictionaries({}, optional=top))
    )


class At(NamedTuple):
    """`noted` is the bankroll at the latest restart, less the opening."""

    step: int
    level: int
    dropped: frozenset = frozenset()
    noted: int = 0


@dataclass
class StepsPlayer:
    steps: list
    top: dict

    @property
    def start(self):
        return At(0, self.top.get("level", 1))

    def system(self):
        written = [dict(step) for step in self.steps]
        for step in written:
            for key in step.keys() & {"bet", "per_level"}:
                step[key] = "; ".join(f"{units} each on {bet}" for units, bet in step[key]) or "nothing"
            if "wait" in step:
                length, negated, bet = step["wait"]
                step["wait"] = f"{length} {'not ' * negated}{bet}"
        return read_steps("steps", {"step": written} | self.top)

    def restarted(self, gain):
        return self.start._replace(noted=gain)

    def at_start(self, at):
        return at[:3] == self.start[:3]

    def slip(self, at):
        step = self.steps[at.step]
        if "per_level" not in step:
            return [(units * at.level, bet) for units, bet in step["bet"]]
        return step["bet"] + step["per_level"] * (at.level - self.start.level)

    def is_waiting(self, at, house, past):
        if "wait" not in self.steps[at.step]:
            return False
        length, negated, bet = self.steps[at.step]["wait"]
        if len(past) < length or not (pockets := covered(house, bet, past)):
            return True
        pockets -= set(house.wheel.zeros if bet in MOVING else ())
        return any((pocket in pockets) == negated for pocket in past[-length:])

    def bets(self, at, house, past, _dice):
        laid = [(units, positions(house, bet, past)) for units, bet in self.slip(at)]
        if self.is_waiting(at, house, past) or not all(names for _, names in laid):
            return []
        return [(units, name) for units, names in laid for name in names if name not in at.dropped]

    def moved(self, at, spun):
        """The next state, and whether to stop."""
        house, (*before, number), step = spun.house, spun.past_at_bet, self.steps[at.step]
        watched = not self.slip(at) and not spun.sat_out and not self.is_waiting(at, house, before)
        if not spun.units and not watched:
            return at, False
        key, usual = ("won", "first") if spun.net > 0 else ("lost", "next") if spun.net < 0 else ("even", "same")
        move = str(step.get(key, usual))
        if "restart" in self.top and not watched and "stop" not in move and holds(self.top["restart"], at, spun):
            move = "restart"
        rules = step.get("rules", []) + self.top.get("rules", [])
        move = next((rule["then"] for rule in rules if all(holds(each, at, spun) for each in rule["if"])), move)
        winners = {name for _, name in self.bets(at, house, before, None) if number in house.layout[name].pockets}
        for part in move.split(", "):
            at = self.after_part(at, part, winners, spun.gain)
        fixed = {name for _, bet in self.slip(at) if bet in FIXED for name in positions(house, bet, [])}
        return self.restarted(spun.gain) if fixed and fixed <= at.dropped else at, "stop" in move

    def after_part(self, at, part, winners, gain):
        if part.startswith("restart"):
            return self.restarted(gain)._replace(step=int(part[11:] or 1) - 1)
        if part.startswith("level"):
            level = at.level * int(part[7:]) if "*" in part else at.level + int(part[6:])
            return at._replace(level=min(max(level, self.start.level), 10**9))
        if part == "drop winners":
            return at._replace(dropped=at.dropped | winners)
        ways = {"first": 0, "next": (at.step + 1) % len(self.steps), "back": max(at.step - 1, 0)}
        return at._replace(step=int(part) - 1 if part.isdigit() else ways.get(part, at.step))


def holds(condition, at, spun):
    if condition.startswith("not "):
        return not holds(condition[4:], at, spun)
    if condition.startswith("hit "):
        *before, number = spun.past_at_bet
        return any(number in covered(spun.house, bet, before) for bet in condition[4:].split(", "))
    return {
        "won": spun.net > 0,
        "lost": spun.net < 0,
        "even": spun.net == 0,
        "new-high": spun.over_peak > 0,
        "recovered": spun.over_peak >= 0,
        "ahead": spun.gain > 0,
        "behind": spun.gain < 0,
        "up 3": spun.gain >= at.noted + 3 * spun.unit,
        "down 6": spun.gain <= at.noted - 6 * spun.unit,
        "level 3": at.level >= 3,
    }[condition]


def covered(house, bet, past):
    return {pocket for name in positions(house, bet, past) for pocket in house.layout[name].pockets}


def positions(house, bet, past):
    """A name for each chip of a bet. There are none while it has no meaning."""
    if bet not in MOVING:
        return [spot.name for spot, chips in pattern_named(house.wheel, bet).parts for _ in range(chips)]
    which, count, kind, span = re.fullmatch(r"(\w+) (\d )?([a-z-]+?)s?(?: in (\d))?", bet).groups()
    if which == "latest" and kind in ("number", "neighbour"):
        return list(house.wheel.around(past[-1], 2 * (kind == "neighbour"))) if past else []
    every = GROUPS.get(kind) or sorted(house.wheel.pockets, key=number_of)
    recent = past[-int(span) :] if span else past
    came = [name for pocket in reversed(recent) for name in every if pocket in house.layout[name].pockets]
    if span:
        ranked = sorted(every, key=lambda name: came.count(name) * (-1 if which == "hottest" else 1))
        return ranked[: int(count or 1)] if len(past) >= int(span) else []
    if which == "sleeping":
        return [max(every, key=lambda name: came.index(name) if name in came else len(came))]
    return [name for name in every if came and (name == came[0]) == (which == "latest")]
