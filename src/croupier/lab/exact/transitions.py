"""What can follow from one state of a session, as the referee rules it."""

from typing import NamedTuple

from croupier.lab.play.referee import CEILING, Ending, Referee, Standing, Step, Turn
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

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


def too_large(cause: str) -> Refusal:
    wording = (
        "There are too many states to solve this exactly: {cause}. "
        "Leave out --exact to sample it, or try fewer --spins, a smaller --bankroll or a lower --max-bet."
    )
    return Refusal("too_many_states", wording, cause=cause)


class Transitions:
    """The transition from each state. It asks the referee as seldom as it can, since that is the slow part."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.kinds = referee, referee.kinds()
        self.standings = [referee.start]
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
        kinds = [] if turn.ending else self.kinds
        steps = [referee.step(turn, bankroll, kind[0]) for kind in kinds]
        if referee.plan.translation.source is None:
            self._check_repeats(self.standings[standing], bankroll, turn, steps)
        for kind, (after, change, _) in zip(kinds, steps, strict=True):
            shift = (change << SHIFT) + self._number(after) - standing
            counts[shift] = counts.get(shift, 0) + len(kind)
        self._count(turn.standing, 1 + len(kinds))
        staked = 0 if turn.ending else turn.units * referee.plan.unit.cost
        chances = tuple(count / pockets for count in counts.values())
        self.made.append(
            Transition(len(self.made), turn.need, staked, turn.hit_maximum, turn.ending, tuple(counts), chances)
        )
        return self.made[-1]

    def _check_repeats(self, standing: Standing, bankroll: Cents, turn: Turn, steps: list[Step]) -> None:
        """A system that was not translated might throw dice or keep a memory of its own. That cannot be solved."""
        self._count(standing, 1 + len(steps))
        again = [self.referee.step(turn, bankroll, kind[0]) for kind in self.kinds[: len(steps)]]
        if (self.referee.turn(standing, bankroll), again) != (turn, steps):
            wording = "{system} gave two answers in the same state, so --exact cannot solve it. Sample it instead."
            raise Refusal("not_repeatable", wording, system=self.referee.plan.system.name)

    def _number(self, standing: Standing) -> int:
        number = self._numbers.setdefault(standing, len(self.standings))
        if number == len(self.standings):
            self.standings.append(standing)
        return number

    def _count(self, standing: Standing, questions: int) -> None:
        """A long list makes each question slower, and its answer larger."""
        listed = sum(len(value) for value in standing.state if isinstance(value, tuple))
        self._questions += questions * (1 + listed // 10)
        if self._questions > MOST_QUESTIONS:
            raise too_large(f"the system's stake was worked out in {len(self.made):,} of them, with more to come")
