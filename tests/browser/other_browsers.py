"""Debian's Firefox and WebKit, with as much of Marionette and of WebDriver as one journey takes."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.databases import free_port
from tests.serving import wait_until

_QUIET = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
    "intl.accept_languages": "en",
}


class Browser:
    """`ask` takes Marionette's name for a command, WebDriver's path for it, and its body."""

    def __init__(self, ask):
        self._ask = ask

    def open(self, url):
        self._ask("Navigate", "url", {"url": url})

    def count(self, selector):
        return self._run("return document.querySelectorAll(arguments[0]).length", selector)

    def text(self, selector):
        return self._run("return document.querySelector(arguments[0])?.textContent", selector)

    def click(self, selector):
        """With the pointer, once it is there, and too late to be half of a double tap."""
        script = "const box = document.querySelector(arguments[0])?.getBoundingClientRect();"
        script += "return box?.width ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null"
        wait_until(lambda: self._run(script, selector), 60)
        time.sleep(0.5)
        x, y = self._run(script, selector)
        moves = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self._ask("PerformActions", "actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": moves}]})

    def _run(self, script, *arguments):
        return self._ask("ExecuteScript", "execute/sync", {"script": script, "args": arguments})


@contextmanager
def _running(command, folder, **variables):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed. .ci/run installs it.")
    plain = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, env=plain | {"HOME": str(folder), **variables}, start_new_session=True, **quiet
    ) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _connection(port):
    def connect():
        with suppress(ConnectionError):
            return socket.create_connection(("127.0.0.1", port), 60)

    return wait_until(connect, 60)


@contextmanager
def firefox(folder):
    port = free_port()
    (profile := folder / "profile").mkdir()
    settings = (_QUIET | {"marionette.port": port}).items()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings)
    )
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
    with _running(command, folder), _connection(port) as line, line.makefile("rb") as replies:

        def receive():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

        def ask(name, _path, body):
            message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            *_, error, answer = receive()
            assert not error, error
            return answer.get("value")

        receive()
        ask("NewSession", "", {})
        yield Browser(ask)


@contextmanager
def webkit(folder):
    port = free_port()
    if not shutil.which("WebKitWebDriver"):
        pytest.skip("WebKitWebDriver is not installed. .ci/run installs it.")
    command = ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24", "WebKitWebDriver", f"--port={port}"]
    with (
        _running(command, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1", LANG="en_GB.UTF-8"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http,
    ):
        _connection(port).close()

        def post(path, body):
            response = http.post(path, json=body)
            assert response.is_success, response.text
            return response.json()["value"]

        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda _name, path, body: post(f"/session/{session}/{path}", body))
