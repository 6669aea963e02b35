"""At each size and in each phase nothing scrolls, overlaps or is cut off, and axe finds nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.player import Player
from tests.browser.sizes import DESKTOP, LAPTOP, PHONE, SIDEWAYS, SMALL_PHONE, SMALL_SIDEWAYS, SMALLEST_SIDEWAYS

SIZES = [DESKTOP, LAPTOP, PHONE, SMALL_PHONE, SIDEWAYS, SMALL_SIDEWAYS, SMALLEST_SIDEWAYS]
PARTS = """.top-bar button, .top-bar .strip, .tally-place, .caller, .company, roulette-cloth, .track, .track-side,
    .typed, .truth-slot, .views button, .meter, .chips label, .chips > button, .moves button"""
BESIDE_THE_CLOTH = ", roulette-wheel, .payout"
ALWAYS = [".layout", '[data-meter="purse"]', '[data-meter="stake"]', '[data-meter="win"]', ".call"]


def check_every_size(player, *, axe=(LAPTOP, SMALL_PHONE), again=False):
    page = player.page
    for size in SIZES:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        desktop = size in (DESKTOP, LAPTOP)
        assert_fits(page, PARTS + (BESIDE_THE_CLOTH if desktop else ""))
        assert_fits(page, ".choices, .choice button, .caller")
        shown = [*ALWAYS, ".plaque", ".track", "roulette-wheel"] if desktop else ALWAYS
        assert [part for part in shown if not page.locator(part).is_visible()] == []
        if size in axe:
            assert_accessible(page, again=again)


def test_every_phase_of_a_timed_table(serve, visit):
    now = [1_000_000]
    room = serve([0], clock=lambda: now[0]).open_room("monte-carlo", "timed")
    player = Player.join(visit, room)
    room.bet(room.join("Bo")[1], "5 on 17; 5 on red")
    room.bet(player.token, "10 on red; 25 on odd; 4 on high; 9 on voisins")
    for phase in ("betting", "spinning", "closed", "result", "choosing"):
        while (table := player.table())["phase"] != phase:
            now[0] = table["deadline"]
        player.expect_phase(phase, "paid" if phase == "result" else None)
        check_every_size(player, again=phase != "betting")


def test_the_fullest_table_in_french(sit):
    player = sit("european", numbers=[28], locale="fr-FR")
    player.hold_results()
    player.room.do("top_up", guest=player.guest, amount="123456.50")
    player.room.do("buy_chips", player.token, count=200, value="100")
    for name in ("Maximilian-Alexander von Hohenzollern", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"):
        player.room.join(name)
    player.room.bet(player.token, "100 each on voisins; 100 on 28")
    player.spin()
    player.expect_phase("result", "paid")
    check_every_size(player, axe=[SIDEWAYS])
    player.next_round()
    check_every_size(player, axe=[DESKTOP, PHONE])


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS])
def test_a_phones_other_views_and_sheets(sit, size):
    page = sit(size=size, touch=True).page
    for view in ("Wheel", "Racetrack"):
        page.get_by_role("button", name=view, exact=True).tap()
        assert_fits(page, PARTS)
        assert_accessible(page)
    for taps in (["Call bets"], ["Limits and rules"], ["Menu"], ["Menu", "How to play"]):
        for name in taps:
            page.get_by_role("button", name=name).tap()
        expect(page.get_by_role("dialog")).to_have_count(1)
        assert_fits(page, "dialog, .sheet-body")
        if size == SMALL_PHONE:
            assert_accessible(page)
        page.keyboard.press("Escape")


def test_axe_finds_a_fault_of_the_page_and_one_of_a_sheet(serve, visit):
    page = visit(serve(), blank=True)
    with pytest.raises(AssertionError, match="nothing that is shown"):
        assert_fits(page, ".absent")
    with pytest.raises(AssertionError, match="html-has-lang"):
        assert_accessible(page)
    page.evaluate("document.body.innerHTML = '<dialog><button></button></dialog>'")
    page.locator("dialog").evaluate("(dialog) => dialog.showModal()")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_the_whole_table_fits_the_shortest_phone(sit):
    player = sit(size=(320, 454))
    player.room.bet(player.room.join("Bo")[1], "5 on 17")
    expect(player.page.locator(".stack.other")).to_be_visible()
    assert_fits(player.page, PARTS)
