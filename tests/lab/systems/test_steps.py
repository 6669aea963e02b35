from pathlib import Path

import pytest
from hypothesis import given

from croupier import Refusal
from croupier.lab import replay, simulate
from croupier.lab.systems.loading import load_system
from croupier.lab.systems.steps import read_steps, steps_keys, write_steps
from tests.examples import examples
from tests.lab.evenings import plan_of, traced
from tests.lab.steps_player import steps_players

FORMAT_1 = Path(__file__).parent / "steps-1.toml"
FORMAT_2 = FORMAT_1.with_name("steps-2.toml")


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


def test_a_file_in_the_second_format_plays_as_its_rules_say():
    trace = traced(FORMAT_2, [36, 1, 1, 4, 0, 2, 3, 36, 2, 2], house="european")
    assert [(spin.step, spin.slip) for spin in trace] == [
        (1, "2 on 1/2/3; 2 on 4/5/6"),
        (1, "5 on 1/2/3; 5 on 4/5/6"),
        (1, "5 on 4/5/6"),
        (1, "11 on 4/5/6"),
        (1, "2 on 1/2/3; 2 on 4/5/6"),
        (2, ""),
        (2, ""),
        (3, "2 on red; 1 on 17"),
        (3, "2 on red; 1 on 17"),
        (3, "2 on red; 4 on 17"),
    ]


@pytest.mark.parametrize(
    "text",
    ['format = "2"\n{}', "```toml\n{}\n```", "Here is the file:\n\n```\nformat = 2\n{}\n```\nGood luck!"],
    ids=["quoted format", "code block", "code block in a message"],
)
def test_a_pasted_file_reads_the_same_as_a_clean_one(text):
    clean = '[[step]]\nbet = "1 on red"\nlost = "level +1"'
    assert read_steps("mine", text.format(clean)) == read_steps("mine", clean)


def test_a_file_is_written_in_the_oldest_format_that_holds_it():
    assert [steps_keys(load_system(file))["format"] for file in (FORMAT_1, FORMAT_2)] == [1, 2]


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
        ({"loss": "stop"}, "loss", "Did you mean lost"),
        ({"stop_loss": 50}, "stop_loss", "an option of the command, --stop-loss"),
        ({"per_level": "1 on blak"}, "per_level", "nearest legal bet is black"),
        ({"bet": "1 on hottest dozen"}, "bet", 'how many spins .* "hottest dozen in 37"'),
        ({"bet": "4 on coldest 4 dozens in 9"}, "bet", "from 1 to 3"),
        ({"lost": "Double"}, "lost", "Did you mean level [*]2"),
        ({"won": "repeat"}, "won", "Did you mean same"),
        ({"lost": "levle +1"}, "lost", "Did you mean level [+]1"),
        ({"lost": "level *1000, level *2"}, "lost", "by 1,000 in all"),
        ({"rules": [{"if": "new hihg", "then": 1}]}, "rules", "Did you mean new-high"),
        ({"rules": [{"if": "won and ahead", "then": 1}]}, "rules", "in a list"),
        ({"rules": [{"if": "hit 1, 40", "then": 1}]}, "rules", "40"),
        ({"rules": [{"if": "won", "then": "restart at 3"}]}, "rules", "no step 3"),
        ({"rules": [{"when": "won", "then": 1}]}, "rules", "the keys if and then"),
        ({"level": 2}, "level", "above the first"),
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
        ("format = 3", "later version"),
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
