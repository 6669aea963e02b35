import base64
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.crowd import LONG_NAMES, full_names
from tests.browser.player import Player
from tests.browser.sizes import LAPTOP, TELEVISION
from tests.browser.staff import assert_code_leads_to, staff_page
from tests.browser.whole_text import assert_whole
from tests.pictures import png

PARTS = (
    ".tv h1, .tv-call > *, .tv-tally, roulette-wheel, roulette-cloth, .tv-markers, .tv-entrance, .tv-spotlight, "
    ".tv-board li, .tv-remote, .podium li"
)


def test_thirty_guests_and_eight_players_on_one_number_can_be_read(serve, visit):
    room = serve([17]).open_room("european", "timed")
    room.do("set_table", countdowns={"betting": 600, "spinning": 600, "result": 600})
    tokens = [room.join("W" * 40 if nth == 9 else f"Guest {nth}")[1] for nth in range(30)]
    for nth, token in enumerate(tokens):
        if nth < 7:
            room.do("buy_chips", token, count=20, value="5")
        room.do("bet", token, round=1, slip="10 on 17" if nth < 8 else "10 on red")
    page = staff_page(visit, room, "television", locale="fr-FR")

    expect(page.locator(".crowd-pile")).to_have_text(["8", "22"])
    expect(page.locator(".tv-spotlight h2")).to_have_text("8 joueurs sur 17")
    expect(page.locator(".tv-spotlight li bdi")).to_have_text([f"Guest {nth}" for nth in range(8)])
    expect(page.locator(".tv-board li")).to_have_count(30)
    assert page.locator(".tv-board li").first.evaluate("(line) => parseFloat(getComputedStyle(line).fontSize)") >= 22
    expect(page.get_by_role("timer")).to_be_visible()

    def check(*, again=True):
        for width, height in (LAPTOP, TELEVISION):
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page, PARTS)
        assert_accessible(page, again=again)

    check(again=False)
    for _ in range(3):
        room.hurry()
    expect(page.locator(".tv-winner")).to_have_text("17")
    expect(page.locator(".tv-board .won b")).to_have_text(["+350"] * 8)
    check()
    room.do("end_evening")
    expect(page.locator(".podium .winner")).to_contain_text(["Guest 0, Guest 1, Guest 2, Guest 3 et 4 autres"])
    check()


def test_names_stay_whole_while_there_is_room(serve, visit):
    room = serve().open_room()
    room.do("set_table", countdowns={"result": 600})
    for nth in range(5):
        room.bet(room.join(f"Bartholomew Fitzgerald {nth}")[1], "10 on 17")
    room.do("close")
    room.do("result", pocket="17")
    page = staff_page(visit, room, "television")
    expect(page.locator(".tv-spotlight b")).to_have_text(["+350"] * 5)
    expect(page.locator(".tv-board .worth")).to_have_text(["has 1,350"] * 5)

    def check():
        assert_fits(page, PARTS)
        assert_whole(page)

    check()
    for present, count in pairwise([5, 8, 18]):
        for nth in range(present, count):
            room.join(f"Guest {nth}")
        expect(page.locator(".tv-board li")).to_have_count(count)
        assert_fits(page, PARTS)
    room.do("end_evening")
    expect(page.locator(".podium .winner")).to_contain_text(["Fitzgerald 3 and 1 more"])
    check()


@pytest.mark.journey
def test_it_only_watches_and_gives_no_number_away(serve, visit):
    room = serve([23]).open_room("european", "on-demand")
    room.do("set_table", countdowns={"result": 600})
    _, token = room.join()
    room.bet(token, "10 on 23")
    page = staff_page(visit, room, "television")
    expect(page.locator(".stack")).to_have_count(1)
    seq = room.view()["seq"]
    page.locator("roulette-cloth").click()
    assert page.locator("main button").all_text_contents() == ["Sound", "Language", "Full screen"]
    assert room.view()["seq"] == seq

    shown = "[...document.querySelectorAll('.tv-tally, .tv-winner, .tv-board, .tv-spotlight')].map((e) => e.innerHTML)"
    before = page.evaluate(shown)
    room.do("spin", token)
    # Read in the frame that shows the close, so that a slow machine cannot let the ball land first.
    closed = page.wait_for_function(
        f"() => document.querySelector('.tv-call p').innerText === 'No more bets' && {shown}"
    )
    assert closed.json_value() == before
    room.hurry()
    expect(page.locator(".tv-spotlight li")).to_have_text(["A1Ann+350"])


