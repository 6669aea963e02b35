import pytest

from tests.server.kills import play_and_kill


@pytest.mark.exhaustive
def test_nothing_is_lost_or_applied_twice_when_servers_are_killed(place):
    counts = play_and_kill(place, 10, servers=2 if place.startswith("postgresql") else 1)
    assert all(counts[what] for what in ("bet", "close", "result", "rounds", "sent again", "admit")), counts
    assert not counts["lines logged"]
