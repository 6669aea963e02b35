"""The refusals that only a server makes, and the HTTP status of every refusal."""

from collections.abc import Mapping, Sequence
from typing import Any

from croupier.game.refusals import Forbidden, Unknown
from croupier.game.room import Room
from croupier.record.reading import DEEPEST, too_deep
from croupier.remark import json_value
from croupier.rules.refusal import Refusal
from croupier.server.protocol.incoming import FRAME_TYPES
from croupier.server.protocol.outgoing import Refused
from croupier.store.failures import StoreFailure
from croupier.text import quoted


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


_STATUS: Mapping[type[Refusal], int] = {
    Unauthorised: 401,
    Forbidden: 403,
    Unknown: 404,
    TooSlow: 408,
    Conflict: 409,
    TooLarge: 413,
    TooFast: 429,
    ServerFault: 500,
    StoreFailure: 503,
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)


def refused(refusal: Refusal) -> Refused:
    details = {name: json_value(value, remarks=str) for name, value in refusal.details.items()}
    answer: Refused = {"code": refusal.code, "message": str(refusal), "details": details}
    said = refusal.cause.as_json()
    if said["code"] != f"refusal.{refusal.code}" or not said["details"].items() <= details.items():
        answer["said"] = said
    return answer


def unauthorised() -> Unauthorised:
    return Unauthorised("bad_token")


def link_ended(room: Room, link: str) -> Unauthorised:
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


def invalid(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """The first of pydantic's complaints, without the input, which may hold a secret."""
    first = errors[0]
    path = [str(part) for part in first["loc"] if part not in ("body", "query", "[key]")]
    if first["type"].startswith("union_tag"):
        path = ["type"]
    elif len(path) > 1 and path[0] in FRAME_TYPES:
        del path[0]  # pydantic puts a command's type before its field.
    field = "message" if first["type"] == "json_invalid" else ".".join(path) or "message"
    return Refusal("invalid_request", field=quoted(field), problem=quoted(first["msg"]))
