import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("guard") / "rooms.db", allowed_hosts=frozenset({"casino.test"})) as server:
        yield server


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:8000", "192.168.1.20:8000", "[::1]:8000", "laptop.local", "casino.test:443"]
)
def test_hosts_that_are_ours(server, host):
    assert server.http.get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "www.casino.test", "a@localhost", "local"]
)
def test_any_other_host_is_refused(server, host):
    response = server.http.get("/", headers={"Host": host})
    assert (response.status_code, response.json()["code"]) == (403, "unknown_host")


def test_a_browser_at_an_unknown_host_gets_a_page_in_its_language(server):
    headers = {"Host": "<b>other.test", "Accept": "text/html,*/*", "Accept-Language": "fr-CA,en"}
    response = server.http.get("/", headers=headers)
    assert (response.status_code, response.headers["Content-Type"]) == (403, "text/html; charset=utf-8")
    assert "adresse &lt;b&gt;other.test" in response.text


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://casino.test", 200),
        ("https://casino.test", 200),
        ("http://casino.test:81", 403),
        ("http://other.test", 403),
        ("null", 403),
    ],
)
def test_a_browsers_origin_must_match_the_host(server, origin, status):
    response = server.http.post("/api/rooms", json={}, headers={"Host": "casino.test", "Origin": origin})
    assert response.status_code == status


def test_a_websocket_from_another_site_is_refused(server):
    address = f"ws://127.0.0.1:{server.port}{server.open_room().path}/live"
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="http://other.test", proxy=None)


@pytest.mark.parametrize("path", ["/", "/web/main.js", "/api/houses", "/missing"])
def test_every_answer_carries_a_strict_policy(server, path):
    headers = server.http.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_house_is_a_name_and_never_a_path(server, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('wheel = "single-zero"\nzero = "lose"\n')
    for house in (str(file), "../houses/french", "french.toml", ""):
        response = server.http.post("/api/rooms", json={"house": house, "pace": "live"})
        assert (response.status_code, response.json()["code"]) == (422, "unknown_house")


def test_only_the_page_is_served_from_disk(server):
    assert server.http.get("/web/%2e%2e/__init__.py").status_code == 404
