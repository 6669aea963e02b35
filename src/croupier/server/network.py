"""How other devices reach this server: over the home network, or through a proxy at a public address."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from croupier.server.addresses import is_loopback

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


@dataclass(slots=True)
class Network:
    """What a running server knows about its network. None of it is stored, so each start begins afresh."""

    # Whether the server listens on the home network, and not only on loopback.
    is_open: bool = False
    # Starts listening on the home network. The web server supplies it.
    open: Callable[[], Awaitable[None]] | None = None
    # The server's addresses at which another device has loaded the page.
    reached_at: set[str] = field(default_factory=set)


def address_of(request: HTTPConnection) -> str:
    """The sender's address, by which requests are throttled."""
    return request.client.host if request.client else ""


def is_forwarded(request: HTTPConnection) -> bool:
    return any(name.startswith(_PROXY_HEADERS) for name in request.headers)


def is_from_this_computer(request: HTTPConnection) -> bool:
    """Whether a request came straight to this server's port over loopback, with no sign of a proxy."""
    if request.client is None or is_forwarded(request):
        return False
    _, port = request.scope["server"]
    host = request.headers.get("host", "").lower()
    name = host.removesuffix(f":{port}")
    # Browsers leave port 80 out of `Host`.
    return is_loopback(request.client.host) and is_loopback(name) and (name != host or port == 80)


def is_from_another_device(request: HTTPConnection) -> bool:
    """A browser on this computer that opens the network address does not count, since no firewall stops it."""
    address, _ = request.scope["server"]
    return request.client is not None and request.client.host != address
