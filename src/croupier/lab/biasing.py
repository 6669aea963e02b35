"""The biased wheel of a simulation: where `--bias-from` gets its chances, and what the report says about it."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from croupier.lab.play.plan import Plan
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

# The path of a file of spins, or anything that `audit` takes.
BiasSource: TypeAlias = str | os.PathLike[str] | Iterable[Any] | Mapping[Any, int]

_MOST_NAMED = 4


def estimated_bias(source: BiasSource, house: HouseRules) -> dict[Pocket, float]:
    """The chances that recorded spins suggest for the house's wheel. They are equal unless the spins show a bias."""
    # Only this option needs the reader and the statistics, which are slow to load.
    from croupier.lab.auditing.shrinking import shrunk_chances
    from croupier.lab.spins.given import as_spins
    from croupier.lab.spins.reader import read_spins

    spins = read_spins(source) if isinstance(source, str | os.PathLike) else as_spins(source)
    if spins.wheel != house.wheel.name:
        raise Refusal("other_wheel.bias", recorded=spins.wheel, house=house.name, wheel=house.wheel.name)
    return shrunk_chances(spins)


def chances_played(plan: Plan) -> dict[Pocket, float] | None:
    """Each pocket's chance, or None if the wheel is fair."""
    chances = {pocket: float(chance) for pocket, chance in plan.outcomes.pockets.items()}
    return chances if max(chances.values()) - min(chances.values()) > 1e-12 else None


def wheel_played(plan: Plan, *, estimated: bool) -> Remark:
    """A sentence about the wheel, which names the pockets that are farthest from fair."""
    if not (chances := chances_played(plan)):
        return Remark("simulation.wheel.no_bias_found") if estimated else Remark("simulation.wheel.fair")
    fair = 1 / len(chances)
    farthest = sorted(chances, key=lambda pocket: -abs(chances[pocket] - fair))
    # Pockets that only share what the others leave are not worth naming.
    rest = chances[farthest[len(farthest) // 2]]
    named = [pocket for pocket in farthest if chances[pocket] != rest][:_MOST_NAMED]
    pockets = [Remark("simulation.wheel.pocket", pocket=pocket, chance=chances[pocket]) for pocket in named]
    if estimated:
        return Remark("simulation.wheel.estimated", pockets=pockets, fair=fair)
    return Remark("simulation.wheel.biased", pockets=pockets, fair=fair)
