"""The page's files, and what only the page asks for. Nothing under /web is part of the API."""

import mimetypes
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import Annotated

from fastapi import APIRouter, FastAPI, Header
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from croupier.catalogue import texts
from croupier.server.pages import preferred_language

_WEB = Path(__file__).parents[2] / "web"

router = APIRouter(include_in_schema=False)


def mount_files(app: FastAPI) -> None:
    """Serve the page's files. This comes after the routes, since it takes every address under /web."""
    # The Windows registry often has these wrong, and a browser then refuses the page's modules.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.mount("/web", StaticFiles(directory=_WEB))


@router.api_route("/", methods=["GET", "HEAD"])
async def _page(accept_language: Annotated[str, Header()] = "") -> HTMLResponse:
    language = preferred_language(accept_language)
    return HTMLResponse(_page_in(language), headers={"Vary": "Accept-Language"})


@cache
def _page_in(language: str) -> str:
    """index.html, with the two sentences that must show where no script can run."""
    words = texts(language)
    return Template((_WEB / "index.html").read_text("utf-8")).substitute(
        language=language, too_old=escape(words["browser.too-old"]), no_script=escape(words["browser.no-script"])
    )
