"""What the double-click launchers run once Croupier is installed: `croupier serve`, for somebody with no terminal.

Such a person cannot pass `--port`, so the first free port is taken. A second double-click opens the running server,
which it knows by a lock that the first one holds, with the address in a file beside it.
"""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from croupier.cli import app
from croupier.rules.refusal import Refusal
from croupier.server.run import listen
from croupier.store.sqlite import default_path

# A browser keeps its rooms by port, so the same ports are always tried, in the same order.
PORTS = range(8000, 8020)


def launch(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    address = folder / "launcher.address"
    try:
        with FileLock(folder / "launcher.lock", timeout=0):
            port = _free_port()
            address.write_text(f"http://127.0.0.1:{port}/", "utf-8")
            print("Keep this window open while you play. Closing it stops Croupier, and your rooms are kept.")
            sys.argv[1:] = ["serve", "--port", str(port)]
            app.main()
    except Timeout:
        print(f"Croupier is already running, at {address.read_text('utf-8')}")
        webbrowser.open(address.read_text("utf-8"))


def _free_port() -> int:
    for port in PORTS:
        with suppress(Refusal), listen(port):
            return port
    # `serve` says what is wrong with it.
    return PORTS[0]


if __name__ == "__main__":
    launch(default_path().parent)
