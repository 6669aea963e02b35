"""The refusals that only a server makes, and the HTTP status of every refusal."""

from collections.abc import Mapping, Sequence
from typing import Any

from croupier.game.refusals import Forbidden, Unknown
from croupier.record.reading import DEEPEST, too_deep
from croupier.rules.refusal import Refusal
from croupier.server.outgoing import Refused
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
    return {"code": refusal.code, "message": str(refusal), "details": refusal.details}


def unauthorised() -> Unauthorised:
    return Unauthorised("no_entry", "That takes a valid token for this room.")


def too_fast() -> TooFast:
    return TooFast("too_fast", "That is too many requests. Wait a moment, and send it again.")


def server_full(limit: int) -> TooFast:
    return TooFast("server_full", "The server has its limit of {limit} connections.", limit=limit)


def check_nesting(message: str | bytes) -> None:
    if too_deep(message if isinstance(message, str) else message.decode("latin-1")):
        raise Refusal("too_deep", "A message can be nested at most {limit} deep.", limit=DEEPEST)


def fault() -> ServerFault:
    return ServerFault("server_fault", "The server failed, and has logged why. Send the same request again.")


def invalid(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """The first of pydantic's complaints, without the input, which may hold a secret."""
    first = errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query")) or "message"
    return Refusal("invalid_request", "{field}: {problem}.", field=quoted(field), problem=quoted(first["msg"]))
