"""Rounds at an on-demand table, and the faults that other roulette games have shipped."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

# Notes each state that the cloth and the meters go through.
_WATCH = """() => {
  window.states = [];
  const text = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent).join(" ");
  new MutationObserver(() => {
    const state = {
      chips: text(".own[data-on]"), dolly: !document.querySelector(".dolly").hidden, tally: text(".board li"),
      purse: text('[data-meter="purse"]'), ball: document.querySelector("roulette-wheel").dataset.ball,
    };
    if (JSON.stringify(state) !== JSON.stringify(states.at(-1))) states.push(state);
  }).observe(document.querySelector(".salon"), { subtree: true, childList: true, attributes: true });
}"""

# The order of an element's attributes only tells which was drawn first.
_ALL_BUT_THE_WHEEL = """() => [...document.querySelectorAll("title, body *")]
  .filter((each) => !each.closest("roulette-wheel, .truth-slot, .tools-slot"))
  .map((each) => [
    each.localName,
    ...[...each.attributes].map(({ name, value }) => `${name}=${value.replace(/rack-\\d+/, "")}`).sort(),
    ...[...each.childNodes].map((node) => node.nodeValue ?? ""),
  ].join(" "))"""


def slip(player):
    rows = player.page.locator(".payout tbody tr, .payout tfoot tr")
    return [row.locator("th, td").all_text_contents() for row in rows.all()]


def test_the_call_the_dolly_and_a_slip_that_adds_up(sit):
    player = sit("european", numbers=[17])
    player.hold_results()
    player.type("20 on 17; 100 on black; 10 on red")
    player.spin()
    expect(player.page.locator(".call")).to_have_text("Seventeen, black, odd and low")
    expect(player.page.locator(".dolly")).to_have_attribute("data-pocket", "17")
    assert sorted(slip(player)) == [
        ["17 won", "20", "720", "+700"],
        ["Black won", "100", "200", "+100"],
        ["Red lost", "10", "–", "−10"],
        ["Total", "130", "920", "+790"],
    ]
    expect(player.meter("purse")).to_have_text("1,790")
    expect(player.meter("win")).to_have_text("920")
    player.next_round()
    expect(player.page.locator(".dolly")).to_be_hidden()
    expect(player.page.locator(".stack.own")).to_have_count(0)


def test_losers_are_swept_before_winners_are_paid_and_only_once_the_ball_rests(sit):
    player = sit(numbers=[17], motion=True)
    player.hold_results()
    player.type("10 on 17; 5 on red")
    player.page.evaluate(_WATCH)
    player.action("spin").click()
    player.expect_phase("result", "paid")
    states = player.page.evaluate("states")
    telling = [state for state in states if state["dolly"] or state["tally"] or state["purse"] != "985"]
    assert {state["ball"] for state in telling} == {"resting"}
    chips = list(dict.fromkeys(" ".join(sorted(state["chips"].split())) for state in states))
    # A busy machine may draw no frame between the sweep and the payment.
    assert chips in (["10 5", "10", "360"], ["10 5", "360"])
    expect(player.page.locator(".stacks .stack")).to_have_text(["360"])


def test_winnings_on_their_way_do_not_show_the_total_beside_the_stake(sit):
    player = sit("european", "live", motion=True)
    player.hold_results()
    player.type("20 on corner 25/29")
    player.room.do("close")
    player.page.evaluate("""() => new MutationObserver(() => {
      const figures = [...document.querySelectorAll(".stacks text")];
      if (figures.length === 2)
        window.seen = Object.fromEntries(figures.map((each) => [each.textContent, getComputedStyle(each).opacity]));
    }).observe(document.querySelector(".stacks"), { subtree: true, childList: true })""")
    player.room.do("result", pocket="29")
    expect(player.page.locator(".stacks .stack")).to_have_text(["180"])
    expect(player.page.locator(".stacks text")).to_have_css("opacity", "1")
    assert player.page.evaluate("window.seen") == {"20": "1", "180": "0"}


def test_a_quick_spin_is_remembered(serve, visit):
    player = Player.join(visit, serve(clock=lambda: 1_000_000).open_room("french", "on-demand"))
    player.page.get_by_role("button", name="Quick spin").click()
    player.reload()
    player.place("red")
    player.action("spin").click()
    player.expect_phase("closed")
    assert player.table()["deadline"] < 1_003_000
    expect(player.page.get_by_role("button", name="Quick spin")).to_have_attribute("aria-pressed", "true")


def test_while_the_ball_runs_a_winner_and_a_loser_see_the_same(serve, visit):
    seen = []
    for number in (17, 32):
        player = Player.join(visit, serve([number], clock=lambda: 1_000_000).open_room("french", "on-demand"))
        player.room.bet(player.token, "10 on 17")
        player.room.do("spin", player.token)
        player.expect_phase("closed")
        expect(player.page.locator(".track .sector")).to_have_count(4)
        seen.append(player.page.evaluate(_ALL_BUT_THE_WHEEL))
    assert seen[0] == seen[1]


@pytest.mark.journey
def test_zero_zero_and_a_number_through_prison(sit):
    player = sit(numbers=[0, 0, 12])
    player.type("10 on red; 25 on odd; 4 on high")
    player.spin()
    player.next_round()
    for chance, answer in (("red", "10 to prison"), ("odd", "Take 12.50 back"), ("high", "4 to prison")):
        player.page.locator(f'[data-chance="{chance}"]').get_by_role("button", name=answer).click()
    player.expect_phase("betting")
    expect(player.meter("purse")).to_have_text("973.50")

    for _ in range(2):
        expect(player.stack("red", prison=True)).to_have_text("10")
        expect(player.stack("high", prison=True)).to_have_text("4")
        expect(player.action("clear")).to_be_disabled()
        player.spin()
        player.next_round()
    expect(player.page.locator(".stack.own")).to_have_count(0)
    expect(player.meter("purse")).to_have_text("983.50")
    assert slip(player)[0] == ["Red 10 from prison, freed", "–", "10", "+10"]
    numbers = player.page.locator(".board li")
    expect(numbers).to_have_text(["12", "0", "0"])
    assert numbers.first.bounding_box()["y"] > numbers.last.bounding_box()["y"]


def test_zero_and_36_can_win_and_zero_is_not_even(sit):
    player = sit("european", numbers=[0, 36])
    for purse in ("1,033", "1,068"):
        player.place("0", "36", "even")
        player.spin()
        expect(player.meter("purse")).to_have_text(purse)
        player.next_round()


def test_after_the_close_nothing_is_placed_or_refunded_and_nothing_slips_into_the_next_round(serve, visit):
    now = [1_000_000]
    player = Player.join(visit, serve([2, 1], clock=lambda: now[0]).open_room("french", "on-demand"))

    def move_on(phase):
        now[0] = player.table()["deadline"]
        assert player.table()["phase"] == phase
        player.expect_phase(phase)

    player.type("10 on red")
    player.action("spin").click()
    player.expect_phase("closed")
    for phase in ("result", "betting"):
        player.place("2")
        expect(player.toast("No more bets")).to_be_visible()
        player.position("red").click(button="right")
        for action in ("clear", "undo", "spin"):
            expect(player.action(action)).to_be_disabled()
            player.action(action).click(force=True)
        # Its answer comes after those of the commands above.
        player.page.locator(".under-cloth input").fill(f"1 on {phase}")
        player.page.locator(".under-cloth input").press("Enter")
        expect(player.page.locator(".typed[aria-busy]")).to_have_count(0)
        move_on(phase)
    expect(player.meter("purse")).to_have_text("990")
    assert player.stakes() == {}

    # Time alone spins nothing, and the next round settles only its own bet.
    player.type("1 on black")
    now[0] += 3_600_000
    assert (player.table()["phase"], player.table()["tally"]) == ("betting", ["2"])
    player.action("spin").click()
    player.expect_phase("closed")
    move_on("result")
    expect(player.meter("purse")).to_have_text("989")


def test_the_rule_card_gives_the_limits_and_the_zero_rules(sit):
    page = sit("monte-carlo").page
    page.get_by_role("button", name="Limits and rules").click()
    expect(page.get_by_role("row", name="Six-line").get_by_role("cell")).to_have_text(["5 to 1", "1", "200", "2.70%"])
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("the house takes half.*1.37%.*article 52"))


def test_the_slip_tells_colour_from_value_chips_on_one_position(sit):
    player = sit("european", numbers=[2])
    player.hold_results()
    player.room.do("buy_chips", player.token, count=10, value="5")
    for chips, slip in [("colour", "20 on red; 5 on 1"), ("value", "50 on red")]:
        player.room.bet(player.token, slip, chips=chips)
    player.spin()
    names = player.page.locator(".payout tbody th")
    expect(names).to_have_count(3)
    assert set(names.all_text_contents()) == {"Red, colour chips lost", "Red lost", "1 lost"}
