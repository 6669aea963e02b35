"""A trace as a table that can be checked by hand."""

from collections.abc import Mapping, Sequence
from typing import overload

from croupier.lab.play.trace import TracedSession, TracedSpin
from croupier.lab.reports.words import money
from croupier.rules.wheel import colour
from croupier.terminal import table_text
from croupier.text import counted, inert

_ENDED = {
    "goal": "The goal is reached",
    "ruin": "The next stake cannot be paid: ruin",
    "spins": "The spins are used up",
}


class Trace(Sequence[TracedSpin]):
    """The play, spin by spin. It prints as `--trace` does."""

    def __init__(self, sessions: Mapping[str, TracedSession]) -> None:
        self._by_title = sessions
        self._spins = [spin for session in sessions.values() for spin in session.spins]

    @overload
    def __getitem__(self, index: int) -> TracedSpin: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[TracedSpin]: ...
    def __getitem__(self, index: int | slice) -> TracedSpin | Sequence[TracedSpin]:
        return self._spins[index]

    def __len__(self) -> int:
        return len(self._spins)

    def __repr__(self) -> str:
        return f"<trace of {counted(len(self), 'spin')}>"

    def __str__(self) -> str:
        return "\n\n".join(f"{inert(title)}:\n\n{_text(session)}" for title, session in self._by_title.items())


def _text(session: TracedSession) -> str:
    spins, totals = session.spins, session.totals
    cells = {
        ">Spin": [str(each.spin) for each in spins],
        ">Stake": [money(each.stake) if each.stake else "" for each in spins],
        "Pocket": [f"{each.pocket:>2} {colour(each.pocket)}" for each in spins],
        "Result": [each.result for each in spins],
        ">Returned": [money(each.returned) for each in spins],
        ">In prison": [money(each.imprisoned) if each.imprisoned else "" for each in spins],
        ">Bankroll": [money(each.bankroll) for each in spins],
        "The system then holds": [each.state for each in spins],
    }
    filled = {heading: column for heading, column in cells.items() if any(column)}
    table = [table_text(list(filled), zip(*filled.values(), strict=True))] if filled else []
    prison = " The stake in prison is surrendered for half." if spins and spins[-1].imprisoned else ""
    ending = f"{_ENDED[totals.ending]} after {counted(totals.spins, 'spin')}.{prison} Final: {money(totals.final)}."
    return "\n".join([*table, ending])
