"""The sentences that say why a system which is being followed bets, watches or has ended."""

from croupier.lab.play.best.strategy import Best
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import Ending, Turn
from croupier.lab.systems.waits import waiting
from croupier.remark import Remark
from croupier.rules.money import Cents, decimal


def why_betting(plan: Plan, turn: Turn, last_net: Cents | None) -> Remark:
    """`last_net` is the net of the latest bet that was decided, if any has been."""
    if turn.hit_maximum:
        return Remark("follow.why.restarted") if plan.restarts else Remark("follow.why.maximum")
    if isinstance(plan.system, Best):
        return Remark("follow.why.best")
    if last_net is None:
        return Remark("follow.why.first")
    if last_net > 0:
        return Remark("follow.why.won", amount=decimal(last_net))
    return Remark("follow.why.lost", amount=decimal(-last_net)) if last_net else Remark("follow.why.even")


def why_watching(plan: Plan, turn: Turn) -> Remark:
    standing = turn.standing
    if standing.held:
        return Remark("follow.why.prison", amount=decimal(sum(stake for _, stake in standing.held)))
    if turn.waiting:
        return waiting(plan.wait, plan.wait.name.split(" or "), standing.run)
    return plan.system.why_idle(standing.state)


def why_ended(plan: Plan, ending: Ending, turn: Turn, bankroll: Cents) -> Remark:
    match ending:
        case Ending.GOAL:
            return Remark("follow.ended.goal")
        case Ending.RUIN:
            return Remark("follow.ended.ruin", stake=decimal(turn.need), bankroll=decimal(bankroll))
        case Ending.STOPPED:
            return Remark("follow.ended.stop-loss") if bankroll <= plan.floor else Remark("follow.ended.stopped")
        case _:
            return Remark("follow.ended.spins")
