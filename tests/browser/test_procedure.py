"""Each house closes, calls, marks and pays in its own way, on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits
from tests.browser.sizes import SMALL_PHONE
from tests.browser.staff import Dealer, press, staff_page

# What a seat shows at some moments, in milliseconds after a table's state began.
SEEN = """async ([house, table, times]) => {
  await (await import("/web/core/text.js")).loadCatalogue();
  const { Seat } = await import("/web/net/seat.js");
  return times.map((time) => {
    const { signal } = new AbortController();
    const room = { signal, on: () => () => {}, table: () => table, now: () => table.since + time, guest: () => {} };
    const seat = new Seat({ ...room, view: { guests: [] } }, table, house, null);
    seat.refresh();
    seat.close();
    return [seat.call, seat.marked ?? null];
  });
}"""

# The ball's distance from the centre at some moments after the close, and where it was up to the close.
BALL = """async ([house, table, pocket, times]) => {
  const { nextCourse } = await import("/web/wheel/course.js");
  const open = nextCourse(undefined, house, { ...table, phase: "spinning", since: 0, deadline: 6000 }, 0, false);
  const closed = { ...table, phase: "closed", since: 6000, deadline: 9700, draw: { pocket, seed: "1234abcd" } };
  const { motion } = nextCourse(open, house, closed, 6000, false);
  const { ball, rotor } = motion.at(9699);
  const rests = house.pockets[Math.round((((ball - rotor) % 1) + 1) * 37) % 37].pocket;
  return { before: motion.at(6000), radii: times.map((time) => motion.at(6000 + time).radius), rests };
}"""


def bench(serve, visit, name, pace):
    server = serve()
    room = server.open_room(name, pace)
    return visit(server, blank=True), room.get(f"/tables/{room.table}/house").json(), room.view()["tables"][0]


@pytest.mark.parametrize(
    ("name", "first"), [("european", ["Seven, red, odd and low", None]), ("cosmopol", ["No more bets", "7"])]
)
def test_the_number_is_called_and_marked_in_the_houses_order(serve, visit, name, first):
    page, house, table = bench(serve, visit, name, "on-demand")
    result = {"round": 1, "revision": 0, "pocket": "7"}
    table |= {"phase": "result", "said": "result", "tally": ["7"], "result": result, "deadline": table["since"] + 4000}
    assert page.evaluate(SEEN, [house, table, [100, 1200]]) == [first, ["Seven, red, odd and low", "7"]]


@pytest.mark.parametrize(("name", "early"), [("french", "Rien ne va plus"), ("monte-carlo", "Les jeux sont faits")])
def test_the_closing_call_waits_for_the_drop_where_the_house_does(serve, visit, name, early):
    page, house, table = bench(serve, visit, name, "on-demand")
    table |= {"phase": "closed", "said": "close", "deadline": table["since"] + 8000}
    assert page.evaluate(SEEN, [house, table, [100, 6000]]) == [[early, None], ["Rien ne va plus", None]]


def test_a_ball_leaves_the_track_as_betting_closes_at_the_drop_and_tells_nothing_before(serve, visit):
    page, house, table = bench(serve, visit, "monte-carlo", "timed")
    pockets = [each["pocket"] for each in house["pockets"]]
    throws = [page.evaluate(BALL, [house, table, pocket, [0, 300, 900]]) for pocket in pockets]
    assert [throw["rests"] for throw in throws] == pockets
    assert all(throw["before"] == throws[0]["before"] for throw in throws)
    assert all(throw["radii"][0] > throw["radii"][1] > throw["radii"][2] for throw in throws)


def test_the_rake_points_and_the_rule_card_says_so(sit):
    player = sit("monte-carlo", numbers=[17])
    player.hold_results()
    player.type("1 on 17")
    player.spin()
    expect(player.page.locator(".rake")).to_have_attribute("data-pocket", "17")
    expect(player.page.locator(".dolly")).to_have_count(0)
    player.page.locator(".plaque").click()
    expect(player.page.locator("dialog")).to_contain_text("when the ball drops. The dealer calls the number, and then")


def test_a_live_dealer_is_told_when_to_close_and_pays_by_kind_of_bet(serve, visit):
    room = serve().open_room("monte-carlo", "live")
    room.do("set_table", countdowns={"result": 600})
    for name, slip in [("Ann", "2 on 17; 10 on black"), ("Bob", "20 on odd; 4 on 17/20; 5 on red")]:
        room.bet(room.join(name)[1], slip)
    dealer = Dealer(page := staff_page(visit, room, "dealer", size=SMALL_PHONE))
    expect(dealer.call).to_contain_text("when the ball drops")
    dealer.call.click()
    expect(dealer.call).to_contain_text("call it, and point with the rake")
    assert_fits(page, ".number-pad button, .next-call")
    room.do("result", pocket="17")
    expect(page.locator(".dealer-ledger p.caption")).to_have_text(["Even chance", "Split", "Straight up"])
    expect(page.locator(".owed li > b")).to_have_text(["40", "20", "72", "72"])


def test_a_host_makes_a_house_with_its_own_procedure_and_no_maximum(serve, visit):
    room = serve().open_room("european")
    page = staff_page(visit, room, "host")
    press(page, "Make a house")
    choices = {"Betting closes": "at-the-drop", "is marked with": "rake", "dealer first": "true", "are paid": "bet"}
    for label, value in choices.items():
        page.get_by_label(label).select_option(value)
    page.get_by_label("Even chance: Maximum").fill("")
    press(page, "Open a table with it")
    expect(page.locator("dialog[open]")).to_have_count(0)
    house = room.get(f"/tables/{room.view()['tables'][0]['id']}/house").json()
    assert [house[key] for key in ("closes", "marker", "marks_first", "pays_by")] == [
        "at-the-drop",
        "rake",
        True,
        "bet",
    ]
    assert [limit["kind"] for limit in house["limits"] if not limit["has_maximum"]] == ["even-chance"]
