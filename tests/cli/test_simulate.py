import json
import subprocess
import sys
from decimal import Decimal

import pytest

from croupier.lab import simulate
from tests.lab.ctrl_c import press_ctrl_c

STATISTICS = {"mean_final", "sd_final", "mean_spins", "mean_staked", "p_ruin", "p_goal", "p_ahead"}


def test_sampled_json(croupier):
    answer = croupier("simulate", "paroli", "--sessions", 500, "--seed", 7, "--bankroll", 1000, "--json").json
    assert (answer["sessions"], answer["total_spins"], answer["seed"], answer["p_goal"]) == (500, 50_000, 7, 0)
    assert answer["seconds"] > 0
    assert answer["house_edge"] == "1/74"
    assert all(answer["intervals"][key][0] <= answer[key] <= answer["intervals"][key][1] for key in STATISTICS)
    assert answer["percentiles"].keys() == {"final", "drawdown", "losing_run", "largest_stake", "peak", "lowest"}


def test_exact_json_has_the_whole_distribution(croupier):
    options = "--house american --bankroll 63 --goal 64 --exact --json"
    answer = croupier("simulate", "martingale", *options.split()).json
    assert answer.keys() >= STATISTICS
    assert "sessions" not in answer
    assert answer["distribution"]["finals"] == [0, 64]
    assert answer["distribution"]["chances"] == pytest.approx([(20 / 38) ** 6, 1 - (20 / 38) ** 6])


def test_the_json_is_what_python_gives_with_the_same_defaults(croupier):
    answer = croupier("simulate", "martingale", "--sessions", 50, "--seed", 1, "--json").json
    result = simulate("martingale", sessions=50, seed=1)
    attributes = {name: value for name, value in vars(result).items() if name[0] != "_" and value is not None}
    assert answer | {"seconds": 0} == json.loads(json.dumps(attributes | {"seconds": 0}, default=str))


def test_every_option_reaches_the_play(croupier):
    options = "--house monte-carlo --on odd --unit 2 --bankroll 40 --goal 90 --spins 6 --max-bet 12 --at-max restart"
    more = ["--when-short", "all-in", "--after", "1 black", "--on-zero", "prison", "--line", "2,1", "--exact"]
    text = " ".join(croupier("simulate", "labouchere", *options.split(), *more).out.split())
    assert (
        "House: monte-carlo, single-zero wheel; on zero an even chance goes to prison. One unit is 2 on odd. "
        "A stake over 6 units restarts the system. A stake over the bankroll goes all in. "
        "Betting waits for black 1 time running. A session starts with 40 and ends on reaching 90, after 6 spins,"
    ) in text


def test_a_trace_adds_up_to_the_first_session(croupier):
    arguments = ("simulate", "dalembert", "--on-zero", "prison", "--sessions", 1, "--seed", 3, "--trace")
    answer, bankroll = croupier(*arguments, "--json").json, Decimal(100)
    for line in answer["trace"]:
        bankroll += Decimal(line["returned"]) - Decimal(line["stake"])
        assert line["bankroll"] == str(bankroll)
    assert (float(bankroll), len(answer["trace"])) == (answer["mean_final"], answer["total_spins"])
    assert f"Final: {bankroll}." in croupier(*arguments).out


def test_several_systems_are_one_object(croupier):
    answer = croupier("simulate", "flat", "martingale", "--spins", 5, "--exact", "--json").json
    assert [each["system"] for each in answer["systems"]] == ["flat", "martingale"]


def test_a_report_is_written_beside_the_json(croupier, tmp_path):
    assert croupier("simulate", "flat", "--exact", "--report", tmp_path / "flat.html", "--json").json["exact"]
    assert "flat: what to expect" in (tmp_path / "flat.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["martingal"], "Did you mean martingale?"),
        (["reverse-martingale"], "Did you mean paroli?"),
        (["missing.py"], "cannot be read"),
        (["flat", "--goal", 50], "must be above the bankroll"),
        (["flat", "--unit", 5000], "maximum"),
        (["flat", "--spins", "many"], "--spins"),
        (["flat", "--report", "notes.txt"], ".html"),
        (["labouchere", "--line", "1,0"], "each 1 or more"),
        (["flat", "--after", 5, "black"], 'quotes if it has a space, as in --unit 5 --after "5 black"'),
        (["flat", "parolli"], "Did you mean paroli?"),
        (["x" * 5000], "The systems are flat,"),
        (["flat"] * 11, "side by side"),
    ],
)
def test_bad_input_gets_one_plain_message(croupier, arguments, cause):
    done = croupier("simulate", *arguments)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize(
    ("saved", "typed", "advice"),
    [("mine.toml", "mine", "Did you mean mine.toml?"), ("{a}.toml.txt", "{a}.toml.txt", "ends in .toml or .py")],
)
def test_a_misnamed_file_is_noticed(croupier, monkeypatch, tmp_path, saved, typed, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / saved).touch()
    assert advice in croupier("simulate", typed).err


def test_ctrl_c_prints_what_was_done(croupier, monkeypatch):
    press_ctrl_c(monkeypatch, at_batch=2)
    done = croupier("simulate", "flat", "--sessions", 10**9)
    assert done.status == 130
    assert done.out.startswith("Stopped early.")


@pytest.mark.parametrize(("argument", "status", "words"), [("--help", 0, "Examples:"), ("flat", 2, "lab extra")])
def test_without_the_lab_extra(argument, status, words):
    program = "import sys; sys.modules['numpy'] = None; from croupier.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "simulate", argument], capture_output=True, text=True)
    assert done.returncode == status
    assert words in done.stdout + done.stderr
