import random
from collections import Counter

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.sheets import figures, open_sheet, play_live, press_by_keys, store, stored


def test_the_counts_stand_beside_what_chance_does(sit):
    player = sit("american", "live")
    sheet = open_sheet(player, "Statistics")
    expect(sheet).to_contain_text("No number has come up")
    play_live(player.room, None, None, 17, "00", 17, 0, 17, 1)
    expect(sheet).to_contain_text("6 spins. A fair wheel averages 0.16")
    assert {pocket: n for pocket, n in figures(sheet).items() if n != "0"} == {"17": "3", "0": "1", "00": "1", "1": "1"}
    expect(sheet.locator('[data-extreme="hot"] li').first).to_have_text("17×3")
    expect(sheet.locator('[data-extreme="hot"]')).to_contain_text("the highest count is usually 1 to 2")
    expect(sheet.locator('[data-extreme="cold"]')).to_contain_text("29 more tied")
    expect(sheet.locator(".moral")).to_contain_text("a fair wheel leaves it now and then")
    expect(sheet.locator(".moral")).to_contain_text("no number is ever due")
    expect(sheet.locator(".shares > div").nth(1)).to_have_text("Black50.0%")
    expect(sheet.locator(".count-wheel [data-pocket]:has(.heat) text")).to_have_text(["0", "17", "1", "00"])

    player.room.do("correct", pocket="2")
    expect(sheet.locator(".count-wheel [data-pocket]:has(.heat) text")).to_have_text(["0", "17", "00", "2"])
    press_by_keys(sheet.get_by_role("switch"))
    expect(player.page.locator(".marks > div", has_text="3")).to_have_count(1)


def test_the_last_500_spins_or_all_of_them(sit):
    player = sit()

    def answer(route):
        each = 13 if route.request.url.endswith("?last=500") else 100
        route.fulfill(json={"spins": 37 * each, "counts": {str(number): each for number in range(37)}})

    player.page.route("**/api/**/statistics*", answer)
    sheet = open_sheet(player, "Statistics")
    expect(sheet).to_contain_text("481 spins")
    press_by_keys(sheet.get_by_role("button", name="All spins"))
    expect(sheet).to_contain_text("3,700 spins")
    assert stored(player.page, "span") == "all"

    store(player.page, "overlay", "counts")
    player.reload()
    expect(player.page.locator(".marks > div")).to_have_text(["100"] * 37)
    expect(open_sheet(player, "Statistics").get_by_role("button", pressed=True)).to_have_text("All spins")


def test_a_number_is_not_counted_while_its_ball_runs(serve, visit):
    now = [1_000_000]
    player = Player.join(visit, serve([17], clock=lambda: now[0]).open_room(pace="on-demand"))
    player.type("1 on red")
    player.room.do("spin", player.token, round=1)
    sheet = open_sheet(player, "Statistics")
    expect(sheet).to_contain_text("No number has come up")
    now[0] = player.table()["deadline"]
    player.table()
    assert figures(sheet)["17"] == "1"


def test_the_usual_ranges_hold_nine_times_in_ten_on_simulated_wheels(serve, visit):
    page, chance, trials = visit(serve(), blank=True), random.Random(1), 400
    usual = "async ([spins, pockets]) => (await import('/web/insight/chance.js')).usualExtremes(spins, pockets)"
    for spins, pockets in [(1, 37), (10, 38), (100, 37), (500, 37), (500, 38), (5000, 37)]:
        ranges = page.evaluate(usual, [spins, pockets])
        wheels = [Counter(chance.choices(range(pockets), k=spins)) for _ in range(trials)]
        for name, pick in (("hot", max), ("cold", min)):
            least, most = ranges[name]
            found = sorted(pick(counts[pocket] for pocket in range(pockets)) for counts in wheels)
            assert sum(least <= count <= most for count in found) >= 0.88 * trials, (spins, name)
            assert found[0] <= least <= most <= found[-1], (spins, name)
