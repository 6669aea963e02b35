"""What every request passes through: the checks on `Host`, `Origin` and size, and the headers that protect the page."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from croupier.game.refusals import Forbidden
from croupier.rules.refusal import Refusal
from croupier.server.addresses import is_ours
from croupier.server.bodies import read_body
from croupier.server.network import is_forwarded, is_from_another_device
from croupier.server.pages import preferred_language, unknown_host_page
from croupier.server.protocol.refusals import TooLarge, check_nesting, refused
from croupier.server.protocol.statuses import status_of
from croupier.server.setup import Setup
from croupier.text import quoted

_HOST = re.compile(r"(?P<name>[a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::[0-9]{1,5})?")
# These routes take larger bodies, and read them once they know that they want them.
_UPLOADS = "/web/lab/answers"
_GUEST_LIST = re.compile("/api/rooms/[^/]+/guest-list")
_PRIVATE = ("/api/", "/web/kept/", "/web/seats", _UPLOADS)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def refusal_response(refusal: Refusal) -> JSONResponse:
    status = status_of(refusal)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}
    return JSONResponse(refused(refusal), status, headers.get(status))


def _response_to(headers: Headers, refusal: Refusal) -> Response:
    if refusal.code == "unknown_host" and "text/html" in headers.get("accept", ""):
        return unknown_host_page(refusal.details["host"], preferred_language(headers.get("accept-language", "")))
    return refusal_response(refusal)


class Guard:
    """The ASGI middleware that makes those checks. It also notes when another device first loads the page."""

    def __init__(self, app: ASGIApp, setup: Setup) -> None:
        self._app, self._setup = app, setup

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Content-Security-Policy", _POLICY)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                headers["Cache-Control"] = "no-store" if scope["path"].startswith(_PRIVATE) else "no-cache"
            await send(message)

        try:
            if scope["type"] != "lifespan":
                name = self._checked_name(Headers(scope=scope))
                if scope["path"] == "/":
                    self._note_arrival(HTTPConnection(scope), name)
            if scope["type"] == "http" and scope["path"] != _UPLOADS and not _GUEST_LIST.fullmatch(scope["path"]):
                receive = await self._whole_body(scope, receive)
        except Refusal as refusal:
            if scope["type"] == "http":
                await _response_to(Headers(scope=scope), refusal)(scope, receive, send_protected)
            else:
                await send({"type": "websocket.close"})
            return
        await self._app(scope, receive, send_protected if scope["type"] == "http" else send)

    def _checked_name(self, headers: Headers) -> str:
        """The host name by which a request came. It must be one of ours, and so must the page that sent the request."""
        setup = self._setup
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        found = _HOST.fullmatch(host)
        name = found["name"].removesuffix(".") if found else ""
        if name != setup.public_host and not is_ours(name, setup.allowed_hosts):
            raise Forbidden("unknown_host", host=quoted(host))
        # Some proxies put the server's own address in `Host`, and then only the public URL matches the origin.
        ours = (f"http://{host.removesuffix(':80')}", f"https://{host.removesuffix(':443')}", setup.public_url)
        if origin is not None and origin.lower() not in ours:
            raise Forbidden("foreign_origin")
        return name

    def _note_arrival(self, request: HTTPConnection, name: str) -> None:
        setup, reached_at = self._setup, self._setup.network.reached_at
        if setup.public_host and (name == setup.public_host or is_forwarded(request)):
            reached_at.add(setup.public_host)
        elif name not in reached_at and is_from_another_device(request) and name in setup.addresses():
            reached_at.add(name)

    async def _whole_body(self, scope: Scope, receive: Receive) -> Receive:
        """Read the body before any route does, stopping as soon as it is over the limit."""
        limit = self._setup.limits.message_bytes
        body = await read_body(Request(scope, receive), limit, TooLarge("too_large", limit=limit))
        check_nesting(body)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay
