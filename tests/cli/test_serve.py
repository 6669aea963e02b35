"""`croupier serve`. Even with --lan, these tests listen and connect on loopback only."""

import io
import re
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from types import SimpleNamespace

import httpx
import ifaddr
import psutil
import pytest
import segno

from croupier.server.addresses import lan_addresses
from croupier.server.run import listen
from croupier.store.database import Database
from tests.examples import slow
from tests.serving import on_loopback_only, wait_until


@pytest.fixture
def serve(croupier, tmp_path, monkeypatch):
    """Runs the command in this process, and stops the server once `visit(http)` has had its turn."""
    seen = SimpleNamespace(hosts=on_loopback_only(monkeypatch), opened=[])

    def command(*arguments, visit=lambda _http: None):
        def run(server, listener):
            seen.port = listener.getsockname()[1]
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            try:
                with httpx.Client(base_url=f"http://127.0.0.1:{seen.port}", trust_env=False, timeout=30) as http:
                    assert http.get("/healthz").status_code == 200
                    visit(http)
            finally:
                server.should_exit = True
                thread.join()

        monkeypatch.setattr("croupier.server.run.run", run)
        return croupier("serve", "--port", 0, "--db", tmp_path / "rooms.db", *arguments)

    monkeypatch.setattr(webbrowser, "open", seen.opened.append)
    command.seen = seen
    return command


def adapters(monkeypatch, **addresses):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_it_listens_on_loopback_prints_its_address_and_opens_the_browser(serve, tmp_path):
    done = serve()
    address = f"http://127.0.0.1:{serve.seen.port}/"
    assert done.out.splitlines()[:2] == [f"Croupier is at {address}", f"Rooms are kept in {tmp_path / 'rooms.db'}"]
    assert wait_until(lambda: serve.seen.opened) == [address]
    serve("--no-browser")
    assert (serve.seen.hosts, serve.seen.opened) == (["127.0.0.1"] * 2, [address])


def test_lan_prints_a_qr_code_of_the_home_networks_address(serve, monkeypatch):
    def visit(http):
        opened = http.post("/api/rooms", json={}).json()
        headers = {"Authorization": f"Bearer {opened['token']}"}
        links.append(
            http.post(f"/web/rooms/{opened['room']}/qr", json={"fragment": "a"}, headers=headers).json()["url"]
        )

    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    links, code = [], io.StringIO()
    done = serve("--lan", visit=visit)
    address = f"http://192.168.1.20:{serve.seen.port}/"
    segno.make_qr(address).terminal(code, compact=True, border=2)
    assert f"scan this or open {address}\n{code.getvalue()}" in done.out
    assert f"try http://172.17.0.1:{serve.seen.port}" in done.out
    assert (serve.seen.hosts, links) == (["0.0.0.0"], [f"{address}#a"])


def test_tunnels_bridges_and_unplugged_adapters_give_way_to_the_wifi(monkeypatch):
    tunnel = {"WireGuard Tunnel": "192.168.77.2"}
    adapters(monkeypatch, lxcbr0="10.0.3.1", eth0="192.168.0.9", wlan0="10.1.2.3", **tunnel)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": [SimpleNamespace(address="192.168.0.9")]})
    assert lan_addresses() == ["10.1.2.3", "192.168.77.2", "10.0.3.1"]


def test_the_host_picks_the_address_by_an_option_or_on_the_desk(serve, monkeypatch):
    def visit(http):
        opened = http.post("/api/rooms", json={}).json()
        http.headers["Authorization"] = f"Bearer {opened['token']}"
        for address in (None, "10.1.2.3", "elsewhere.test"):
            command = {"id": str(address), "type": "set_room", "address": address}
            http.post(f"/api/rooms/{opened['room']}/commands", json=command).raise_for_status()
            codes.append(http.post(f"/web/rooms/{opened['room']}/qr", json={"fragment": "a"}).json())

    adapters(monkeypatch, eth0="192.168.1.20", wlan0="10.1.2.3")
    codes = []
    assert "open http://club.test:" in serve("--address", "club.test", visit=visit).out
    assert [httpx.URL(code["url"]).host for code in codes] == ["club.test", "10.1.2.3", "club.test"]
    assert codes[0]["addresses"] == ["club.test", "192.168.1.20", "10.1.2.3"]


