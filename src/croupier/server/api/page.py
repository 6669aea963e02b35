"""The page's files, and what only the page asks for. Nothing under /web is part of the API."""

import mimetypes
import re
from pathlib import Path
from typing import Annotated

import segno
from fastapi import APIRouter, Body, FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from croupier.server.addresses import is_loopback
from croupier.server.api.auth import Authorised

_WEB = Path(__file__).parents[2] / "web"

_SEATS = "/web/seats"
_SEAT = re.compile(r"([a-z2-7]{12})\.(guest|host|dealer|cashier|television)")
# The longest that a browser keeps a cookie.
_SEAT_SECONDS = 400 * 24 * 60 * 60

_router = APIRouter(include_in_schema=False)


def add_page(app: FastAPI) -> None:
    # The Windows registry often has these wrong, and a browser then refuses the page's modules.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.include_router(_router)
    app.mount("/web", StaticFiles(directory=_WEB))


@_router.api_route("/", methods=["GET", "HEAD"])
async def _page() -> FileResponse:
    return FileResponse(_WEB / "index.html")


@_router.post(_SEATS + "/{room}")
async def _keep_seat(caller: Authorised, request: Request, response: Response) -> None:
    """Safari clears what a page has stored after a week away, but not a cookie that the server set.

    The cookie opens nothing by itself: it is sent only here, to be handed back to the page.
    """
    name, secure = f"{caller.stored.room.id}.{caller.link.role}", request.url.scheme == "https"
    response.set_cookie(name, caller.token, _SEAT_SECONDS, path=_SEATS, secure=secure, httponly=True, samesite="strict")


@_router.get(_SEATS)
async def _kept_seats(request: Request) -> list[tuple[str, str, str]]:
    """Room, role and token."""
    return [(seat[1], seat[2], token) for name, token in request.cookies.items() if (seat := _SEAT.fullmatch(name))]


@_router.post(_SEATS)
async def _forget_seats(forget: Annotated[list[str], Body(embed=True, max_length=5)], response: Response) -> None:
    for name in filter(_SEAT.fullmatch, forget):
        response.delete_cookie(name, path=_SEATS)


@_router.post("/web/rooms/{room}/qr")
def _qr_code(
    caller: Authorised,
    fragment: Annotated[str, Body(embed=True, max_length=300, pattern="^[A-Za-z0-9=&_-]*$")],
    request: Request,
) -> dict[str, object]:
    """A link to the page, at an address that other devices can reach unless `local`. In `rows`, 1 is a dark module.

    The host is also given the `addresses` to pick from.
    """
    addresses, picked = caller.dispatcher.setup.addresses(), caller.stored.room.settings.address
    code = link_code(request, addresses, fragment, picked)
    return code | {"addresses": addresses if caller.link.role == "host" else []}


def link_code(request: Request, addresses: list[str], fragment: str, picked: str | None = None) -> dict[str, object]:
    base = request.base_url
    if picked in addresses:
        base = base.replace(hostname=picked)
    elif addresses and is_loopback(base.hostname or ""):
        base = base.replace(hostname=addresses[0])
    url = f"{base}#{fragment}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "local": is_loopback(base.hostname or ""), "rows": rows}
