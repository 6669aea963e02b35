"""Letting phones join from the desk. The server listens on loopback only, and a phone is told apart by a header."""

from playwright.sync_api import expect

from tests.browser.staff import staff_page
from tests.serving import WIFI, at_home, on_loopback_only


def test_the_host_lets_phones_join_and_sees_the_first_arrive(serve, visit, monkeypatch):
    on_loopback_only(monkeypatch)
    server = serve(**at_home())
    room = server.open_room("european", "live", invite=True)
    desk, television = (staff_page(visit, room, role) for role in ("host", "television"))
    expect(television.get_by_text("The host has not let phones join yet")).to_be_visible()

    desk.get_by_role("button", name="Let phones join").click()
    expect(television.locator(".short-code")).to_contain_text(WIFI)
    assert desk.get_by_label("Link", exact=True).input_value().startswith(f"http://{WIFI}:{server.port}/#room=")
    desk.get_by_text("If the phone shows no page").click()
    expect(desk.locator(".phone-causes li")).to_contain_text([WIFI, "firewall", "client isolation"])

    server.http.get("/", headers={"Host": WIFI, "X-Forwarded-For": "192.168.1.77"})
    expect(desk.get_by_text("A phone has arrived")).to_be_visible()
    expect(desk.locator(".phone-causes")).to_have_count(0)