def test_the_terminals_code_brings_its_own_colours(serve, monkeypatch):
    adapters(monkeypatch, wlan0="192.168.1.20")
    for name, value in {"FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    rows = [row for row in serve("--lan").out.splitlines() if "█" in row]
    assert rows
    assert all(row.startswith("\x1b[38;2;255;255;255;48;2;0;0;0m") for row in rows)


def test_a_port_that_is_taken_on_loopback_is_in_use_even_where_the_system_would_share_it(serve, monkeypatch):
    with listen(0) as taken:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it bound the port"))
        assert "is in use" in serve("--lan", "--port", taken.getsockname()[1]).err


def test_lan_with_no_network_says_so(serve, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    assert "This machine is on no network" in serve("--lan").out


def test_a_busy_port(serve, tmp_path):
    with listen(0) as taken:
        done = serve("--port", port := taken.getsockname()[1])
    assert (done.status, done.out, done.err) == (2, "", f"Port {port} is in use. Give --port another.\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("path", ["a file/rooms.db", ".", "x" * 300])
def test_a_database_that_cannot_be_written(serve, tmp_path, path):
    (tmp_path / "a file").touch()
    done = serve("--db", tmp_path / path)
    assert (done.status, done.out) == (2, "")
    assert re.fullmatch(rf"The database {re.escape(str(tmp_path / path))} cannot be written: [\w ]+\.\n", done.err)


def test_a_database_that_is_read_only(serve, postgres_url):
    serve("--db", postgres_url)
    done = serve("--db", f"{postgres_url}?options=-cdefault_transaction_read_only%3Don")
    assert done.status == 2
    assert "The database cannot be written. Check its permissions." in done.err


def test_a_database_that_another_server_has(serve, tmp_path):
    with Database(str(tmp_path / "rooms.db"), serving=True):
        done = serve()
    assert (done.status, done.err[:23]) == (2, "Another server is using")


def test_a_room_key_restricts_opening_but_not_joining(serve, monkeypatch):
    def visit(http):
        assert http.get("/api/houses").json()["key_needed"]
        assert [http.post("/api/rooms", json=body).status_code for body in ({}, {"key": "guess"})] == [403, 403]
        room = http.post("/api/rooms", json={"key": "sésame"}).json()["room"]
        assert http.post(f"/api/rooms/{room}/guests", json={"name": "Ann"}).status_code == 200

    monkeypatch.setenv("CROUPIER_ROOM_KEY", "sésame")
    assert "sésame" not in serve(visit=visit).out


def test_phones_are_let_in_for_one_run_only(serve, monkeypatch):
    def visit(http):
        states.append(http.get("/web/network").json()["addresses"])
        http.post("/web/network", json={"fragment": ""}).raise_for_status()
        states.append(http.get("/web/network").json()["addresses"])

    adapters(monkeypatch, wlan0="192.168.1.20")
    states = []
    serve(visit=visit)
    serve(visit=visit)
    assert states == [[], ["192.168.1.20"]] * 2


@pytest.mark.parametrize("option", ["--allow-host", "--public-url"])
def test_a_server_that_expects_a_proxy_lets_nobody_open_the_network(serve, option):
    def visit(http):
        assert http.post("/web/network", json={"fragment": ""}).json()["code"] == "this_computer_only"

    assert serve(option, "club.test", visit=visit).status == 0


def test_a_public_url_goes_into_invitations_and_keeps_strangers_out(serve, monkeypatch):
    def visit(http):
        http.headers.update({"Host": "club.test", "Origin": "https://club.test"})
        assert http.post("/api/rooms", json={}).json()["code"] == "wrong_key"
        assert http.get("/web/lab/catalogue").json()["code"] == "wrong_key"
        opened = http.post("/api/rooms", json={"key": "made"}).json()
        http.headers["Authorization"] = f"Bearer {opened['token']}"
        for address in (None, "192.168.1.20", "club.test"):
            command = {"id": str(address), "type": "set_room", "address": address}
            http.post(f"/api/rooms/{opened['room']}/commands", json=command).raise_for_status()
            links.append(http.post(f"/web/rooms/{opened['room']}/qr", json={"fragment": "a"}).json()["url"])
        assert not http.get("/web/network").json()["arrived"]
        http.get("/")
        assert http.get("/web/network").json()["arrived"]

    adapters(monkeypatch, wlan0="192.168.1.20")
    monkeypatch.setenv("CROUPIER_ROOM_KEY", "")
    monkeypatch.setattr("croupier.cli.serve.secrets", SimpleNamespace(token_hex=lambda _bytes: "made"))
    links = []
    assert "using the lab is made\n" in serve("--public-url", "HTTPS://Club.test:443/", "--lan", visit=visit).out
    assert links == ["https://club.test/#a", f"http://192.168.1.20:{serve.seen.port}/#a", "https://club.test/#a"]


def test_a_public_url_keeps_the_operators_own_key_secret(serve, monkeypatch):
    def visit(http):
        assert http.post("/api/rooms", json={"key": "sesame"}).status_code == 200

    monkeypatch.setenv("CROUPIER_ROOM_KEY", "sesame")
    printed = serve("--public-url", "café.test:8443", visit=visit).out
    assert "Invitations lead to https://xn--caf-dma.test:8443/" in printed
    assert "The key" not in printed


@pytest.mark.parametrize("url", ["", "ftp://club.test", "club test", "https://club.test/roulette", "a:b@club.test"])
def test_a_public_url_that_cannot_work_is_refused(serve, tmp_path, url):
    done = serve("--public-url", url)
    assert (done.status, "--public-url" in done.err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("typed", ["Club.test", "club.test:8443", "https://club.test/"])
def test_the_house_and_the_names_that_it_is_given(serve, typed):
    def visit(http):
        assert http.get("/api/houses", headers={"Host": "club.test"}).json()["houses"][0]["name"] == "american"
        assert http.get("/api/houses", headers={"Host": "other.test"}).status_code == 403

    assert serve("--house", "american", "--allow-host", typed, visit=visit).status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to a child")
@pytest.mark.parametrize("stop", ["SIGINT", slow("SIGTERM")])
def test_the_real_command_stops_quietly_and_leaves_one_whole_file(tmp_path, stop):
    command = [sys.executable, "-m", "croupier", "serve", "--no-browser", "--port", "0", "--db", tmp_path / "rooms.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert httpx.post(f"{address}api/rooms", json={}, trust_env=False, timeout=60).status_code == 200
            process.send_signal(getattr(signal, stop))
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
    assert not (tmp_path / "rooms.db-wal").exists()
