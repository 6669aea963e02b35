"""What the lab's workers run. Only they import the lab, so the table starts without it."""

import json
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from croupier.rules.house import HouseRules
from croupier.rules.house_file import OWN_HOUSE
from croupier.rules.refusal import Refusal
from croupier.server.protocol.refusals import refused
from croupier.server.workers import report_progress

if TYPE_CHECKING:
    from croupier.lab.questions.answers import BuiltIn


def prepare() -> None:
    """Load the lab in advance. If a library is missing, the first question's refusal names it."""
    with suppress(ImportError):
        import_module("croupier.lab.questions")


def prepare_to_follow() -> None:
    with suppress(ImportError):
        import_module("croupier.lab.followed")


def not_installed() -> Refusal:
    """The command that adds the lab names the server's folders, so it is not for every visitor."""
    return Refusal("missing_extra.on-server")


def catalogue() -> "BuiltIn":
    from croupier.lab.extra import lab_extra

    with lab_extra():
        from croupier.lab.questions import built_in

        return built_in()


def answer(question: dict[str, Any], house: HouseRules | None, upload: bytes) -> str:
    """The `answer`, or why it was `refused`. It is written as JSON here, to spare the server."""
    if _is_common(question, house):
        return _remembered(json.dumps(question), house)
    return _worked_out(question, house, upload)


def _is_common(question: dict[str, Any], house: HouseRules | None) -> bool:
    """A class asks the same few questions of the built-in systems. Nothing that users drew or sent is kept."""
    if question["kind"] != "simulate" or question["report"] or not house or house.name == OWN_HOUSE:
        return False
    return all(isinstance(each, str) for each in question["systems"])


@lru_cache(maxsize=64)
def _remembered(question: str, house: HouseRules | None) -> str:
    return _worked_out(json.loads(question), house, b"")


def _worked_out(question: dict[str, Any], house: HouseRules | None, upload: bytes) -> str:
    from croupier.lab.extra import MissingExtra, lab_extra

    try:
        with lab_extra():
            from croupier.lab.questions import answer_to

            return json.dumps({"answer": answer_to(question, house, upload, report_progress)}, allow_nan=False)
    except MissingExtra:
        return json.dumps({"refused": refused(not_installed())})
    except Refusal as refusal:
        return json.dumps({"refused": {**refused(refusal), "ways": getattr(refusal, "ways", [])}})


def next_bet(question: dict[str, Any], house: HouseRules) -> str:
    """The next bet of a system that is being followed, as JSON."""
    from croupier.lab.extra import MissingExtra, lab_extra

    try:
        with lab_extra():
            from croupier.lab import followed

            return json.dumps(followed.next_bet(question, house))
    except MissingExtra:
        raise not_installed() from None


def standing(question: dict[str, Any], house: HouseRules) -> str:
    return _worked_out(question | {"kind": "standing"}, house, b"")


def audit_table(place: str | None, room: str, seq: int, table: str, *, report: bool, language: str) -> str:
    """A table's record grows with every round and can be audited after each, so its audit is an ongoing one."""
    from croupier.record.writing import write_record
    from croupier.store.database import Database  # SQLAlchemy is slow to load, and no other question needs it.

    with Database(place) as database:
        record = "".join(write_record(database.entries(room, seq))).encode()
    file = {"name": f"croupier-{room}.jsonl", "table": table}
    question = {"kind": "audit", "file": file, "ongoing": True, "report": report, "language": language}
    return answer(question, None, record)
