"""The whole distribution of outcomes, with no sampling. A `limit` of None means until goal or ruin."""

from croupier.lab.exact.chain import explore
from croupier.lab.exact.solving import exact_course, solve
from croupier.lab.figures import Course, Figures
from croupier.lab.play.referee import Referee


def figures_of(referee: Referee, limit: int | None) -> Figures:
    return solve(explore(referee, limit), limit)


def course_of(referee: Referee, limit: int | None) -> Course:
    return exact_course(explore(referee, limit), limit)
