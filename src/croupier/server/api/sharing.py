"""Getting phones in: links that other devices can open, their QR codes, and "Let phones join"."""

import sys
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request
from pydantic import StringConstraints
from starlette.datastructures import URL

from croupier.game.refusals import Forbidden
from croupier.server.addresses import is_loopback
from croupier.server.api.auth import Authorised, TheDispatcher, TheHost
from croupier.server.network import is_from_this_computer
from croupier.server.setup import Setup

router = APIRouter(include_in_schema=False)
_Fragment = Annotated[str, StringConstraints(max_length=300, pattern="^[A-Za-z0-9=&_-]*$")]
# A longer fragment would make a QR code too dense to scan.
LONGEST_SCANNED = 500
# A link to the lab holds a whole question, so it is longer and freer than a link to a room.
AnyFragment = Annotated[str, Body(embed=True, max_length=LONGEST_SCANNED, pattern="^[!-~]*$")]
# Trying all eight masks is three quarters of the work of making a QR code. A card's code is mostly random characters,
# which no mask arranges better than another.
_CARD_MASK = 2
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


@router.post("/web/rooms/{room}/qr")
def _qr_code(
    caller: Authorised, fragment: Annotated[_Fragment, Body(embed=True)], request: Request
) -> dict[str, object]:
    """A link into a room. The host is also given the `addresses` to pick from."""
    setup = caller.dispatcher.setup
    code = link_code(request, setup, fragment, caller.stored.room.settings.address)
    return code | {"addresses": setup.offered_addresses() if caller.link.role == "host" else []}


@router.post("/web/rooms/{room}/qr-codes")
def _qr_codes(
    caller: TheHost, fragments: Annotated[list[_Fragment], Body(embed=True, max_length=50)], request: Request
) -> list[dict[str, object]]:
    """Several links' codes at once, for printing cards."""
    picked = caller.stored.room.settings.address
    return [link_code(request, caller.dispatcher.setup, fragment, picked, _CARD_MASK) for fragment in fragments]


@router.get("/web/network")
def _view_network(request: Request, dispatcher: TheDispatcher) -> dict[str, object]:
    """What the desk needs for its check that phones can get in. Only this computer is told the addresses."""
    setup = dispatcher.setup
    addresses = setup.offered_addresses()
    state: dict[str, object] = {"arrived": not setup.network.reached_at.isdisjoint(addresses), "system": _SYSTEM}
    if _is_operator(request, setup):
        state |= {"open": setup.network.is_open, "addresses": addresses}
    return state


@router.post("/web/network")
async def _let_phones_join(request: Request, dispatcher: TheDispatcher, fragment: AnyFragment) -> dict[str, object]:
    """Listen on the home network until the server stops, and return a link at the address that it then has."""
    setup = dispatcher.setup
    if not _is_operator(request, setup) or setup.network.open is None:
        raise Forbidden("this_computer_only")
    await setup.network.open()
    return link_code(request, setup, fragment)


def _is_operator(request: Request, setup: Setup) -> bool:
    """A proxy can hide every sign of itself, so a server that expects one trusts no request to be from its own desk."""
    return not setup.expects_proxy and is_from_this_computer(request)


def link_code(
    request: Request, setup: Setup, fragment: str, picked: str | None = None, mask: int | None = None
) -> dict[str, object]:
    """A link to the page, and its QR code, in whose `rows` 1 is a dark module.

    `local` means that no other device can open the link, and `public` that any can. `can_open` means that this browser
    may change that with "Let phones join".
    """
    base, addresses = request.base_url, setup.addresses()
    is_public = bool(setup.public_url) and picked not in addresses
    if is_public:
        base = URL(f"{setup.public_url}/")
    elif setup.public_url:
        base = base.replace(scheme="http", hostname=picked, port=request.scope["server"][1])
    elif picked in addresses:
        base = base.replace(hostname=picked)
    elif addresses and is_loopback(base.hostname or ""):
        base = base.replace(hostname=addresses[0])
    url = f"{base}#{fragment}"
    return {
        "url": url,
        "local": is_loopback(base.hostname or ""),
        "public": is_public,
        "can_open": _is_operator(request, setup),
        "rows": ["".join(map(str, row)) for row in segno.make_qr(url, error="m", mask=mask).matrix],
    }
