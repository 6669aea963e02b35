from pathlib import Path

import pytest
from hypothesis import given

from croupier import Refusal
from croupier.lab import replay, simulate
from croupier.lab.systems.loading import load_system
from croupier.lab.systems.steps import read_steps, steps_keys, write_steps
from tests.examples import examples
from tests.lab.choosers import steps_players
from tests.lab.evenings import plan_of, traced

FORMAT_1 = Path(__file__).parent / "steps-1.toml"


def test_a_file_in_the_first_format_plays_as_it_always_has():
    trace = traced(FORMAT_1, [1, 3, 2, 0, 14, 4, 4, 13], house="european")
    assert [(spin.step, spin.slip) for spin in trace[:5]] == [
        (1, ""),
        (1, ""),
        (1, "2 on red"),
        (2, "1 on dozen 2; 1 on dozen 3; 2 on black"),
        (2, "1 on dozen 2; 1 on dozen 3; 2 on black"),
    ]
    assert [spin.bankroll for spin in trace] == [100, 100, 98, 94, 93, 96, 98, 100]


@examples(25)
@given(steps_players())
def test_what_is_written_reads_back_the_same(player):
    steps = player.system()
    assert read_steps("steps", write_steps(steps)) == read_steps("steps", steps_keys(steps)) == steps


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "steps-1.toml").write_bytes(FORMAT_1.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_system(tmp_path / "steps-1.toml") == load_system(FORMAT_1)


@pytest.mark.parametrize(
    ("keys", "key", "cause"),
    [
        ({"bet": "1 on blak"}, "bet", "nearest legal bet is black"),
        ({"bet": "1 on other dozens"}, "bet", "2 equal chips"),
        ({"bet": "1.50 on red"}, "bet", "whole units"),
        ({"bet": "half on red"}, "bet", "a number of units"),
        ({"bet": "maximum on red"}, "bet", "a number of units"),
        ({"bet": "1 on 00"}, "bet", "has no 00"),
        ({"bet": "1 on dozen 1"}, "bet", "the minimum is 5"),
        ({"bet": "5 on Last dozen"}, "bet", 'Write "latest dozen" .* or "dozen 3"'),
        ({"wait": "3 previous color"}, "wait", 'Write "latest color"'),
        ({"bet": 5}, "bet", "in quotes"),
        ({"wait": "black"}, "wait", "a count and a bet"),
        ({"wait": "0 black"}, "wait", "from 1 to 1,000"),
        ({"won": 3}, "won", "from 1 to 2"),
        ({"lost": True}, "lost", "leads nowhere"),
        ({"loss": "stop"}, "loss", "did you mean lost"),
        ({"stop_loss": 50}, "stop_loss", "an option of the command, --stop-loss"),
        ({"restart": "new-high"}, "restart", "above the first"),
    ],
)
def test_a_mistake_is_reported_by_step_and_key_even_if_never_reached(keys, key, cause):
    house = {"wheel": "single-zero", "zero": "lose", "limits": {"outside": {"minimum": 5}}}
    with pytest.raises(Refusal, match=f"mine, step 2, {key}: .*{cause}") as refused:
        plan_of(
            read_steps("mine", {"step": [{"bet": "1 on 7", "lost": "same"}, {"bet": "1 on 7"} | keys]}), house=house
        )
    assert (refused.value.code, refused.value.details["step"], refused.value.details["key"]) == ("steps_file", 2, key)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "each step starts"),
        ("[step]\nbet = 1 on red", "not valid TOML"),
        ('[[step]]\nbet = "1 on red"\nbet = "1 on odd"', "its bets on one line"),
        ("format = 2", "later version"),
        ("#" * 70_000, "64 kB"),
    ],
    ids=["empty", "unquoted", "two bets", "later", "huge"],
)
def test_what_is_no_steps_file_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_steps("mine", text)


def test_on_is_refused_unless_a_system_takes_it():
    with pytest.raises(Refusal, match="leave out --on"):
        replay("james-bond", [1], on="red")
    flat, bond = simulate(["flat", "james-bond"], on="17", spins=1, exact=True)
    assert (str(flat.house_edge), str(bond.house_edge)) == ("1/37", "13/740")


def test_the_edge_is_weighted_by_what_was_staked():
    steps = read_steps("mine", {"step": [{"bet": "1 on red"}, {"bet": "3 on 17"}]})
    result = simulate(steps, spins=6, exact=True)
    assert 1 / 74 < result.house_edge < 1 / 37
    assert result.expected_cost == pytest.approx(100 - result.mean_final)
