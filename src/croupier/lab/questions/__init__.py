"""The questions of the lab's page, put to the same code as the commands use. The answers are in JSON's types.

The server has checked a question's shape, in `server/api/lab_questions.py`. `web/lab/answers.d.ts` has the answers'.
"""

from collections.abc import Mapping
from typing import Any

from croupier.lab.questions.asked import Asked, Json, Tell
from croupier.lab.questions.drawn import built_in, drawing, steps_file
from croupier.lab.questions.recorded import audited, replayed
from croupier.lab.questions.simulated import figures, sessions
from croupier.rules.house import HouseRules

__all__ = ["answer_to", "built_in"]

_ANSWERS = {
    "simulate": figures,
    "watch": sessions,
    "replay": replayed,
    "audit": audited,
    "draw": drawing,
    "steps-file": steps_file,
}


def answer_to(question: Mapping[str, Any], house: HouseRules | None, upload: bytes, tell: Tell) -> Json:
    """`tell` is told what share of a sample is done."""
    return _ANSWERS[question["kind"]](Asked(question, house, upload, tell))
