"""`p_goal_best`: what the best play would achieve on another system's terms."""

from contextlib import suppress

from croupier.lab.play.best.solving import MOST_WORK
from croupier.lab.play.best.strategy import Best
from croupier.lab.play.plan import Plan, best_play
from croupier.rules.refusal import Refusal

ALWAYS_UP_TO = 500
# For a larger goal it is worked out only if that takes about a third of a second.
_SPARE_WORK = 3 * 10**8


def best_chances(plans: list[Plan]) -> list[float | None]:
    """The highest possible chance of each plan's goal, or `None`. Plans on the same terms are solved once."""
    solved: dict[object, float | None] = {}
    chances = []
    for plan in plans:
        terms = (plan.chip, plan.bankroll, plan.goal, plan.floor, plan.spins, tuple(plan.unit.house.limits.values()))
        if isinstance(plan.system, Best) and plan.system.play:
            solved[terms] = plan.system.play.chance
        elif terms not in solved:
            solved[terms] = _best_chance(plan)
        chances.append(solved[terms])
    return chances


def _best_chance(plan: Plan) -> float | None:
    if plan.goal:
        with suppress(Refusal):
            return best_play(plan, MOST_WORK if plan.goal <= ALWAYS_UP_TO * plan.chip else _SPARE_WORK).chance
    return None
