"""`replay`: a system over recorded spins."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Unpack, overload

from croupier.lab.comparison import Comparison
from croupier.lab.luck import Luck, luck_of
from croupier.lab.play.plan import Options, Plan, make_plans
from croupier.lab.play.session import Played, Player, Watcher
from croupier.lab.play.trace import Session, Trace, check_length, session_of, trace
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.replayed import outline_of
from croupier.lab.spins.series import Spins
from croupier.lab.systems.loading import Named, listed
from croupier.rules.money import decimal, short
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel

# A double-zero wheel goes this long without a 00 less than once in fifty.
_SURELY_SINGLE = 150


@dataclass(frozen=True, eq=False, kw_only=True)
class Replay:
    """What a system did on recorded spins. `str()` says it in words, and docs/systems.md describes each field."""

    system: str
    final: Decimal
    spins: int
    staked: Decimal
    spins_bet: int
    sessions: tuple[Session, ...] = field(repr=False)
    fair_wheel: Luck | None = field(repr=False)
    read: str = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)
    _plan: Plan = field(repr=False)
    _spins: Spins = field(repr=False)
    _repeat: bool = field(repr=False)

    def __str__(self) -> str:
        return outline_of([self]).text()

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the result, with charts, as one HTML file."""
        outline_of([self]).write(path)

    def traces(self) -> tuple[Trace, ...]:
        """Each session, spin by spin."""
        check_length(self.spins)
        player, pockets, used, traces = Player(self._plan), iter(self._spins), 0, []
        for session in self.sessions:
            traces.append(trace(player, pockets, _limit(self._plan, len(self._spins) - used), used))
            used += session.spins
        return tuple(traces)

    def _watch(self, watch: Watcher) -> Iterator[Played]:
        return _sessions(self._plan, self._spins, self._repeat, watch)

    @staticmethod
    def _outline_of(results: Sequence["Replay"]) -> Outline:
        return outline_of(results)


@overload
def replay(
    system: Named, spins: Spins | Iterable[int | str], /, *, repeat: bool = False, **options: Unpack[Options]
) -> Replay: ...
@overload
def replay(
    system: list[Named] | tuple[Named, ...],
    spins: Spins | Iterable[int | str],
    /,
    *,
    repeat: bool = False,
    **options: Unpack[Options],
) -> Comparison[Replay]: ...
def replay(
    system: Named | Sequence[Named],
    recorded: Spins | Iterable[int | str],
    /,
    *,
    repeat: bool = False,
    **options: Unpack[Options],
) -> Replay | Comparison[Replay]:
    """Play a system over spins, from `read_spins` or as a list of pockets. A list of systems is compared.

    The options are those of `croupier replay`. With `repeat`, each ending starts a fresh session.
    """
    plans, series = make_plans(listed(system), **options), Spins.of(recorded)
    if not len(series):
        raise Refusal("no_spins", "A replay needs at least one spin.")
    warnings = (*series.warnings, *_other_wheel(series, plans[0]))
    results = [_replayed(plan, series, repeat, warnings) for plan in plans]
    return Comparison(results) if isinstance(system, list | tuple) else results[0]


def _replayed(plan: Plan, series: Spins, repeat: bool, warnings: tuple[str, ...]) -> Replay:
    sessions, final, staked = [], plan.bankroll, 0
    for played in _sessions(plan, series, repeat):
        sessions.append(session_of(played))
        final, staked = final + played.final - plan.bankroll, staked + played.staked
    try:
        luck = luck_of(plan, final, len(series), repeat=repeat)
    except Refusal as refusal:
        # Other spins can take a system where these did not. That is no reason to withhold what these gave.
        luck, warnings = None, (*warnings, f"{plan.system.name} could not be compared with a fair wheel. {refusal}")
    return Replay(
        system=plan.system.name,
        final=decimal(final),
        spins=sum(session.spins for session in sessions),
        staked=decimal(staked),
        spins_bet=sum(session.spins_bet for session in sessions),
        sessions=tuple(sessions),
        fair_wheel=luck,
        read=str(series),
        warnings=warnings,
        _plan=plan,
        _spins=series,
        _repeat=repeat,
    )


def _sessions(plan: Plan, series: Spins, repeat: bool, watch: Watcher | None = None) -> Iterator[Played]:
    player, pockets, left = Player(plan), iter(series), len(series)
    while left:
        played = player.play(pockets, _limit(plan, left), watch)
        if repeat and not played.spins:
            wording = "The bankroll, {bankroll}, cannot cover the first stake, so --repeat would never use a spin."
            raise Refusal("ruined_at_once", wording, bankroll=short(plan.bankroll))
        yield played
        left = left - played.spins if repeat else 0


def _limit(plan: Plan, left: int) -> int:
    return min(plan.spins or left, left)


def _other_wheel(series: Spins, plan: Plan) -> list[str]:
    if series.wheel is plan.house.wheel:
        return []
    if series.wheel is Wheel.SINGLE_ZERO:
        warning = f"These spins have no 00, and the wheel of {plan.house.name} has one, so they flatter any system."
        return [warning] if len(series) >= _SURELY_SINGLE else []
    if "00" in iter(series):
        wording = "These spins have a 00, and {house} has a single zero. Use a house such as --house american."
        raise Refusal("other_wheel", wording, house=plan.house.name)
    return []
