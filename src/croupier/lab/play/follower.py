"""`follow`: one session that is told its spins as they come, and says what the system bets next."""

from decimal import Decimal
from fractions import Fraction
from typing import Unpack

from croupier.lab.play.draws import LARGEST_SEED, dice
from croupier.lab.play.outcomes import Lucky, Outcome
from croupier.lab.play.plan import Options, Plan, make_plans
from croupier.lab.play.reasons import why_betting, why_ended, why_watching
from croupier.lab.play.referee import CEILING, Ending, Referee, Turn, surrendered
from croupier.lab.play.session import too_rich
from croupier.lab.ranges import whole
from croupier.lab.systems.loading import Named
from croupier.remark import Remark
from croupier.rules.library import Prison, Slip
from croupier.rules.lucky import GivenNumbers, numbers_for
from croupier.rules.money import Cents, decimal, short
from croupier.rules.notation import Item
from croupier.rules.patterns import single
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket


class Follower:
    """A system in the middle of a session. Get one from `follow`, place its `slip`, and tell it what it `saw`.

    >>> system = follow("martingale", house="european", bankroll=10)
    >>> system.saw(2)
    >>> print(system.slip, system.bankroll, system.ending)
    2 on red 9.00 None
    """

    def __init__(self, plan: Plan, *, repeat: bool = False, seed: int = 0, sessions_before: int = 0) -> None:
        self._plan, self._repeat, self._seed = plan, repeat, seed
        self._referee = Referee(plan, plan.system.in_place(), follows_peak=True)
        self._session = sessions_before
        # These run through all the sessions. `_carried` is the net of those that are over.
        self._spins = self._staked = self._due = self._carried = 0
        self._session_spins = 0
        self._last_net: Cents | None = None
        self._begin()

    @property
    def slip(self) -> Slip | None:
        """The bets for the next spin. It is None if the system watches that spin, or the session has ended."""
        house, turn = self._plan.unit.house, self._turn
        if self._ending is not None or not turn.units:
            return None
        stakes = turn.stakes or self._plan.unit.times(turn.units)
        items = (Item(f"{short(stake)} on {name}", single(house.layout[name]), stake) for name, stake in stakes)
        return Slip(house, tuple(items))

    @property
    def bankroll(self) -> Decimal:
        """The money in hand before the next slip is placed. When the session ends, prison is surrendered into it."""
        leaving = 0 if self._ending is None else surrendered(self._turn.standing)
        return decimal(self._carried + self._bankroll + leaving)

    @property
    def prison(self) -> Prison:
        """The stakes in prison. The system places nothing while there are any."""
        return Prison(self._plan.unit.house, dict(self._turn.standing.held) if self._ending is None else {})

    @property
    def ending(self) -> str | None:
        """None until the session ends, and then `goal`, `stopped`, `ruin` or `spins`."""
        return None if self._ending is None else self._ending.word

    @property
    def step(self) -> int | None:
        """The step of a steps file that plays the next spin, counting from 1."""
        return self._referee.system.step_of(self._turn.standing.state)

    @property
    def why(self) -> Remark:
        """A sentence that says why the system bets as it does, watches, or has ended."""
        if self._ending is not None:
            return why_ended(self._plan, self._ending, self._turn, self._bankroll)
        if self._turn.units:
            return why_betting(self._plan, self._turn, self._last_net)
        return why_watching(self._plan, self._turn)

    @property
    def spins(self) -> int:
        """How many spins it has played or watched."""
        return self._spins

    @property
    def staked(self) -> Decimal:
        """The total of its stakes so far."""
        return decimal(self._staked)

    @property
    def house_edge(self) -> Fraction:
        """The house edge, weighted by the stakes so far."""
        return self._plan.edge(self._due, self._staked)

    @property
    def expected_cost(self) -> float:
        """What the stakes so far cost on average, on a fair wheel."""
        return float(self._staked * self.house_edge) / 100

    def saw(self, pocket: Pocket | int, /, *, lucky: GivenNumbers | None = None) -> None:
        """Settle the slip on a pocket, in a round with these `lucky` numbers, and move on to the next.

        Like `replay`, it passes over any spins that come after the session has ended.
        """
        outcome, turn = self._outcome(pocket, lucky), self._turn
        if self._ending is not None:
            return
        standing, change, net, _ = self._referee.step(turn, self._bankroll, outcome, self._dice)
        self._bankroll += change
        if self._bankroll >= CEILING:
            raise too_rich()
        self._spins, self._session_spins = self._spins + 1, self._session_spins + 1
        self._staked, self._due = self._staked + turn.units * self._plan.unit.cost, self._due + turn.due
        if net is not None:
            self._last_net = net
        self._decide(Turn(standing))
        if self._repeat and self._ending is not None:
            self._carried += self._bankroll + surrendered(standing) - self._plan.bankroll
            self._session += 1
            self._begin()

    def __repr__(self) -> str:
        doing = f"ended by {self.ending}" if self.ending else f"next {self.slip or 'watching'}"
        return f"<Follower of {self._plan.system.name}: bankroll {self.bankroll}, {doing}>"

    def _begin(self) -> None:
        self._dice, self._bankroll, self._session_spins = dice(self._seed, self._session), self._plan.bankroll, 0
        self._last_net = None
        self._decide(Turn(self._referee.begun(self._dice)))
        if self._repeat and self._ending is not None:
            raise Refusal("ruined_at_once", bankroll=decimal(self._plan.bankroll))

    def _decide(self, idle: Turn) -> None:
        """Find the ending, or else the next turn. `idle` has the standing that the last spin left, and no bet."""
        self._turn = idle
        self._ending: Ending | None = self._referee.ended(idle.standing, self._bankroll)
        if self._ending is None and self._session_spins == self._plan.spins:
            self._ending = Ending.SPINS
        if self._ending is None:
            self._turn = self._referee.turn(idle.standing, self._bankroll, self._dice)
            if self._turn.ending is Ending.RUIN:
                self._ending = Ending.RUIN

    def _outcome(self, typed: Pocket | int, lucky: GivenNumbers | None) -> Outcome:
        house = self._plan.house
        pocket = house.wheel.pocket(typed)
        slip = self.slip if house.lucky and lucky is None else None
        odds = numbers_for(house.lucky, house.wheel, lucky, pocket, slip.stakes if slip else ()).get(pocket)
        return pocket if odds is None else Lucky(pocket, odds)


def follow(system: Named, /, *, repeat: bool = False, seed: int = 0, **options: Unpack[Options]) -> Follower:
    """Start a session of a system, to be played one spin at a time. The options are those of `replay`.

    With `repeat`, each ending starts a fresh session, so `ending` stays None, and `bankroll` includes the net of the
    earlier sessions.
    """
    return Follower(make_plans([system], **options)[0], repeat=repeat, seed=whole(seed, "--seed", 0, LARGEST_SEED))