def test_a_stake_that_is_freed_is_no_win(serve, visit):
    room = serve().open_room("en-prison", "live")
    room.do("set_table", countdowns={"result": 600})
    ann, bob = Player.join(visit, room), room.join("Bob")[1]
    room.bet(ann.token, "500 on red")
    room.do("close")
    room.do("result", pocket="0")
    room.hurry()
    room.bet(ann.token, "10 on even")
    room.bet(bob, "100 on red")
    room.do("close")
    room.do("result", pocket="1")
    page = staff_page(visit, room, "television")
    expect(page.locator(".tv-spotlight li")).to_have_text(["B2Bob+100"])
    expect(page.locator(".tv-board .won bdi")).to_have_text(["Bob"])
    expect(ann.page.locator(".call-aside")).to_have_text("500 back from prison")


def test_a_no_spin_is_not_shown_beside_the_number_that_follows(serve, visit):
    room = serve().open_room("european", "live")
    room.do("set_table", countdowns={"result": 600})
    page = staff_page(visit, room, "television")
    expect(page.locator(".tv-call")).to_be_visible()
    room.do("close")
    room.do("no_spin", reason="ball-out")
    notice = page.locator(".tv-notice")
    expect(notice).to_contain_text("No spin")
    room.do("close")
    room.do("result", pocket="16")
    expect(page.locator(".tv-winner")).to_have_text("16")
    assert notice.text_content() == ""
    room.do("correct", pocket="6")
    expect(notice).to_contain_text("the number was 6, not 16")


def test_it_follows_the_door_and_the_tables(serve, visit):
    room = serve().open_room("european", "live", invite=True)
    page = staff_page(visit, room, "television")
    old = page.locator(".qr path").get_attribute("d")
    room.do("invite")
    expect(page.locator(".qr path")).not_to_have_attribute("d", old)
    invite = room.get("/invitation").json()["invite"]
    assert_code_leads_to(page, f"{room.server.url}/#room={room.id}&invite={invite}")
    room.do("set_room", locked=True)
    expect(page.locator(".qr")).to_be_hidden()

    second = room.do("open_table", house="french", pace="live")["table"]
    page.get_by_role("combobox").select_option(label="French")
    page.reload()
    expect(page.locator(".tv-call p")).to_have_text("Faites vos jeux")
    third = room.do("open_table", house="american", pace="live", replaces=second)["table"]
    expect(page.locator('roulette-wheel [data-pocket="00"]')).to_be_attached()
    for table in (room.table, third):
        room.do("close_table", table=table)
    expect(page.get_by_text("No table is open")).to_be_visible()


def test_the_leaders_stay_while_the_others_take_turns(serve, visit):
    room = serve().open_room()
    for nth in range(32):
        room.join(f"Guest {nth}")
    page = staff_page(visit, room, "television")
    page.clock.install()
    page.reload()
    page.locator(".qr").wait_for()
    page.clock.fast_forward(8000)
    expect(page.locator(".tv-board bdi")).to_have_text([f"Guest {nth}" for nth in (*range(10), 30, 31)])


def test_a_ballroom_of_250_can_be_read_through_a_spin_and_a_podium(serve, visit):
    now = [1_000_000]
    room = serve([17], house="european", clock=lambda: now[0]).open_room("european", "timed")
    names = [*LONG_NAMES, *full_names(248)]
    tokens = [room.join(name)[1] for name in names]
    room.do("start_game", spins=1)
    for nth, token in enumerate(tokens):
        room.do("bet", token, round=1, slip=f"{50 - nth} on 17" if nth < 20 else f"5 on {nth % 16}")
    page = staff_page(visit, room, "television", motion=True)

    def check():
        for width, height in (LAPTOP, TELEVISION):
            page.set_viewport_size({"width": width, "height": height})
            assert_whole(page)

    def move_to(phase):
        while (table := room.view()["tables"][0])["phase"] != phase:
            now[0] = table["deadline"]

    move_to("result")
    expect(page.locator(".tv-spotlight bdi").nth(1)).to_have_text(names[0])
    check()
    # The wheel is at its largest as the ball drops.
    page.locator(".tv-wheel").evaluate("(wheel) => wheel.closest('.tv').toggleAttribute('data-dropping', true)")
    assert_fits(page, ".tv-wheel, .tv-cloth, .tv-entrance, .tv-spotlight, .tv-board")
    move_to("betting")
    room.do("reveal", place=1)
    now[0] += 4000
    expect(page.locator(".podium .winner")).to_have_text(names[:3])
    expect(page.locator(".tv-board .place").last).to_have_text("30")
    expect(page.locator(".qr")).to_be_visible()
    check()


def test_a_black_logo_is_put_on_paper(serve, visit):
    room = serve().open_room()
    page = staff_page(visit, room, "television")
    for colour, paper in ((b"\0\0\0", True), (b"\xff\xff\xff", False)):
        room.do("set_logo", image=base64.b64encode(png(40, 40, colour=colour)).decode())
        expect(page.locator(".logo[data-dark]:visible")).to_have_count(int(paper))
