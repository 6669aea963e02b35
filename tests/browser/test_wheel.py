"""The wheel is measured as it is drawn, from the boxes of its elements, and never asked where the ball is."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

WHEELS = {
    "european": "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26",
    "american": "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 "
    "00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2",
}

# `measure` gives angles in turns, clockwise from the top, and the numeral of each pocket that holds the ball's centre.
INSTRUMENTS = """() => {
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMPoint(x + width / 2, y + height / 2);
  };
  window.polar = (wheel, element) => {
    const [hub, at] = [centre(wheel), centre(element)];
    const [x, y] = [at.x - hub.x, hub.y - at.y];
    return [Math.atan2(x, y) / (2 * Math.PI), (2 * Math.hypot(x, y)) / wheel.getBoundingClientRect().width];
  };
  window.measure = (wheel) => {
    const ball = wheel.querySelector(".wheel-ball");
    const holds = (path) => path.isPointInFill(centre(ball).matrixTransform(path.getScreenCTM().inverse()));
    const pockets = [...wheel.querySelectorAll(".wheel-pocket")].filter(holds);
    const [angle, reach] = polar(wheel, ball);
    return {
      angle,
      reach,
      rotor: polar(wheel, wheel.querySelector("text"))[0],
      pockets: pockets.map((path) => path.parentNode.querySelector("text").textContent),
      lit: wheel.querySelector(".wheel-light").checkVisibility(),
    };
  };
}"""

# Shows a table's states to a wheel of its own, on a clock that it moves by hand. Unseen, it costs no painting.
REPLAY = """async ([house, states, times]) => {
  const { Wheel } = await import("/web/wheel/wheel.js");
  const wheel = document.querySelector("roulette-wheel") ?? document.body.appendChild(new Wheel());
  Object.assign(wheel.style, { width: "500px", visibility: "hidden" });
  return times.map((time) => {
    wheel.show(house, states.findLast((state) => state.since <= time), () => time);
    return measure(wheel);
  });
}"""

NUMERALS = """(wheel) => [...wheel.querySelectorAll("text")].map((text) => [text.textContent, polar(wheel, text)[0]])"""


class Bench:
    """A real table, and a wheel alone on a page to replay it on."""

    def __init__(self, room, page):
        self.room, self.page, self.token = room, page, room.join()[1]
        self.house = room.get(f"/tables/{room.table}/house").json()
        room.do("set_table", countdowns={"result": 600})
        page.evaluate(INSTRUMENTS)

    def throw(self, slip="1 on red"):
        """The table as it is once the ball has been thrown."""
        self.room.bet(self.token, slip)
        self.room.do("spin", self.token)
        return self.room.view()["tables"][0]

    def replay(self, states, times):
        return self.page.evaluate(REPLAY, [self.house, states, list(times)])


@pytest.fixture
def bench(serve, visit):
    def built(house, numbers, pace="on-demand", motion=True):
        server = serve(numbers, house=house)
        return Bench(server.open_room(house, pace), visit(server, blank=True, motion=motion))

    return built


def wait_for_ball(player, pocket):
    player.page.evaluate(INSTRUMENTS)
    rests = "(pocket) => measure(document.querySelector('roulette-wheel')).pockets.join() === pocket"
    player.page.wait_for_function(rests, arg=pocket)


def hurry_to(room, phase):
    """On a slow machine the clock may have got part of the way by itself."""
    table = room.view()["tables"][0]
    while table["phase"] != phase:
        table = room.hurry()
    return table


def steps(frames, part):
    """How far a part turned from each frame to the next."""
    return [(after[part] - before[part] + 0.5) % 1 - 0.5 for before, after in pairwise(frames)]


@pytest.mark.parametrize("name", WHEELS)
def test_the_ball_rests_in_the_pocket_that_is_paid(bench, name):
    order = WHEELS[name].split()
    table = bench(name, order)
    for nth, pocket in enumerate(order):
        closed = table.throw(f"1 on {pocket}")
        settled = hurry_to(table.room, "result")
        assert (settled["result"]["pocket"], table.room.view()["payouts"][0]["returned"]) == (pocket, "36.00")
        if nth % 3 == 0:
            closed |= {"quick": True, "deadline": closed["since"] + 2200}
        # Just short of the deadline the ball is still on its own path, and has not been put anywhere.
        times = [closed["since"], closed["deadline"] - 10, settled["since"], settled["since"] + 9000]
        _, *frames = table.replay([closed, settled], times)
        assert [frame["pockets"] for frame in frames] == [[pocket]] * 3
        hurry_to(table.room, "betting")

    turns = dict(table.page.locator("roulette-wheel").evaluate(NUMERALS))
    assert sorted(turns, key=lambda numeral: (turns[numeral] - turns["0"]) % 1) == order


@pytest.mark.journey
@pytest.mark.parametrize(("name", "senses"), [("cosmopol", {1, -1}), ("american", {-1})])
def test_a_throw_follows_the_procedure(bench, name, senses):
    table = bench(name, [7, 36])
    seen = set()
    for _ in range(2):
        closed = table.throw()
        frames = table.replay([closed], range(closed["since"], closed["deadline"], 40))
        sense = 1 if closed["direction"] == "clockwise" else -1
        seen.add(sense)
        assert all(0 < sense * step <= 0.04 / 3 for step in steps(frames, "rotor")), "3 s or more to a turn"

        track = max(frame["reach"] for frame in frames)
        running = [-sense * step for step in steps([each for each in frames if each["reach"] > track - 0.005], "angle")]
        assert min(running) > 0, "the ball runs against the rotor"
        assert sum(running) >= 7
        thrown = running[10:]
        assert all(later < earlier + 0.001 for earlier, later in pairwise(thrown)), "once thrown, it only slows"
        assert thrown[-1] < thrown[0] / 2

        visited = {pocket for frame in frames[len(frames) // 2 :] for pocket in frame["pockets"]}
        assert len(visited) > 2, "it rattles"
        assert not any(frame["lit"] for frame in frames)
        hurry_to(table.room, "betting")
    assert seen == senses


def test_at_a_timed_table_the_ball_runs_on_through_the_close(bench):
    table = bench("french", [26], "timed")
    table.room.bet(table.token, "1 on red")
    spinning, closed = hurry_to(table.room, "spinning"), hurry_to(table.room, "closed")
    frames = table.replay([spinning, closed], range(spinning["since"], closed["deadline"], 40))
    speeds = [abs(step) for step in steps(frames, "angle")]
    assert sum(speeds) >= 7
    assert max(abs(later - earlier) for earlier, later in pairwise(speeds)) < 0.03, "it never jumps"
    assert frames[-1]["pockets"] == ["26"]


def test_with_reduced_motion_nothing_turns_and_the_ball_still_arrives(bench):
    table = bench("european", [32], motion=False)
    closed = table.throw()
    *frames, last = table.replay([closed], [*range(closed["since"], closed["deadline"], 500), closed["deadline"]])
    assert all(frame == frames[0] for frame in frames)
    assert (frames[0]["pockets"], last["pockets"]) == ([], ["32"])


@pytest.mark.journey
def test_the_players_own_wheel_ends_on_the_number_paid(sit):
    player = sit("american", numbers=["00", 36], motion=True)
    player.hold_results()
    for pocket, purse in (("00", "1,035"), ("36", "1,070")):
        player.place(pocket)
        player.spin()
        expect(player.meter("purse")).to_have_text(purse)
        wait_for_ball(player, pocket)
        player.next_round()


def test_at_a_live_table_the_ball_goes_to_the_number_entered_and_to_its_correction(sit):
    player = sit("european", "live", motion=True)
    player.hold_results()
    player.room.do("close")
    for command, pocket in [("result", "8"), ("correct", "9")]:
        player.room.do(command, pocket=pocket)
        wait_for_ball(player, pocket)
