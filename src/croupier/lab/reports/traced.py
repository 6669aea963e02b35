"""A trace as a table that can be checked by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, overload

from croupier.lab.play.trace import Session, TracedSession, TracedSpin
from croupier.lab.reports import page
from croupier.lab.reports.outline import frame
from croupier.lab.reports.words import money
from croupier.remark import Remark
from croupier.rules.wheel import colour
from croupier.terminal import table_text
from croupier.text import counted, inert

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_SHOWN = 1_000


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

    @property
    def totals(self) -> Session:
        """How the last session in it ended."""
        return list(self._by_title.values())[-1].totals

    def to_frame(self) -> "DataFrame":
        """For pandas: a row for each spin, with money as floats."""
        columns = {each.name: [getattr(spin, each.name) for spin in self._spins] for each in fields(TracedSpin)}
        return frame(columns).astype(dict.fromkeys(("stake", "returned", "imprisoned", "bankroll"), float))

    def _repr_html_(self) -> str:
        if len(self) > _MOST_SHOWN:
            return page.paragraph(Remark("trace.too_long_to_show", spins=Remark("trace.spins", count=len(self))))
        parts = []
        for title, session in self._by_title.items():
            cells = _cells(session)
            table = page.table(list(cells), zip(*cells.values(), strict=True))
            parts += [page.heading(title), table, page.paragraph(_ending(session))]
        return page.fragment(Remark("trace.title"), parts)

    def __repr__(self) -> str:
        return f"<trace of {counted(len(self), 'spin')}>"

    def __str__(self) -> str:
        return "\n\n".join(f"{inert(title)}:\n\n{_text(session)}" for title, session in self._by_title.items())


def _text(session: TracedSession) -> str:
    cells = _cells(session)
    table = [table_text(list(cells), zip(*cells.values(), strict=True))] if cells else []
    return "\n".join([*table, _ending(session)])


def _cells(session: TracedSession) -> dict[str, list[str]]:
    spins = session.spins
    cells = {
        ">Spin": [str(each.spin) for each in spins],
        ">Stake": [money(each.stake) if each.stake else "" for each in spins],
        "Pocket": [f"{each.pocket:>2} {colour(each.pocket)}" for each in spins],
        "Result": [each.result for each in spins],
        ">Returned": [money(each.returned) for each in spins],
        ">In prison": [money(each.imprisoned) if each.imprisoned else "" for each in spins],
        ">Bankroll": [money(each.bankroll) for each in spins],
        "The system then holds": [each.state for each in spins],
        "Slip": [each.slip if session.chooses else "" for each in spins],
    }
    return {heading: column for heading, column in cells.items() if any(column)}


def _ending(session: TracedSession) -> str:
    spins, totals = session.spins, session.totals
    sentences = [Remark(f"trace.ended.{totals.ending}", spins=Remark("trace.spins", count=totals.spins))]
    if spins and spins[-1].imprisoned:
        sentences.append(Remark("trace.surrendered"))
    return " ".join([*sentences, Remark("trace.final", final=totals.final)])
