"""The page's own routes."""

import pytest

from croupier.catalogue import languages, texts
from croupier.server.api.kept_rooms import MOST_KEPT
from tests.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page") / "rooms.db") as server:
        yield server


def test_a_browser_that_runs_no_script_is_told_in_its_own_language_only(server):
    for language in languages():
        page = server.http.get("/", headers={"Accept-Language": f"xx-YY, {language}-CA;q=0.9, en;q=0.5"}).text
        assert f'<html lang="{language}">' in page
        assert [each for each in languages() if texts(each)["browser.no-script"] in page] == [language]
    assert '<html lang="en">' in server.http.get("/", headers={"Accept-Language": "*"}).text


def test_cookies_keep_the_latest_rooms_and_ignore_what_is_not_theirs(server):
    rooms = [server.open_room() for _ in range(MOST_KEPT + 2)]
    for nth, room in enumerate(rooms):
        server.http.post(f"/web/kept/1/{room.id}", json={"tokens": {"host": room.host}, "visited": nth})
    server.http.cookies.set("abcdefghijkl", "another program's")
    assert [each["room"] for each in server.http.get("/web/kept/1").json()] == [room.id for room in rooms[2:]]
    assert server.http.get("/web/kept/2").json() == []
