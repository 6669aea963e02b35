"""A host's own house, over the API."""

import pytest

from tests.serving import Server

KEYS = {"title": "Ours", "wheel": "triple-zero", "zero": "lose", "pays": {"straight": 40}}


@pytest.fixture
def room(tmp_path):
    with Server(tmp_path / "rooms.db") as server:
        yield server.open_room()


def post(room, path, token=None, **sent):
    return room.server.http.post(room.path + path, headers={"Authorization": f"Bearer {token or room.host}"}, **sent)


def test_a_house_is_checked_downloaded_uploaded_and_played(room):
    draft = post(room, "/house", json=KEYS).json()
    assert draft["house"]["favoured"] == ["straight"]
    uploaded = post(room, "/house/file?name=ours", content=draft["file"].encode("utf-16")).json()
    assert uploaded["rules"] == draft["rules"]
    room.table = room.do("open_table", house="ours", pace="live", rules=uploaded["rules"])["table"]
    guest, token = room.join()
    room.do("sit", token)
    room.bet(token, "1% on 000")
    room.do("close", round=1)
    room.do("result", round=1, pocket="000")
    assert room.guest(guest)["purse"] == "1400.00"


def test_only_the_host_makes_a_house_and_a_file_is_held_to_the_same_limits(room):
    assert post(room, "/house", room.join()[1], json=KEYS).status_code == 403
    assert post(room, "/house", json=KEYS | {"zero": "win"}).json()["details"]["key"] == "zero"
    assert post(room, "/house/file?name=x", content=b"#" * 70_000).status_code in (413, 422)
    assert post(room, "/house/file?name=x", content=b"wheel = [").json()["code"] == "house_file"
    assert room.get("/house", name="../french.toml").json()["code"] == "unknown_house"
