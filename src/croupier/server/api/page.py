"""The page's files, and what only the page asks for. Nothing under /web is part of the API."""

import mimetypes
import re
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import Annotated

import segno
from fastapi import APIRouter, Body, FastAPI, Header, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from pydantic import StringConstraints

from croupier.catalogue import ENGLISH, languages, texts
from croupier.server.addresses import is_loopback
from croupier.server.api import kept_rooms
from croupier.server.api.auth import Authorised, TheHost

_WEB = Path(__file__).parents[2] / "web"

_router = APIRouter(include_in_schema=False)
_Fragment = Annotated[str, StringConstraints(max_length=300, pattern="^[A-Za-z0-9=&_-]*$")]


def add_page(app: FastAPI) -> None:
    # The Windows registry often has these wrong, and a browser then refuses the page's modules.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.include_router(_router)
    app.include_router(kept_rooms.router)
    app.mount("/web", StaticFiles(directory=_WEB))


@_router.api_route("/", methods=["GET", "HEAD"])
async def _page(accept_language: Annotated[str, Header()] = "") -> HTMLResponse:
    # Browsers list their languages in order of preference.
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())
    language = next((each for each in wanted if each in languages()), ENGLISH)
    return HTMLResponse(_page_in(language), headers={"Vary": "Accept-Language"})


@cache
def _page_in(language: str) -> str:
    """index.html, with the two sentences that must show where no script can run."""
    words = texts(language)
    return Template((_WEB / "index.html").read_text("utf-8")).substitute(
        language=language, too_old=escape(words["browser.too-old"]), no_script=escape(words["browser.no-script"])
    )


@_router.post("/web/rooms/{room}/qr")
def _qr_code(
    caller: Authorised,
    fragment: Annotated[_Fragment, Body(embed=True)],
    request: Request,
) -> dict[str, object]:
    """A link to the page, at an address that other devices can reach unless `local`. In `rows`, 1 is a dark module.

    The host is also given the `addresses` to pick from.
    """
    addresses, picked = caller.dispatcher.setup.addresses(), caller.stored.room.settings.address
    code = link_code(request, addresses, fragment, picked)
    return code | {"addresses": addresses if caller.link.role == "host" else []}


@_router.post("/web/rooms/{room}/qr-codes")
def _qr_codes(
    caller: TheHost, fragments: Annotated[list[_Fragment], Body(embed=True, max_length=50)], request: Request
) -> list[dict[str, object]]:
    """Several links' codes at once, for printing cards."""
    addresses, picked = caller.dispatcher.setup.addresses(), caller.stored.room.settings.address
    return [link_code(request, addresses, fragment, picked) for fragment in fragments]


def link_code(request: Request, addresses: list[str], fragment: str, picked: str | None = None) -> dict[str, object]:
    base = request.base_url
    if picked in addresses:
        base = base.replace(hostname=picked)
    elif addresses and is_loopback(base.hostname or ""):
        base = base.replace(hostname=addresses[0])
    url = f"{base}#{fragment}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "local": is_loopback(base.hostname or ""), "rows": rows}
