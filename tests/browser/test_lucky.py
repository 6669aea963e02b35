"""Lucky numbers on the cloth, the television and the dealer's screen, and the page's own check of them."""

from dataclasses import replace
from itertools import count, pairwise

from playwright.sync_api import expect

from croupier.game.draw import digest, draw_lucky
from croupier.game.handlers import rounds
from croupier.rules.house_file import load_house
from croupier.server.protocol.houses import house_view
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.player import Player
from tests.browser.sheets import open_sheet, run_round, wait_for_tools
from tests.browser.sizes import SMALL_PHONE
from tests.browser.staff import press, staff_page

LUCKY = load_house("lucky")
ODD = load_house(
    {"wheel": "triple-zero", "zero": "lose", "lucky": {"counts": [0, 39], "pays": {9: 10**9, 10000: 10**9}}}
)
DRAWING = """async ([seeds, house]) => {
  const { luckyOf } = await import("/web/insight/draw.js");
  const pockets = house.pockets.map(({ pocket }) => pocket);
  return seeds.map((seed) => luckyOf(seed, pockets, house.lucky).map(({ pocket, pays }) => [pocket, pays]));
}"""
LIGHTING = """async ([count, flight]) => {
  const { lightingOf } = await import("/web/lucky/lighting.js");
  const lucky = { numbers: Array(count).fill({}) };
  const table = { lucky, phase: "closed", since: 1000, deadline: flight && 1000 + flight };
  const steps = [];
  for (let now = 1000, wait = 0; wait !== undefined; now += wait) {
    const { lit, next } = lightingOf(table, now);
    steps.push([now - 1000, lit.length]);
    wait = next;
  }
  return steps;
}"""


def lucky_server(serve):
    """Every round has five lucky numbers, with 17 among them."""
    seeds = (digest(str(nth)) for nth in count())
    wanted = (
        seed
        for seed in seeds
        if len(drawn := draw_lucky(seed, LUCKY.wheel, LUCKY.lucky).numbers) == 5 and "17" in drawn
    )
    return serve(new_seed=lambda: next(wanted))


def numbers_of(room):
    return {each["pocket"]: each["pays"] for each in room.view()["tables"][0]["lucky"]["numbers"]}


def test_the_page_draws_them_as_the_server_does_and_lights_them_without_flashing(serve, visit):
    page, seeds = visit(serve(), blank=True), [digest(str(nth)) for nth in range(60)]
    for house in (LUCKY, ODD):
        drawn = [list(map(list, draw_lucky(seed, house.wheel, house.lucky).numbers.items())) for seed in seeds]
        assert page.evaluate(DRAWING, [seeds, house_view(house)]) == drawn
    assert [lit for _, lit in page.evaluate(LIGHTING, [5, 8000])] == [0, 1, 2, 3, 4, 5]
    for many, flight in [(5, 2200), (5, 3700), (37, 5000), (37, None)]:
        times, lit = zip(*page.evaluate(LIGHTING, [many, flight]), strict=True)
        assert (lit[0], lit[-1]) == (0, many)
        assert times[-1] < (flight or 8000) / 2
        assert all(later - earlier > 333 for earlier, later in pairwise(times[1:]))


