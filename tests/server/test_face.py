from base64 import b64encode

import pytest

from tests.pictures import png
from tests.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("face") / "rooms.db") as server:
        yield server


def test_a_logo_is_served_only_as_a_png_until_it_is_taken_away(server):
    room, image = server.open_room(), png(120, 120, noisy=True)
    room.do("set_logo", image=b64encode(image).decode())
    served = room.get("/logo", room.join()[1])
    assert (served.content, served.headers["Content-Type"]) == (image, "image/png")
    assert served.headers["X-Content-Type-Options"] == "nosniff"
    room.do("set_logo")
    assert (room.get("/logo").status_code, room.view()["settings"]["logo"]) == (404, 0)


@pytest.mark.parametrize(
    "image",
    [b"<svg onload='alert(1)'/>", png(513, 1), png(125, 125, noisy=True), png(9, 9)[:-5], png(9, 9) + b"<html>", b""],
    ids=["svg", "wide", "heavy", "cut short", "with a tail", "empty"],
)
def test_anything_but_a_small_png_is_refused(server, image):
    assert server.open_room().send("set_logo", image=b64encode(image).decode()).json()["code"] == "bad_logo"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"lines": ["a"] * 13}, "too_many_lines"),
        ({"lines": ["a" * 101]}, "text_too_long"),
        ({"lines": ["\x1b[2J"]}, "control_character"),
    ],
)
def test_lines_have_limits(server, fields, code):
    room = server.open_room()
    assert room.send("set_room", name="Gala", **fields).json()["code"] == code
    assert room.view()["settings"]["name"] == ""


def test_a_message_reaches_every_guests_history(server):
    room = server.open_room()
    _, token = room.join()
    room.do("announce", text="<b>Supper</b>")
    notice = room.get("/history", token, notices=True).json()["plays"][0]["notice"]
    assert (notice["kind"], notice["reason"]) == ("message", "<b>Supper</b>")
