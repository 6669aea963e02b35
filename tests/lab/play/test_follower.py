import random
from decimal import Decimal
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, Refusal
from croupier.game import commands as c
from croupier.lab import System, follow, replay, replaying
from croupier.lab.systems.loading import BUILT_IN
from croupier.lab.systems.steps import read_steps
from croupier.rules.money import decimal, written
from tests.examples import examples
from tests.game.party import Party
from tests.lab.choosers import sittings
from tests.lab.evenings import traced
from tests.lab.steps_player import steps_players


def replayed(*arguments, **options):
    """A replay without its fair wheels, which would need the system compiled."""
    with patch.object(replaying, "engine_for", side_effect=Refusal("too_slow.in-python")):
        return replay(*arguments, **options)


def after(pockets, system, **options):
    following = follow(system, **{"house": "european"} | options)
    for pocket in pockets:
        following.saw(pocket)
    return following


@examples(40)
@given(steps_players(), sittings(lucky=False), st.integers(0, 2**32))
def test_following_a_steps_file_at_a_real_table_leaves_the_purse_that_replay_gives(player, sitting, seed):
    # A table and a replay each draw lucky numbers of their own.
    house, chance = sitting.house, random.Random(seed)
    pockets = chance.choices(house.wheel.pockets + house.wheel.zeros * 6, k=40)
    system, party = follow(player.system(), **sitting.options()), Party(house)
    guest = party.join()
    if change := sitting.bankroll - party.purse(guest):
        party.send(c.Adjust(guest=guest, amount=written(change), reason="The bankroll"))
    for pocket in pockets:
        if system.ending:
            break
        assert system.bankroll == decimal(party.purse(guest))
        assert dict(system.prison) == {name: decimal(held) for name, held in party.stakes(guest, "prison").items()}
        if system.slip:
            party.bet(guest, str(system.slip))
        party.play(pocket, sitting.on_zero)
        system.saw(pocket)
    party.do(guest, c.Leave)

    result = replayed(player.system(), pockets, **sitting.options())
    assert decimal(party.purse(guest)) == result.final == system.bankroll + system.prison.surrender()
    assert (system.spins, system.staked, system.expected_cost) == (result.spins, result.staked, result.expected_cost)
    assert result.next == (None if system.ending else system.slip.stakes if system.slip else {})


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_system_gives_the_slips_of_its_trace(name):
    pockets = random.Random(name).choices(range(37), k=45)
    options = {"house": "en-prison", "bankroll": 60, "goal": 90, "spins": 45} if name == "best" else {"goal": 5000}
    options = {"house": "en-prison", "bankroll": 2000} | options
    system, trace = follow(name, **options), traced(name, pockets, **options)
    assert trace
    for spin in trace:
        assert system.slip == (House.load("en-prison").slip(spin.slip) if spin.slip else None)
        assert system.step == spin.step
        system.saw(spin.pocket)


@pytest.mark.parametrize(
    ("options", "pockets", "ending", "bankroll", "why"),
    [
        ({"goal": 101}, [2, 1, 2], "goal", 101, "The goal is reached."),
        ({"bankroll": 5}, [2, 2, 1], "ruin", 2, "The next bet takes 4, and the bankroll is 2."),
        ({"stop_loss": 3}, [2, 2, 1], "stopped", 97, "The stop-loss is reached."),
        ({"spins": 1, "house": "en-prison"}, [0, 1], "spins", Decimal("99.50"), "All the spins have been played."),
    ],
)
def test_an_ended_session_has_no_slip_and_passes_over_later_spins(options, pockets, ending, bankroll, why):
    system = after(pockets, "martingale", **options)
    assert (system.ending, system.bankroll, system.why) == (ending, bankroll, why)
    assert (system.slip, bool(system.prison)) == (None, False)


def steps(**step):
    return read_steps("steps", {"format": 2, "step": [{"bet": "1 on red"} | step]})


