"""What can follow from one state of a session, as the referee rules it."""

from typing import NamedTuple

from croupier.lab.play.referee import CEILING, Ending, Referee, Ruling, Standing, Turn
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

MOST_QUESTIONS = 500_000
# A state is one number: its bankroll, and in this many bits below that the number of its standing.
SHIFT = MOST_QUESTIONS.bit_length() + 1


class Transition(NamedTuple):
    """A turn and all that can follow it. It holds for any bankroll of `need` or more, if the system is blind."""

    number: int
    need: Cents = 0
    staked: Cents = 0
    hit_maximum: bool = False
    ending: Ending = Ending.SPINS
    shifts: tuple[int, ...] = ()
    chances: tuple[float, ...] = ()
    verdicts: tuple[int, ...] = ()
    """For each shift: 1 if it decides a bet as won, -1 as lost, and else 0."""
    due: int = 0


def too_large(cause: str) -> Refusal:
    wording = (
        "There are too many states to solve this exactly: {cause}. "
        "Leave out --exact to sample it, or try fewer --spins, a smaller --bankroll or a lower --max-bet."
    )
    return Refusal("too_many_states", wording, cause=cause)


class Transitions:
    """The transition from each state. It asks the referee as seldom as it can, since that is the slow part."""

    def __init__(self, referee: Referee, effort: float) -> None:
        self.referee, self._most_questions = referee, effort * MOST_QUESTIONS
        self.standings, self.floors = [referee.start], [referee.floor(referee.start)]
        self.made = [Transition(ending, ending=ending) for ending in Ending]
        """The first are for states with no turn, each under the number of its ending."""
        self._numbers = {referee.start: 0}
        self._needs: dict[int, Cents] = {}
        self._usual: dict[int, Transition] = {}
        self._short: dict[tuple[int, int], Transition] = {}
        self._questions = 0

    def at(self, standing: int, bankroll: Cents) -> Transition:
        if (row := self._usual.get(standing)) and row.need <= bankroll:
            return row
        if not self.referee.blind:
            return self._make(standing, bankroll)
        if standing not in self._needs:
            self._needs[standing] = self.referee.turn(self.standings[standing], CEILING).need
        if self._needs[standing] <= bankroll:
            row = self._usual[standing] = self._make(standing, bankroll)
            return row
        # Short of the stake, all that matters is how many units are left to go all in with.
        plan = self.referee.plan
        key = (standing, bankroll // plan.unit.cost if plan.all_in else 0)
        if key not in self._short:
            self._short[key] = self._make(standing, bankroll)
        return self._short[key]

    def _make(self, standing: int, bankroll: Cents) -> Transition:
        referee, pockets = self.referee, len(self.referee.plan.house.wheel.pockets)
        turn = referee.turn(self.standings[standing], bankroll)
        counts: dict[int, int] = {}
        verdicts: dict[int, int] = {}
        steps = [] if turn.ending else list(referee.steps(turn, bankroll))
        if referee.plan.translation.obstacle:
            self._check_repeats(self.standings[standing], bankroll, turn, steps)
        for alike, (after, change, net, _) in steps:
            shift = (change << SHIFT) + self._number(after) - standing
            counts[shift] = counts.get(shift, 0) + len(alike)
            verdicts[shift] = (net > 0) - (net < 0) if net else 0
        self._count(turn.standing, 1 + len(turn.stakes) + len(steps) * (1 + referee.plan.system.sees))
        staked, due = (0, 0) if turn.ending else (turn.units * referee.plan.unit.cost, turn.due)
        onward = tuple(counts), tuple(count / pockets for count in counts.values()), tuple(verdicts.values())
        self.made.append(Transition(len(self.made), turn.need, staked, turn.hit_maximum, turn.ending, *onward, due))
        return self.made[-1]

    def _check_repeats(
        self, standing: Standing, bankroll: Cents, turn: Turn, steps: list[tuple[list[Pocket], Ruling]]
    ) -> None:
        """A system that was not translated might throw dice or keep a memory of its own. That cannot be solved."""
        self._count(standing, 1 + len(steps))
        again = list(self.referee.steps(turn, bankroll)) if steps else []
        if (self.referee.turn(standing, bankroll), again) != (turn, steps):
            wording = "{system} gave two answers in the same state, so --exact cannot solve it. Sample it instead."
            raise Refusal("not_repeatable", wording, system=self.referee.plan.system.name)

    def _number(self, standing: Standing) -> int:
        number = self._numbers.setdefault(standing, len(self.standings))
        if number == len(self.standings):
            self.standings.append(standing)
            self.floors.append(self.referee.floor(standing))
        return number

    def _count(self, standing: Standing, questions: int) -> None:
        """A long list makes each question slower, and its answer larger."""
        listed = sum(len(value) for value in standing.state if isinstance(value, tuple))
        self._questions += questions * (1 + listed // 6 + len(standing.state) // 10)
        if self._questions > self._most_questions:
            raise too_large(f"the system's stake was worked out in {len(self.made):,} of them, with more to come")
