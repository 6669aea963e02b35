"""The questions that the lab's page may ask. Nothing in them is ever taken for a path, or for code."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from croupier.catalogue import ENGLISH
from croupier.server.protocol.refusals import TooLarge, check_nesting
from croupier.server.protocol.validation import invalid

MOST_COMPARED = 4

Short = Annotated[str, Field(max_length=200)]
Slip = Annotated[str, Field(max_length=8000)]
# A built-in system's name, or the keys of a steps file.
Chosen = Short | dict[str, Any]
Systems = Annotated[list[Chosen], Field(min_length=1, max_length=MOST_COMPARED)]


class LabLimits(TypedDict):
    """The limits on a question that the page can keep to by itself."""

    most_compared: int
    upload_bytes: int


class _Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class AskedTerms(_Shape):
    """Options of `croupier simulate` and `replay`, which check them."""

    on: Slip | None = None
    unit: Short | None = None
    bankroll: Short | None = None
    spins: int | None = None
    goal: Short | None = None
    stop_loss: Short | None = None
    max_bet: Short | None = None
    at_max: Short | None = None
    when_short: Short | None = None
    on_zero: Short | None = None


class AskedFile(_Shape):
    """The name of the file that comes with the question, and the options of `read_spins`."""

    name: Short
    column: Short | None = None
    sheet: Short | None = None
    table: Short | None = None
    wheel: Short | None = None
    newest_first: bool | None = None
    skip_invalid: bool | None = None


class _Reportable(_Shape):
    """With `report`, the answer is a whole page in that `language`."""

    report: bool = False
    language: Short = ENGLISH


class _AtAHouse(_Shape):
    """`house` is the name of a house that the server offers, or the keys of a house file."""

    house: Short | dict[str, Any]


class _Playing(_AtAHouse):
    systems: Systems
    terms: AskedTerms = AskedTerms()
    seed: int = 1


class _Simulating(_Playing):
    """`bias` is the text of `--bias`."""

    bias: Slip | None = None


class _Measuring(_Simulating, _Reportable):
    exact: bool = False
    sessions: int | None = None


class AskFigures(_Measuring):
    kind: Literal["simulate"]
    charts: bool = True


class AskSettings(_Measuring):
    """`vary` has the values to try for each name that `--vary` takes."""

    kind: Literal["vary"]
    vary: Annotated[dict[Short, list[Short]], Field(min_length=1)]


class AskSessions(_Simulating):
    kind: Literal["watch"]


class AskReplay(_Playing, _Reportable):
    kind: Literal["replay"]
    file: AskedFile
    repeat: bool = False


class AskAudit(_Reportable):
    """With `tapped`, the file holds only pockets, separated by spaces, and the reader is not used."""

    kind: Literal["audit"]
    file: AskedFile
    tapped: bool = False
    ongoing: bool = False


class AskDrawing(_AtAHouse):
    """A steps file as chips: from its `keys`, from a `slip` in money, or else from the file that comes with it.

    With `fit_to`, which is the worth of a unit, the bets are multiplied until they meet the table's minimums.
    """

    kind: Literal["draw"]
    name: Short = ""
    keys: dict[str, Any] | None = None
    slip: Slip | None = None
    fit_to: Short | None = None


class AskStepsFile(_Shape):
    kind: Literal["steps-file"]
    keys: dict[str, Any]
    comments: list[str] = []


class Followed(_Shape):
    """A system that is being followed, and its spins so far, as in "2 0 17=499". That 17 was lucky, at 499 to 1."""

    system: Chosen
    terms: AskedTerms = AskedTerms()
    spins: Annotated[str, Field(pattern=r"^([0-9]{1,3}(=[0-9]{1,6})?( |$))*$")] = ""


class FollowedAtAHouse(Followed, _AtAHouse):
    pass


Question = AskFigures | AskSettings | AskSessions | AskReplay | AskAudit | AskDrawing | AskStepsFile
_QUESTION: TypeAdapter[Question] = TypeAdapter(Annotated[Question, Field(discriminator="kind")])


def read_question(line: bytes, limit: int) -> dict[str, Any]:
    """Check a question's shape. Keys whose value is null are left out."""
    if len(line) > limit:
        raise TooLarge("too_large", limit=limit)
    check_nesting(line)
    try:
        return _QUESTION.validate_json(line).model_dump(exclude_none=True)
    except ValidationError as error:
        raise invalid(error.errors()) from None
