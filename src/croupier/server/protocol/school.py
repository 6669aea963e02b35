"""What the school's page is sent. `scripts/types` generates the page's types from `ANSWERS`."""

from typing_extensions import TypedDict

from croupier.school.papers import Card, Drill
from croupier.school.primers import Primer, Subject
from croupier.school.question import Question, Step
from croupier.server.protocol.houses import HouseView


class Syllabus(TypedDict):
    """A house, the drills that apply to it, and the primer of each drill and of the practice table."""

    house: HouseView
    drills: list[Drill]
    primers: dict[Subject, Primer]


class DrillRound(TypedDict):
    """The questions of one round of a drill."""

    cards: list[Card]


class Paper(DrillRound):
    """A table test, with the time that is allowed for it."""

    seconds: int


class Shift(TypedDict):
    """The questions of a shift at the practice table, round by round."""

    rounds: list[list[Question]]


class Reckoned(TypedDict):
    """How a payment at a real table is worked out."""

    steps: tuple[Step, ...]


ANSWERS = Syllabus | DrillRound | Paper | Shift | Reckoned
