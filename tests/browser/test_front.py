"""The front page, and a newcomer's first minutes."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from croupier import House
from tests.browser.checks import assert_accessible
from tests.browser.chromium import PLAIN_HOST
from tests.browser.sizes import SMALL_PHONE


def purse(page):
    return page.locator('[data-meter="purse"]')


@pytest.mark.journey
def test_two_clicks_place_a_chip_and_nothing_comes_from_another_host(serve, visit):
    server = serve()
    page = visit(server, host=PLAIN_HOST)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    expect(page.locator(".house strong")).to_have_text(["French", "American", "Atlantic City", "European", "Lucky"])
    page.get_by_role("button", name="more houses").click()
    expect(page.locator(".house")).to_have_count(len(House.names()))
    expect(page.locator(".house").nth(5)).to_be_focused()
    expect(page.locator('[data-house="american"]')).to_contain_text("On zero, even chances lose5.26%")
    assert_accessible(page)
    page.locator('[data-house="american"]').click()
    page.locator('[data-position="00"]').click()
    expect(purse(page)).to_have_text("999")
    assert "token" not in page.url
    assert all(url.startswith(f"http://{PLAIN_HOST}:{server.port}/") for url in requests)


def test_a_returning_player_finds_their_room_and_can_forget_it(serve, visit):
    page = visit(serve(), size=SMALL_PHONE, touch=True)
    page.locator('[data-house="french"]').tap()
    page.locator('[data-position="red"]').tap()
    expect(page.locator('[data-action="undo"]')).to_be_enabled()
    page.go_back()
    expect(page.locator(".known-rooms a")).to_contain_text("French1,000")
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
    assert_accessible(page)
    page.locator(".known-rooms a").tap()
    expect(purse(page)).to_have_text("999")

    page.go_back()
    page.get_by_role("button", name="Forget French").tap()
    page.get_by_role("button", name="Forget it").tap()
    expect(page.locator(".known-rooms")).to_be_hidden()


def test_an_empty_purse_is_filled_again(serve, visit):
    server = serve([2])
    page = visit(server)
    page.locator('[data-house="french"]').click()
    page.get_by_role("button", name="Quick spin").click()
    page.get_by_role("radio", name="Chip of 500").check()
    page.locator('[data-position="red"]').dblclick()
    expect(purse(page)).to_have_text("0")
    expect(page.locator(".refill")).to_be_hidden()
    page.locator('[data-action="spin"]').click()
    page.get_by_role("button", name="More play money").click()
    expect(page.locator(".toast")).to_have_text("You have 1,000 more play money.")
    expect(purse(page)).to_have_text("1,000")
    expect(page.locator(".refill")).to_be_hidden()


def test_a_server_with_a_key_asks_for_it(serve, visit):
    page = visit(serve(room_key="open sesame"))
    page.expected.append("403")
    page.locator('[data-house="french"]').click()
    for key, outcome in (("wrong", page.get_by_text("That is not")), ("open sesame", purse(page))):
        page.get_by_label("takes its key").fill(key)
        page.keyboard.press("Enter")
        expect(outcome).to_be_visible()


@pytest.mark.journey
def test_what_version_1_kept_in_the_browser_is_read_whole(serve, visit):
    server = serve(room_key="open sesame")
    room = server.open_room("french", "on-demand", key="open sesame")
    kept = (Path(__file__).parent / "storage-1.json").read_text("utf-8")
    for blank, value in {"ROOM": room.id, "HOST": room.host, "GUEST": room.join()[1]}.items():
        kept = kept.replace(blank, value)
    page = visit(server)
    page.evaluate(
        "(kept) => { for (const key in kept) localStorage[key] = JSON.stringify(kept[key]); }", json.loads(kept)
    )
    # The purse that was kept is shown only until the room answers.
    page.route(f"**{room.path}", lambda _request: None)
    page.reload()
    expect(page.locator(".known-rooms a")).to_contain_text(["Friday night1,234.50", "Casino nightDealer"])
    page.unroute_all()
    page.reload()
    expect(page.locator(".known-rooms a")).to_contain_text(["Friday night1,000", "Casino nightDealer"])

    page.get_by_role("link", name="Friday night").click()
    expect(page.get_by_role("radio", name="Chip of 25")).to_be_checked()
    expect(page.locator(".track-width output")).to_have_text("4")
    expect(page.locator(".layout")).to_contain_text("Manque")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("switch", checked=True)).to_have_text(["Quick spin", "French words on the cloth"])
    expect(page.get_by_role("button", name="Host’s desk")).to_be_visible()

    # The key and the name are not asked for again.
    page.get_by_role("button", name="Front page").click()
    page.locator('[data-house="american"]').click()
    page.get_by_role("button", name="Guests and tables").click()
    expect(page.locator(".standings tbody bdi")).to_have_text(["Zoé"])
