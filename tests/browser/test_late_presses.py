"""A press that a stalled network delivers late does nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import tap
from tests.browser.player import Player
from tests.browser.relay import Relay
from tests.serving import wait_until

_LONGER_THAN_A_PRESS_LASTS = 5500


@pytest.fixture
def relayed(serve, visit):
    """A player who can re-bet 10 on red, and the relay that their page goes through. Their clock is an hour fast."""
    room = serve([2, 1]).open_room("european", "on-demand")
    guest, token = room.join()
    room.bet(token, "10 on red")
    room.do("spin", token)
    room.hurry()
    room.hurry()
    with Relay(room.server) as relay:
        fast = "{ const now = Date.now; Date.now = () => now() + 3_600_000; }"
        page = visit(relay, f"room={room.id}&token={token}", script=fast)
        page.expected += ["WebSocket", "ERR_"]
        yield Player(page, room, guest, token), relay


def test_a_rebet_and_spin_that_arrives_late_stakes_nothing(relayed):
    player, relay = relayed
    expect(player.action("spin")).to_have_text("Re-bet & spin")
    relay.stall()
    tap(player.action("spin"))
    player.page.wait_for_timeout(_LONGER_THAN_A_PRESS_LASTS)
    relay.resume()
    expect(player.toast("too late, so nothing was done")).to_be_visible()
    assert (player.stakes(), player.table()["phase"]) == ({}, "betting")


def test_the_spin_is_dropped_when_only_the_answer_to_its_rebet_is_late(relayed):
    player, relay = relayed
    relay.stall(only_answers=True)
    tap(player.action("spin"))
    wait_until(player.stakes)
    player.page.wait_for_timeout(_LONGER_THAN_A_PRESS_LASTS)
    relay.resume()
    expect(player.toast("only the first part")).to_be_visible()
    expect(player.meter("stake")).to_have_text("10")
    assert (player.stakes(), player.table()["phase"]) == ({"red": "10.00"}, "betting")


def test_undo_shows_that_it_waits_and_late_undos_take_nothing(relayed):
    player, relay = relayed
    for number in (1, 2, 3):
        player.room.bet(player.token, f"1 on {number}")
    expect(player.meter("stake")).to_have_text("3")
    relay.stall()
    tap(player.action("undo"), 3)
    expect(player.action("undo")).to_have_attribute("aria-busy", "true")
    player.page.wait_for_timeout(_LONGER_THAN_A_PRESS_LASTS)
    relay.resume()
    expect(player.action("undo")).to_have_attribute("aria-busy", "false")
    assert len(player.stakes()) == 3


def test_a_prompt_press_counts_when_the_servers_clock_has_jumped(relayed):
    player, _ = relayed
    player.server.skip(600)
    player.place("17")
    assert wait_until(player.stakes) == {"17": "1.00"}
