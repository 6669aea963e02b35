"""A trace as a table that can be checked by hand."""

from croupier.lab.play.trace import Trace
from croupier.lab.reports.outline import columns
from croupier.lab.reports.words import money
from croupier.rules.wheel import colour
from croupier.text import counted

_ENDED = {
    "goal": "The goal is reached",
    "ruin": "The next stake cannot be paid: ruin",
    "spins": "The spins are used up",
}


def trace_text(trace: Trace) -> str:
    cells = {
        ">Spin": [str(line.spin) for line in trace.lines],
        ">Stake": [money(line.stake) if line.stake else "" for line in trace.lines],
        "Pocket": [f"{line.pocket:>2} {colour(line.pocket)}" for line in trace.lines],
        "Result": [line.result for line in trace.lines],
        ">Returned": [money(line.returned) for line in trace.lines],
        ">In prison": [money(line.imprisoned) if line.imprisoned else "" for line in trace.lines],
        ">Bankroll": [money(line.bankroll) for line in trace.lines],
        "The system then holds": [line.state for line in trace.lines],
    }
    filled = {heading: column for heading, column in cells.items() if any(column)}
    table = columns(list(filled), zip(*filled.values(), strict=True)) if filled else []
    session = trace.session
    prison = " The stake in prison is surrendered for half." * bool(trace.lines and trace.lines[-1].imprisoned)
    ending = f"{_ENDED[session.ending]} after {counted(session.spins, 'spin')}.{prison} Final: {money(session.final)}."
    return "\n".join([*table, ending])
