"""`replay`: a system over recorded spins, set beside what it does on fair wheels."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias, Unpack, overload

import numpy as np

from croupier.lab.auditing.evidence import evidence_of
from croupier.lab.auditing.verdict import accusations
from croupier.lab.comparison import Comparison
from croupier.lab.figures import Array, FairWheel, Floats, Replayed, ReplayFigures
from croupier.lab.play.draws import LARGEST_SEED, Luck, dice, with_luck
from croupier.lab.play.follower import Follower
from croupier.lab.play.outcomes import Lucky
from croupier.lab.play.plan import Options, Plan, make_plans, naming
from croupier.lab.play.session import Played, Player
from croupier.lab.play.trace import Session, check_length, session_of, trace_session
from croupier.lab.ranges import whole
from croupier.lab.reports.outline import Outline, Reported
from croupier.lab.reports.replayed import outline_of
from croupier.lab.reports.traced import Trace
from croupier.lab.sampling.choosing import engine_for, replaying_engine
from croupier.lab.sampling.engines import Engine
from croupier.lab.sampling.estimates import wilson
from croupier.lab.spins.given import as_spins
from croupier.lab.spins.series import Spins, counts_of, description_of, in_order, order_warnings, places_of
from croupier.lab.systems.loading import Named, as_list
from croupier.remark import Remark
from croupier.rules.house_file import built_in_names, load_house
from croupier.rules.money import Cents, decimal
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import wheel_named

if TYPE_CHECKING:
    from pandas import DataFrame

Recorded: TypeAlias = Spins | Iterable[int | str]

# On a fair wheel, a pocket stays away for this many spins less than once in fifty times.
_SURELY_ABSENT = 150
_MOST_TRIALS, _MOST_REPEATED, _FEWEST_TRIALS = 10_000, 2_000, 100
# The fair wheels always have the same seed, so that a replay gives the same report each time.
_SEED = 0
# Up to this many spins, playing in plain Python takes less time than compiling does.
MOST_IN_PYTHON = 200_000
# Up to so many, the referee sees every spin, and so catches more of a system's mistakes.
_MOST_REFEREED = 5_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Replay(ReplayFigures, Reported):
    """What a system did on recorded spins. `str()` says it in words, and docs/systems.md describes each field.

    >>> played = replay("martingale", [2, 4, 1], house="european")
    >>> played.final, [str(spin.stake) for spin in played.trace()]
    (Decimal('101.00'), ['1.00', '2.00', '4.00'])
    """

    _run: Replayed = field(repr=False)
    _recorded: Spins = field(repr=False)
    _seed: int = field(repr=False)

    @cached_property
    def next(self) -> Mapping[str, Decimal] | None:
        """The stakes that the system would place on one more spin, by position.

        It is empty if the system would watch that spin, and None if the session has ended. Finding it means playing the
        last session again in plain Python.
        """
        last = self.sessions[-1]
        if last.ending != "spins" and not self._run.repeat:
            return None
        plan, first = self._run.plan, self.spins - last.spins
        system = Follower(plan, repeat=self._run.repeat, seed=self._seed, sessions_before=len(self.sessions) - 1)
        for outcome in with_luck(plan.outcomes, islice(self._recorded, first, self.spins), self._seed, 0, first):
            if isinstance(outcome, Lucky):
                system.saw(outcome.pocket, lucky={outcome.pocket: outcome.odds})
            else:
                system.saw(outcome, lucky={})
        if system.ending:
            return None
        return slip.stakes if (slip := system.slip) else {}

    def trace(self) -> Trace:
        """Every spin that was used, through all the sessions."""
        check_length(self.spins)
        plan, pockets, used, traces = self._run.plan, iter(self._recorded), 0, {}
        player, outcomes = Player(plan), with_luck(plan.outcomes, pockets, self._seed, 0)
        for nth, session in enumerate(self.sessions, 1):
            title = f"{self.system}, session {nth}" if self._run.repeat else self.system
            luck = Luck(outcomes, dice(self._seed, nth - 1))
            traces[title] = trace_session(player, luck, plan.spins_within(len(self._recorded) - used), used)
            used += session.spins
        return Trace(traces)

    def to_frame(self) -> "DataFrame":
        """The trace for pandas, with a row for each spin."""
        return self.trace().to_frame()

    def _outline(self) -> Outline:
        return outline_of([self._run])


@overload
def replay(
    system: Named, recorded: Recorded, /, *, repeat: bool = False, seed: int = 0, **options: Unpack[Options]
) -> Replay: ...
@overload
def replay(
    system: list[Named] | tuple[Named, ...],
    recorded: Recorded,
    /,
    *,
    repeat: bool = False,
    seed: int = 0,
    **options: Unpack[Options],
) -> Comparison[Replay]: ...
def replay(
    system: Named | Sequence[Named],
    recorded: Recorded,
    /,
    *,
    repeat: bool = False,
    seed: int = 0,
    **options: Unpack[Options],
) -> Replay | Comparison[Replay]:
    """Play a system over spins, from `read_spins` or as a list of pockets. A list of systems is compared.

    The options are those of `croupier replay`. With `repeat`, each ending starts a fresh session. `seed` fixes
    what `table.random` gives, and any lucky numbers, which recorded spins lack.
    """
    plans, series = make_plans(as_list(system), **options), in_order(as_spins(recorded))
    if not len(series):
        raise Refusal("no_spins.to-replay")
    warnings = (*series.warnings, *order_warnings(series), *_other_wheel(series, plans[0]))
    seed = whole(seed, "--seed", 0, LARGEST_SEED)
    if plans[0].house.lucky:
        warnings = (*warnings, Remark("replay.lucky-drawn", seed=str(seed)))
    runs = []
    for plan in plans:
        with naming(plan.system, among=len(plans)):
            doubts = plan.system.doubts(plan.bankroll, cannot_start=False)
            runs.append(_replayed(plan, series, repeat, seed, (*warnings, *doubts)))
    results = [Replay(**vars(each.figures), _run=each, _recorded=series, _seed=seed) for each in runs]
    return Comparison(results, partial(outline_of, runs)) if isinstance(system, list | tuple) else results[0]


def _other_wheel(series: Spins, plan: Plan) -> list[Remark]:
    """Refuse spins with a pocket that the house lacks, and warn of spins that lack one of its zeros."""
    house, seen = plan.house, [pocket for pocket, count in counts_of(series).items() if count]
    if strange := [pocket for pocket in seen if pocket not in house.wheel.pockets]:
        fitting = (name for name in built_in_names() if load_house(name).wheel.name == series.wheel)
        raise Refusal(
            "other_wheel.house",
            pocket=strange[0],
            house=house.name,
            wheel=house.wheel.name,
            other=next(fitting, "FILE"),
        )
    absent = [zero for zero in house.wheel.zeros if zero not in counts_of(series)]
    if absent and len(series) >= _SURELY_ABSENT:
        return [Remark("replay.zeros-absent", zeros=absent, house=house.name)]
    return []


def _replayed(plan: Plan, recorded: Spins, repeat: bool, seed: int, warnings: tuple[str, ...]) -> Replayed:
    sessions, final, staked, due, left = [], plan.bankroll, 0, 0, len(recorded)
    for played in played_on(plan, recorded, seed):
        sessions.append(session_of(played))
        final, staked, left = final + played.final - plan.bankroll, staked + played.staked, left - played.spins
        due += played.due
        if not repeat:
            break
        if not played.spins:
            raise Refusal("ruined_at_once", bankroll=decimal(plan.bankroll))
    edge = plan.edge(due, staked)
    try:
        engine = engine_for(plan, plan.spins_within(len(recorded)), _SEED, _MOST_TRIALS)
        if engine.warning:
            warnings = (*warnings, engine.warning)
        fair = fair_finals(engine, len(recorded), repeat=repeat)
    except Refusal as refusal:
        # Other spins can take a system where these did not. That is no reason to withhold what these gave.
        fair, warnings = None, (*warnings, Remark("replay.not-compared", system=plan.system.name, why=refusal.remark))
    figures = ReplayFigures(
        system=plan.system.name,
        final=decimal(final),
        spins=len(recorded) - left,
        staked=decimal(staked),
        spins_bet=sum(session.spins_bet for session in sessions),
        house_edge=edge,
        expected_cost=float(staked * edge) / 100,
        sessions=tuple(sessions),
        fair_wheel=None if fair is None else _place_among(fair, final),
        read=description_of(recorded),
        warnings=warnings,
        passed_over=recorded.passed_over,
    )
    bankrolls = partial(_bankrolls, plan, recorded, seed, sessions)
    return Replayed(plan, figures, len(recorded), repeat, fair, bankrolls, cache(partial(_audited, recorded)))


def _audited(recorded: Spins) -> list[Remark]:
    return [sentence for paragraph in accusations(evidence_of(recorded)) for sentence in paragraph]


def played_on(plan: Plan, recorded: Spins, seed: int) -> Iterator[Played]:
    """Play one session after another, until the spins are used up."""
    player = Player(plan, quick=len(recorded) > _MOST_REFEREED)
    pockets, places = plan.house.wheel.pockets, places_of(recorded)
    assert places is not None
    if (own := wheel_named(recorded.wheel).pockets) != pockets:
        places = np.array([pockets.index(each) if each in pockets else 0 for each in own], np.uint8)[places]
    left, done, slow = np.require(places, requirements=["C", "W"]), 0, 10 if plan.system.chooses else 1
    engine = replaying_engine(plan, left, seed) if len(left) * slow > MOST_IN_PYTHON else None
    while len(left):
        limit, before = plan.spins_within(len(left)), len(recorded) - len(left)
        batch = engine.replay(left, seed, done, min(done + 1, 1 << 14), limit, before) if engine else []
        outcomes = with_luck(plan.outcomes, map(pockets.__getitem__, left.data), seed, 0, before)
        for played in batch or [player.play(Luck(outcomes, dice(seed, done)), limit)]:
            yield played
            left, done = left[played.spins :], done + 1


def _bankrolls(plan: Plan, recorded: Spins, seed: int, sessions: Sequence[Session]) -> Floats:
    player, path = Player(plan, quick=True), array("d", [plan.bankroll])
    outcomes = with_luck(plan.outcomes, iter(recorded), seed, 0)
    for nth, session in enumerate(sessions):
        carried = path.pop() - plan.bankroll
        path.extend(carried + bankroll for bankroll in player.bankrolls(Luck(outcomes, dice(seed, nth)), session.spins))
    return np.frombuffer(path, np.float64) / 100


def _place_among(finals: Array, final: Cents) -> FairWheel:
    trials, as_good, as_bad = len(finals), int((finals >= final).sum()), int((finals <= final).sum())
    return FairWheel(trials, as_good / trials, as_bad / trials, wilson(as_good, trials))


def fair_finals(engine: Engine, spins: int, *, repeat: bool) -> Array:
    """How the plan ends on each of many fair series of so many spins, ascending."""
    limit = engine.plan.spins_within(spins)
    affordable = engine.spins_a_second // (spins if repeat else limit)
    # A compiled system gets about a second, and one in plain Python up to ten.
    if not engine.compiled and affordable * 10 < _FEWEST_TRIALS:
        raise Refusal("too_slow.in-python")
    trials = min(max(affordable, _FEWEST_TRIALS), _MOST_REPEATED if repeat else _MOST_TRIALS)
    if repeat:
        return np.sort([_repeated(engine, trial << 32, spins) for trial in range(trials)])
    return np.sort(engine.play(_SEED, 0, trials, limit).final)


def _repeated(engine: Engine, first: int, spins: int) -> Cents:
    """The bankroll plus the net of session after session, until the spins are used up."""
    opening = final = engine.plan.bankroll
    left, played = spins, 0
    while left:
        # As many sessions as should fill the spins left, to judge by those so far.
        filling = played * left // (spins - left) if played else 1
        count = max(min(filling, 8 * played + 1, 1 << 16), 1)
        batch = engine.play(_SEED, first + played, count, engine.plan.spins_within(left))
        # The first session that overruns is played again in the next batch, limited to the spins that are left.
        kept = int(np.searchsorted(np.cumsum(batch.spins), left, side="right"))
        final += int(batch.final[:kept].sum()) - kept * opening
        left, played = left - int(batch.spins[:kept].sum()), played + kept
    return final