@pytest.mark.parametrize(
    ("system", "options", "pockets", "why"),
    [
        (steps(wait="3 black"), {}, [1, 2, 4], "Waiting for Black 3 times in a row: 2 so far."),
        ("flat", {"after": "2 not dozen 1"}, [30], "Waiting for 2 spins in a row without 1st dozen: 1 so far."),
        (steps(wait="3 latest colour"), {}, [2, 1, 3], "Waiting for Red 3 times in a row: 2 so far."),
        (steps(wait="3 hottest colour in 3"), {}, [2, 1, 3], "Waiting for Red 3 times in a row: 2 so far."),
        (steps(wait="3 latest colour"), {}, [0], "Waiting for more numbers, which decide where to bet."),
        (steps(bet="1 on latest dozen"), {}, [], "Waiting for more numbers, which decide where to bet."),
        (steps(bet="nothing"), {}, [], "The system watches this spin."),
        ("martingale", {"house": "en-prison"}, [2, 0], "Waiting while 2 is in prison."),
        ("martingale", {"house": "en-prison"}, [2, 0, 1], "The last bet broke even."),
        ("martingale", {}, [2, 4], "The last bet lost 2."),
        ("martingale", {"max_bet": 3}, [2, 4], "The bet is held to the table's maximum."),
    ],
)
def test_it_says_why(system, options, pockets, why):
    assert after(pockets, system, **options).why == why


def test_a_pocket_that_the_wheel_lacks_changes_nothing():
    system = after([2], "martingale")
    with pytest.raises(Refusal):
        system.saw("00")
    assert (str(system.slip), system.spins) == ("2 on red", 1)


def test_a_lucky_number_is_paid_as_given_and_a_replay_goes_on_from_those_that_it_drew():
    system = follow("flat", house="lucky", on=17)
    system.saw(17, lucky={17: 499, 5: 49})
    with pytest.raises(Refusal, match="lucky numbers"):
        system.saw(17)
    system.saw(17, lucky={})
    assert system.bankroll == 100 + 499 + 29
    result = replayed(ByBankroll, [17] * 60, house="lucky", on=17, max_bet=10**6)
    assert any(spin.returned > 30 * spin.stake for spin in result.trace())
    assert result.next == {"17": 1 + result.final % 97}


class ByBankroll(System):
    def stake(self, table):
        return 1 + table.bankroll // table.unit % 97


class Thrower(System):
    def stake(self, table):
        return 1 + table.random(9)


def test_repeat_and_seed_mean_what_they_do_in_a_replay():
    pockets, options = random.Random(1).choices(range(37), k=30), {"repeat": True, "seed": 7, "spins": 4, "goal": 105}
    system, result = after(pockets, Thrower, **options), replayed(Thrower, pockets, house="european", **options)
    assert len(result.sessions) > 7
    assert (system.ending, system.bankroll, system.slip.stakes) == (None, result.final, result.next)


def test_the_json_of_a_replay_has_the_next_bet(croupier, tmp_path):
    (path := tmp_path / "spins.txt").write_text("2\n4\n6")
    (failing := tmp_path / "failing.py").write_text(
        "from croupier.lab import System\n"
        "class Failing(System):\n"
        "    left = 3\n"
        "    def stake(self, table):\n"
        "        return 3 // self.left\n"
        "    def lost(self, table, wager):\n"
        "        self.left -= 1\n"
    )

    def answer(system, *options):
        with patch.object(replaying, "engine_for", side_effect=Refusal("too_slow.in-python")):
            return croupier("replay", system, path, "--wheel", "single-zero", "--json", *options).json

    assert answer("martingale")["next"] == {"red": "8.00"}
    assert answer("martingale", "--after", "4 black")["next"] == {}
    assert answer("martingale", "--bankroll", 10)["next"] is None
    unfinished = answer(failing)
    assert ("next" in unfinished, unfinished["final"]) == (False, "95.00")
    assert unfinished["warnings"][-1].startswith("The next bet is left out")
