"""What a browser keeps of its rooms: through cleared storage, beside other servers, and with one seat in each."""

from playwright.sync_api import expect

from tests.browser.network import tap
from tests.browser.player import Player
from tests.browser.staff import press
from tests.serving import wait_until


def play_now(page):
    page.get_by_role("button", name="Play now").click()
    page.locator(".layout").first.wait_for(state="attached")
    return page.url


def test_play_now_finds_its_purse_after_storage_is_cleared_and_another_port_is_visited(serve, visit):
    first, second = serve(), serve()
    page = visit(first)
    table = play_now(page)
    (cookie,) = wait_until(page.context.cookies)

    asked = []
    page.on("request", lambda request: asked.append(request))
    page.goto(second.url)
    expect(page.locator(".houses")).to_be_visible()
    assert not any(cookie["value"] in (request.header_value("cookie") or "") for request in asked)
    assert page.context.cookies() == [cookie]

    page.goto(first.url)
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".known-rooms strong")).to_have_text(["French"])
    assert play_now(page) == table


def test_the_cookies_of_version_2_are_recovered_by_their_own_server_and_replaced(serve, visit):
    room, other = serve().open_room("french", "on-demand"), serve()
    page = visit(other)
    tokens = {"host": room.host, "guest": room.join()[1]}
    where = {"domain": "127.0.0.1", "path": "/web/seats", "httpOnly": True}
    page.context.add_cookies([{"name": f"{room.id}.{role}", "value": each, **where} for role, each in tokens.items()])
    page.reload()
    expect(page.locator(".houses")).to_be_visible()
    expect(page.locator(".known-rooms")).to_be_hidden()
    page.goto(room.server.url)
    assert room.id in play_now(page)
    wait_until(lambda: [each["name"] for each in page.context.cookies()] == [room.id])


def test_a_kept_room_says_that_the_server_is_down_and_opens_when_it_is_back(serve, visit):
    server = serve()
    page = visit(server)
    page.expected += ["WebSocket", "ERR_CONNECTION"]
    play_now(page)
    page.evaluate("location.hash = ''")
    expect(page.locator(".known-rooms a")).to_be_visible()
    server.stop()
    tap(page.locator(".known-rooms a"))
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    server.start()
    expect(page.locator('[data-meter="purse"]')).to_have_text("1,000")


def test_a_second_tab_at_the_door_gets_the_seat_of_the_first(serve, visit):
    room = serve().open_room()
    page = visit(room.server, f"room={room.id}")
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.get_by_label("Your name").fill("Again")
    page.get_by_label("Your name").fill("Ann")
    for each in (page, tab):
        press(each, "Take a seat")
        each.locator(".layout").first.wait_for(state="attached")
    assert [guest["name"] for guest in room.view()["guests"]] == ["Ann"]


def test_a_browser_is_asked_before_it_swaps_its_seat_or_takes_another(serve, visit):
    room = serve().open_room()
    ann = Player.join(visit, room)
    page = ann.page
    page.expected.append("401")
    page.evaluate("(address) => location.hash = address", f"room={room.id}&token={room.join('Bob')[1]}")
    expect(page.get_by_role("dialog", name="This browser has the seat of Ann")).to_be_visible()
    press(page, "Cancel")
    ann.place("17")
    wait_until(ann.stakes)

    page.evaluate("location.hash = ''")
    press(page, "Forget French", "Forget it")
    expect(page.locator(".known-rooms")).to_be_hidden()
    page.evaluate("(address) => location.hash = address", f"room={room.id}")
    page.get_by_label("Your name").fill("Again")
    press(page, "Take a seat")
    expect(page.get_by_role("dialog", name="This browser has had a seat here")).to_be_visible()
    assert len(room.view()["guests"]) == 2
