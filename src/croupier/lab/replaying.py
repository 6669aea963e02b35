"""`replay`: a system over recorded spins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias, Unpack, overload

from croupier.lab.comparison import Comparison
from croupier.lab.play.plan import Options, Plan, make_plans
from croupier.lab.reports.outline import Outline, Reported
from croupier.lab.reports.replayed import outline_of
from croupier.lab.reports.traced import Trace
from croupier.lab.rerun import ReplayFigures, Rerun, rerun
from croupier.lab.spins import Spins, as_spins
from croupier.lab.systems.loading import Named, listed
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel

Recorded: TypeAlias = Spins | Iterable[int | str]

# A double-zero wheel goes this long without a 00 less than once in fifty.
_SURELY_SINGLE = 150


@dataclass(frozen=True, eq=False, kw_only=True)
class Replay(ReplayFigures, Reported):
    """What a system did on recorded spins. `str()` says it in words, and docs/systems.md describes each field."""

    _rerun: Rerun = field(repr=False)

    def trace(self) -> Trace:
        """Every spin that was used, through all the sessions."""
        traces = self._rerun.traces()
        if self._rerun.repeat:
            return Trace({f"{self.system}, session {nth}": each for nth, each in enumerate(traces, 1)})
        return Trace({self.system: traces[0]})

    def _outline(self) -> Outline:
        return outline_of([self._rerun])


@overload
def replay(system: Named, recorded: Recorded, /, *, repeat: bool = False, **options: Unpack[Options]) -> Replay: ...
@overload
def replay(
    system: list[Named] | tuple[Named, ...], recorded: Recorded, /, *, repeat: bool = False, **options: Unpack[Options]
) -> Comparison[Replay]: ...
def replay(
    system: Named | Sequence[Named], recorded: Recorded, /, *, repeat: bool = False, **options: Unpack[Options]
) -> Replay | Comparison[Replay]:
    """Play a system over spins, from `read_spins` or as a list of pockets. A list of systems is compared.

    The options are those of `croupier replay`. With `repeat`, each ending starts a fresh session.
    """
    plans, series = make_plans(listed(system), **options), as_spins(recorded)
    if not len(series):
        raise Refusal("no_spins", "A replay needs at least one spin.")
    warnings = (*series.warnings, *_other_wheel(series, plans[0]))
    reruns = [rerun(plan, series, repeat, warnings) for plan in plans]
    results = [Replay(**vars(each.figures), _rerun=each) for each in reruns]
    return Comparison(results, partial(outline_of, reruns)) if isinstance(system, list | tuple) else results[0]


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
