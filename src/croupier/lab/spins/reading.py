"""What the steps of reading a file share: its rows, the user's options, and what there is to tell the user."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeAlias

from croupier.lab.spins.series import Bytes
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel
from croupier.text import quoted

Cells: TypeAlias = Sequence[str]
MOST_LISTED = 12
_MOST_OFFERED = 40


@dataclass(frozen=True)
class Grid:
    """A file, or a part of one, as rows of cells. The rows can be gone through only once.

    `unit` is what a row is called in messages ("line", "row" or "item"), and `first` is the number of the first.
    `is_spaced` means that the cells were parted by spaces, so that an empty cell leaves no trace. A log's rows have
    only its labelled numbers, so `log` gives the lines themselves. If `is_table`, the rows are known not to be a list.
    """

    rows: Iterator[Cells]
    unit: str = "line"
    header: Cells = ()
    is_spaced: bool = False
    log: Callable[[], Iterator[str]] | None = None
    first: int = 1
    is_table: bool = False

    def place(self, number: int) -> Remark:
        """A row's place in words, such as "line 12"."""
        return Remark(f"spins.place.{self.unit}", number=number)

    def amount(self, count: int) -> Remark:
        """A number of rows in words, such as "3 lines"."""
        return Remark(f"spins.amount.{self.unit}", count=count)


@dataclass
class Reading:
    """One reading of a file: the options of `read_spins`, and what has been noted for the user so far.

    `account` says how the spins were found, and `passed_over` names what could have been spins and was not read.
    `says_newest_first` is the file's own word, and `assumes_order` is set when nothing at all gave the order.
    """

    column: str | None
    table: str | None
    wheel: Wheel | None
    newest_first: bool | None
    skip_invalid: bool
    account: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    passed_over: list[Remark] = field(default_factory=list)
    names_tables: bool = False
    says_newest_first: bool = False
    assumes_order: bool = False

    def trial(self) -> "Reading":
        """A reading with the same options and no notes, for a sheet or a part that may not be the one chosen."""
        return replace(self, account=[], warnings=[], passed_over=[])

    def adopt(self, trial: "Reading") -> None:
        self.account += [each for each in trial.account if each not in self.account]
        self.warnings += trial.warnings
        self.passed_over += trial.passed_over
        self.assumes_order |= trial.assumes_order

    @property
    def step(self) -> int:
        """1 if spins with no times are to be read forward, and -1 if backward."""
        is_newest_first = self.says_newest_first if self.newest_first is None else self.newest_first
        return -1 if is_newest_first else 1

    def oldest_first(self, spins: Bytes) -> Bytes:
        """Order spins that have no times: by the user's option, or else by what the file says, or else as they come."""
        if self.newest_first is None and self.says_newest_first:
            self.account.append(Remark("spins.by_its_word"))
        elif self.newest_first is None and len(spins) > 1:
            self.assumes_order = True
        return spins[:: self.step]

    def pass_over(self, remarks: Sequence[Remark]) -> None:
        """Name the columns, tables or sheets that were not read. Past the first few, they are only counted."""
        self.passed_over += remarks[:MOST_LISTED]
        if len(remarks) > MOST_LISTED:
            self.passed_over.append(Remark("spins.unread.more", count=len(remarks) - MOST_LISTED))

    def leave_out(self, remark: Remark) -> None:
        """Name rows that were not read, and warn of them too, since a spin may be lost among them."""
        self.warnings.append(remark)
        self.passed_over.append(remark)


class Way(NamedTuple):
    """One way to read a file: an option of `read_spins` with its value, and how many spins that gives, if known."""

    option: str
    value: str | bool
    spins: int | None = None


class Undecided(Refusal):
    """A refusal of a file that can be read once the user chooses one of its `ways`."""

    ways: Sequence[Way] = ()

    def offering(self, advice: Remark, *ways: Way) -> Self:
        """The page shows a button for each way. The terminal shows the advice, which names the option."""
        self.ways, self.args = ways[:_MOST_OFFERED], (f"{self.cause} {advice}",)
        return self


def cited(text: str) -> Remark:
    """Text from the user's file, in quotation marks."""
    return Remark("spins.cited", text=quoted(text))


def listed(choices: Iterable[object]) -> Remark:
    """The first few of a file's columns, sheets or tables. Plain text is put in quotation marks."""
    every = list(choices)
    shown = [cited(each) if type(each) is str else each for each in every[:MOST_LISTED]]
    if len(every) > MOST_LISTED:
        return Remark("spins.list.cut", items=shown, more=len(every) - MOST_LISTED)
    return Remark("spins.list", items=shown) if every else Remark("spins.list.empty")
