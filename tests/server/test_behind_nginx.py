"""The proxy's configuration in docs/hosting.md, run by a real nginx on loopback."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.databases import free_port
from tests.server.watching import until
from tests.serving import Server, wait_until

NAME = "roulette.example.org"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"


@contextmanager
def nginx(folder, port, upstream, *, hidden):
    site = re.search(r"```nginx.*?\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    site = site.replace("/etc/ssl/croupier", str(folder))
    if hidden:
        # Like some tunnels, it then names the server's own address in `Host`, and says nothing of the visitor.
        site = re.sub(r"proxy_set_header X-.*", "", site).replace("$http_host", f"127.0.0.1:{upstream}")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    (folder / "nginx.conf").write_text(whole)
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem "
        f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or (folder / "pid").exists())
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
@pytest.mark.parametrize(("option", "hidden"), [("allow-host", False), ("public-url", False), ("public-url", True)])
def test_a_guest_plays_over_https_and_is_given_https_links(tmp_path, option, hidden):
    def post(path, body, token="none"):
        headers = {"Host": host, "Origin": origin, "Authorization": f"Bearer {token}"}
        return http.post(path, json=body, headers=headers, extensions={"sni_hostname": NAME}).raise_for_status().json()

    port = free_port()
    host, origin = f"{NAME}:{port}", f"https://{NAME}:{port}"
    setup = {"public_url": origin} if option == "public-url" else {"allowed_hosts": frozenset({NAME})}
    with (
        Server(tmp_path / "rooms.db", **setup) as server,
        nginx(tmp_path, port, server.port, hidden=hidden) as trust,
        httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trust, trust_env=False, timeout=30) as http,
    ):
        room = f"/api/rooms/{post('/api/rooms', {})['room']}"
        token = post(f"{room}/guests", {"name": "Ann"})["token"]
        assert post(f"{room.replace('/api', '/web')}/qr", {"fragment": "a"}, token)["url"] == f"{origin}/#a"
        # The name is never looked up: the socket is already connected.
        line = socket.create_connection(("127.0.0.1", port))
        with connect(f"wss://{host}{room}/live", sock=line, ssl=trust, origin=origin, proxy=None) as live:
            live.send(json.dumps({"token": token, "version": 1}))
            live.send(json.dumps({"id": "1", "type": "bet", "table": "t1", "round": 1, "slip": "10 on red"}))
            assert until(live, "answer")["slip"] == "10 on red"