def test_a_live_round_on_every_screen(serve, visit):
    room = lucky_server(serve).open_room("lucky", "live")
    room.do("set_table", countdowns={"result": 600})
    player = wait_for_tools(Player.join(visit, room))
    television, dealer = (staff_page(visit, room, role) for role in ("television", "dealer"))
    player.type("2 on 17; 5 on red; 1 on 5/8")
    room.do("close")
    expect(player.page.locator(".lucky-lights > div")).to_have_count(5)
    room.do("no_spin", reason="ball-out")
    expect(player.page.locator(".lucky-lights > div")).to_have_count(0)
    room.do("close")
    numbers = numbers_of(room)
    odds = [f"{pays}:1" for pays in numbers.values()]
    for page, part in [(player.page, "lights"), (television, "lights"), (television, "panel"), (dealer, "panel")]:
        expect(page.locator(f".lucky-{part} b")).to_have_text(odds)
    assert_fits(dealer, ".number-pad button, .next-call")
    room.do("result", pocket="17")
    won = f"+{2 * numbers['17'] - 6}"
    expect(player.page.locator(".lucky-win strong")).to_have_text(won)
    expect(television.locator(".lucky-win li")).to_contain_text(won)
    expect(dealer.locator(".owed")).to_contain_text(f"on a lucky number at {numbers['17']} to 1")
    dealer.locator(".owed button").click()
    expect(dealer.locator("dialog")).to_contain_text(str(2 * numbers["17"]))
    expect(open_sheet(player, "Fair play").locator("summary")).to_contain_text("their hash was seen after your bet")
    player.page.keyboard.press("Escape")
    history = open_sheet(player, "History")
    expect(history.locator(".bets")).to_contain_text(f"Lucky number 17 pays {numbers['17']} to 1.")
    room.do("correct", pocket="4")
    expect(history.locator(".bets")).not_to_contain_text("Lucky number")
    expect(television.locator(".lucky-win")).to_be_hidden()
    expect(television.locator(".lucky-lights b")).to_have_text(odds)


def test_a_phone_lists_them_beside_the_wheel_and_checks_them(serve, visit):
    room = lucky_server(serve).open_room("lucky", "on-demand")
    player = wait_for_tools(Player.join(visit, room, size=SMALL_PHONE))
    player.hold_results()
    room.bet(player.token, "1 each on " + ", ".join(LUCKY.wheel.pockets))
    room.do("spin", player.token, round=1)
    expect(player.page.locator(".lucky-strip li:visible")).to_have_count(5, timeout=10_000)
    run_round(player)
    expect(open_sheet(player, "Fair play").locator("summary").last).to_contain_text("and the lucky numbers verified")


def test_lucky_numbers_that_do_not_follow_from_the_seed_raise_the_alarm(serve, visit, monkeypatch):
    monkeypatch.setattr(rounds, "draw_lucky", lambda *terms: replace(draw_lucky(*terms), numbers={"1": 49}))
    room = lucky_server(serve).open_room("lucky", "live")
    player = wait_for_tools(Player.join(visit, room))
    room.do("close")
    room.do("result", pocket="17")
    expect(player.page.locator("dialog.fair-play")).to_contain_text("Its lucky numbers do not follow from the seed")


def test_a_board_shows_them_when_its_dealer_asks(serve, visit):
    room = lucky_server(serve).open_room("european", "live")
    room.do("open_table", house="lucky", pace="live", board=True, replaces=room.table)
    television, dealer = (staff_page(visit, room, role) for role in ("television", "dealer"))
    expect(television.locator(".lucky-panel")).to_be_hidden()
    press(dealer, "Close, and show the lucky numbers")
    expect(television.locator(".lucky-panel li")).to_have_count(5)
    assert_accessible(television)


def test_a_house_without_them_loads_none_of_their_code(sit):
    player = wait_for_tools(sit("european"))
    loaded = player.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any("insight/index.js" in name for name in loaded)
    assert [name for name in loaded if "lucky" in name] == []


def test_a_host_makes_a_lucky_house_and_its_rule_card_gives_the_terms(serve, visit):
    room = serve().open_room("european")
    page = staff_page(visit, room, "host")
    page.expected.append("422")
    press(page, "Make a house")
    page.get_by_role("combobox", name="Lucky numbers").select_option("drawn")
    expect(page.locator("dialog")).to_contain_text("These payouts favour the player: Straight up")
    for label, typed, said in [
        ("How many in a round", "two", "How many in a round"),
        ("How many in a round", "2", "favour"),
    ]:
        page.get_by_label(label).fill(typed)
        page.get_by_label(label).blur()
        expect(page.locator('dialog [role="status"]').last).to_contain_text(said)
    page.get_by_label("each with its weight").fill("79=2 , 199; 79 = 1")
    press(page, "Open a table with it")
    expect(page.locator("dialog[open]")).to_have_count(0)
    player = Player.join(visit, room)
    player.page.locator(".plaque").click()
    card = player.page.locator("dialog")
    expect(card).to_contain_text("2 lucky numbers are drawn")
    expect(card.locator("table").last.locator("tbody tr")).to_have_text(["79 to 175.00%", "199 to 125.00%"])
