"""The wheel is measured as it is drawn, from the boxes of its elements, and never asked where the ball is."""

from itertools import pairwise

import pytest

WHEELS = {
    "european": "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26",
    "american": "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 "
    "00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2",
}

# `measure` gives angles in turns, clockwise from the top, and the numeral of each pocket that holds the ball's centre.
# `replay` shows a table's states to a second wheel, on a clock that it moves by hand.
INSTRUMENTS = """async () => {
  const { Wheel } = await import("/web/wheel/wheel.js");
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
  const probe = document.body.appendChild(new Wheel());
  Object.assign(probe.style, { position: "fixed", top: 0, width: "500px" });
  window.replay = (house, states, times) =>
    times.map((time) => {
      probe.show(house, states.findLast((state) => state.since <= time), () => time);
      return measure(probe);
    });
}"""
ON_THE_PAGE = "measure(document.querySelector('main roulette-wheel'))"


def seated(sit, house, pace="on-demand", **options):
    player = sit(house, pace, **{"motion": True} | options)
    player.hold_results()
    player.page.evaluate(INSTRUMENTS)
    return player, player.room.get(f"/tables/{player.room.table}/house").json()


def throw(player, slip="1 on red"):
    """The table as it is once the ball has been thrown."""
    player.room.bet(player.token, slip)
    player.room.do("spin", player.token)
    return player.room.view()["tables"][0]


def hurry_to(room, phase):
    """On a slow machine the clock may have got part of the way by itself."""
    table = room.view()["tables"][0]
    while table["phase"] != phase:
        table = room.hurry()
    return table


def replay(player, house, states, times):
    return player.page.evaluate("(given) => replay(...given)", [house, states, list(times)])


def steps(frames, part):
    """How far a part turned from each frame to the next."""
    return [(after[part] - before[part] + 0.5) % 1 - 0.5 for before, after in pairwise(frames)]


@pytest.mark.parametrize("name", WHEELS)
def test_the_ball_rests_in_the_pocket_that_is_paid(sit, name):
    order = WHEELS[name].split()
    player, house = seated(sit, name, numbers=order)
    page, room = player.page, player.room
    numerals = page.evaluate(
        """() => { const wheel = document.querySelector("main roulette-wheel");
          return [...wheel.querySelectorAll("text")].map((text) => [text.textContent, polar(wheel, text)[0]]); }"""
    )
    zero = dict(numerals)["0"]
    assert [numeral for numeral, _ in sorted(numerals, key=lambda each: (each[1] - zero) % 1)] == order

    for nth, pocket in enumerate(order):
        closed = throw(player, f"1 on {pocket}")
        if nth % 3 == 0:
            closed |= {"quick": True, "deadline": closed["since"] + 2200}
        # Just short of the deadline the ball is still on its own path, and has not been put anywhere.
        _, arriving = replay(player, house, [closed], [closed["since"], closed["deadline"] - 10])
        result = hurry_to(room, "result")["result"]
        assert (result["pocket"], result["payouts"][0]["returned"]) == (pocket, "36.00")
        page.wait_for_function(f"(pocket) => {ON_THE_PAGE}.pockets.join() === pocket", arg=pocket)
        assert arriving["pockets"] == [pocket]
        hurry_to(room, "betting")


@pytest.mark.parametrize(("name", "senses"), [("cosmopol", {1, -1}), ("american", {-1})])
def test_a_throw_follows_the_procedure(sit, name, senses):
    player, house = seated(sit, name, numbers=[7, 36])
    seen = set()
    for _ in range(2):
        closed = throw(player)
        frames = replay(player, house, [closed], range(closed["since"], closed["deadline"], 40))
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
        hurry_to(player.room, "betting")
    assert seen == senses


def test_at_a_timed_table_the_ball_runs_on_through_the_close(sit):
    player, house = seated(sit, "french", "timed", numbers=[26])
    player.room.bet(player.token, "1 on red")
    spinning, closed = hurry_to(player.room, "spinning"), hurry_to(player.room, "closed")
    frames = replay(player, house, [spinning, closed], range(spinning["since"], closed["deadline"], 40))
    speeds = [abs(step) for step in steps(frames, "angle")]
    assert sum(speeds) >= 7
    assert max(abs(later - earlier) for earlier, later in pairwise(speeds)) < 0.03, "it never jumps"
    assert frames[-1]["pockets"] == ["26"]


def test_with_reduced_motion_nothing_turns_and_the_ball_still_arrives(sit):
    player, house = seated(sit, "european", numbers=[32], motion=False)
    closed = throw(player)
    frames = replay(player, house, [closed], range(closed["since"], closed["deadline"], 500))
    assert all(frame == frames[0] for frame in frames)
    assert frames[0]["pockets"] == []
    hurry_to(player.room, "result")
    player.page.wait_for_function(f"() => {ON_THE_PAGE}.pockets.join() === '32'")


def test_at_a_live_table_the_ball_goes_to_the_number_entered_and_to_its_correction(sit):
    player, _ = seated(sit, "european", "live")
    player.room.do("close")
    for command, pocket in [("result", "8"), ("correct", "9")]:
        player.room.do(command, pocket=pocket)
        player.page.wait_for_function(f"(pocket) => {ON_THE_PAGE}.pockets.join() === pocket", arg=pocket)
