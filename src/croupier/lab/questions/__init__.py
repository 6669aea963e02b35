"""The questions of the lab's page, answered by the same code as the commands use.

`server/api/lab_questions.py` has already checked a question's shape, and `answers.py` has the shapes of the answers.
"""

from collections.abc import Callable, Mapping
from typing import Any

from croupier.lab.questions.answers import Answer
from croupier.lab.questions.asked import Asked, Tell
from croupier.lab.questions.drawn import built_in, drawing, steps_file
from croupier.lab.questions.placed import Placed, placed
from croupier.lab.questions.recorded import audited, replayed
from croupier.lab.questions.simulated import figures, sessions
from croupier.lab.questions.varied import settings
from croupier.rules.house import HouseRules

__all__ = ["answer_to", "built_in"]

_ANSWERS: Mapping[str, Callable[[Asked], Answer | Placed]] = {
    "simulate": figures,
    "vary": settings,
    "watch": sessions,
    "replay": replayed,
    "standing": placed,
    "audit": audited,
    "draw": drawing,
    "steps-file": steps_file,
}


def answer_to(question: Mapping[str, Any], house: HouseRules | None, upload: bytes, tell: Tell) -> Answer | Placed:
    """Answer a question, in JSON's types. `tell` is called with the share of a sample that is done."""
    return _ANSWERS[question["kind"]](Asked(question, house, upload, tell))
