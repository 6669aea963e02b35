"""`croupier serve`: the table."""

import os
import secrets
from typing import Annotated

import typer

from croupier.cli.options import DatabaseOption
from croupier.rules.house_file import load_house
from croupier.rules.refusal import Refusal
from croupier.text import quoted


def serve(
    house: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME_OR_FILE", help="The house to offer first, or your own file. May be repeated."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="PORT", help="0 takes any free port.")] = 8000,
    db: DatabaseOption = None,
    lan: Annotated[bool, typer.Option("--lan", help="Listen on the home network too, and print a QR code.")] = False,
    address: Annotated[
        str | None,
        typer.Option(
            "--address",
            metavar="ADDRESS",
            help="The address or name for QR codes, if the guess is wrong. Implies --lan.",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address at which a tunnel or proxy offers this server, for invitations."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name to answer to. May be repeated.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Run the table, and open it in the browser.

    If CROUPIER_ROOM_KEY is set, only those who know its value can open rooms or use the lab. With --public-url, a key
    is made if there is none.

    \b
    Example:
      croupier serve --lan --house monte-carlo
    """
    import threading
    import webbrowser

    from croupier.server.addresses import host_name, lan_addresses
    from croupier.server.network import Network
    from croupier.server.run import listen, run, web_server
    from croupier.server.setup import Setup, houses_offered
    from croupier.store.database import Database

    houses = houses_offered(*map(load_house, house or ()))
    given = [host_name(address)] if address else []
    network = Network(is_open=lan or bool(given))
    public = None if public_url is None else _origin(public_url)
    own_key = os.environ.get("CROUPIER_ROOM_KEY")
    made_key = secrets.token_hex(10) if public and not own_key else None

    def addresses() -> list[str]:
        return list(dict.fromkeys(given + lan_addresses())) if network.is_open else []

    with listen(port, lan=network.is_open) as listener, Database(db, serving=True) as database:
        port = listener.getsockname()[1]
        names = frozenset(host_name(name) for name in [*given, *(allow_host or ())])
        setup = Setup(
            houses,
            names,
            addresses,
            public_url=public,
            expects_proxy=bool(public or allow_host),
            network=network,
            room_key=own_key or made_key,
        )
        server = web_server(database, setup)
        here = f"http://127.0.0.1:{port}/"
        print(f"Croupier is at {here}\nRooms are kept in {database.name}")
        if public:
            print(f"Invitations lead to {public}/")
        if made_key:
            print(f"The key for opening a room or using the lab is {made_key}")
        if network.is_open:
            _print_lan([f"http://{each}:{port}" for each in addresses()])
        print("Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        run(server, listener)


def _origin(typed: str) -> str:
    """A URL as browsers write it in `Origin`: "HTTPS://Club.example.org:443/" is "https://club.example.org"."""
    from pydantic import HttpUrl, ValidationError

    try:
        url = HttpUrl(typed if "://" in typed else f"https://{typed.strip()}")
    except ValidationError:
        raise Refusal("bad_public_url", url=quoted(typed)) from None
    if url.path != "/" or url.query or url.fragment or url.username or url.password:
        raise Refusal("bad_public_url.not-root", url=quoted(typed))
    return str(url).removesuffix("/")


def _print_lan(origins: list[str]) -> None:
    import io

    import segno
    from rich.console import Console

    if not origins:
        print("This machine is on no network, so phones cannot reach it yet.")
        return
    print(f"On a phone, scan this or open {origins[0]}/")
    code = io.StringIO()
    segno.make_qr(f"{origins[0]}/").terminal(code, compact=True, border=2)
    # Its light modules are drawn in the text's colour, so on a light terminal it would be a negative.
    Console(highlight=False).print(code.getvalue(), style="#ffffff on #000000", end="")
    if origins[1:]:
        print("If that does not answer, try", " or ".join(origins[1:]))
        print("The host's desk, or --address, puts another in the QR codes.")
