"""Reading a request's body, up to a limit."""

from starlette.requests import ClientDisconnect, Request

from croupier.rules.refusal import Refusal
from croupier.server.protocol.refusals import bad_request


async def read_body(request: Request, limit: int, too_large: Refusal) -> bytes:
    """The body, which is refused as soon as it is known to be over the limit. It is never written to disk."""
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and int(declared[:20]) > limit:
        raise too_large
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise bad_request("The request was cut short") from None
    return bytes(body)
