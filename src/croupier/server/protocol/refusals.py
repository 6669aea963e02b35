"""The refusals that only a server makes. Every worker process loads this module, so it imports nothing slow."""

from typing import TYPE_CHECKING

from croupier.game.refusals import Unknown
from croupier.record.reading import DEEPEST, too_deep
from croupier.remark import json_value
from croupier.rules.refusal import Refusal

if TYPE_CHECKING:
    from croupier.game.room import Room
    from croupier.server.protocol.outgoing import Refused


class Unauthorised(Refusal):
    pass


class Conflict(Refusal):
    pass


class TooLarge(Refusal):
    pass


class TooSlow(Refusal):
    pass


class TooFast(Refusal):
    pass


class ServerFault(Refusal):
    """A bug of ours, which has been logged."""


def refused(refusal: Refusal) -> "Refused":
    details = {name: json_value(value, remarks=str) for name, value in refusal.details.items()}
    answer: Refused = {"code": refusal.code, "message": str(refusal), "details": details}
    said = refusal.cause.as_json()
    if said["code"] != f"refusal.{refusal.code}" or not said["details"].items() <= details.items():
        answer["said"] = said
    return answer


def unauthorised() -> Unauthorised:
    return Unauthorised("bad_token")


def link_ended(room: "Room", link: str) -> Unauthorised:
    """Its holder may be told why: they were `removed`, were `moved` to a new phone, or had it `revoked`."""
    guest = room.ended_links.get(link)
    reason = "revoked" if guest is None else "removed" if room.guests[guest].removed else "moved"
    refusal = unauthorised()
    refusal.details["reason"] = reason
    return refusal


def unknown_route() -> Unknown:
    return Unknown("unknown_route")


def bad_request(problem: str) -> Refusal:
    return Refusal("bad_request", problem=problem)


def too_fast() -> TooFast:
    return TooFast("too_fast")


def server_full(limit: int) -> TooFast:
    return TooFast("server_full", limit=limit)


def check_nesting(message: str | bytes) -> None:
    if too_deep(message if isinstance(message, str) else message.decode("latin-1")):
        raise Refusal("too_deep", limit=DEEPEST)


def fault() -> ServerFault:
    return ServerFault("server_fault")
