import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import croupier as package
from croupier.lab import simulate
from croupier.lab.questions import built_in, simulated
from croupier.lab.questions.asked import command
from croupier.lab.questions.showing import line
from croupier.rules.house_file import OWN_HOUSE, load_house
from croupier.rules.house_format import read_house
from croupier.server.api import lab_runs
from croupier.server.api.lab_questions import read_question
from tests.lab.spins.shapes import spun

SOURCE = Path(package.__file__).parent
WORDS = json.loads((SOURCE / "web/locales/en/lab.json").read_text("utf-8"))
LADDER = {"title": "Ann's <b>ladder", "step": [{"bet": "1 on red"}, {"bet": "2 on latest dozen", "lost": "stop"}]}


def ask(kind, upload=b"", **question):
    """The answer, or else the refusal, by the way that a worker takes."""
    question = read_question(json.dumps({"kind": kind, **question}).encode(), 10**5)
    house = question.pop("house", None)
    if house:
        house = load_house(house) if isinstance(house, str) else read_house(OWN_HOUSE, house)
    return next(iter(json.loads(lab_runs.answer(question, house, upload)).values()))


def run(croupier, answer, *more):
    return croupier(*shlex.split(answer["command"])[1:], *more)


def verdict_of(answer):
    return "\n".join(" ".join(each["text"] for each in paragraph) for paragraph in answer["verdict"])


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "method", [{}, pytest.param({"sessions": 500, "seed": 7}, marks=pytest.mark.exhaustive)], ids=["solved", "sampled"]
)
def test_the_command_that_is_shown_gives_the_same_figures(croupier, tmp_path, monkeypatch, method):
    monkeypatch.chdir(tmp_path)
    file = ask("steps-file", keys=LADDER)
    Path(file["name"]).write_text(file["text"])
    terms = {"on": "dozen 2", "bankroll": "30", "spins": 12, "goal": "40", "stop_loss": "20", "max_bet": "4"}
    answer = ask("simulate", house="european", systems=["martingale", LADDER], terms=terms, **method)
    for shown, printed in zip(answer["systems"], run(croupier, answer, "--json").json["systems"], strict=True):
        assert {name: each["value"] for name, each in shown["figures"].items()}.items() <= printed.items()
        assert shown["said"][0]["text"] in squeezed(run(croupier, answer).out)
        bars, gain, loss = shown["charts"]["endings"]["bars"], shown["charts"]["gain"], shown["charts"]["loss"]
        ahead = printed["p_ahead"]
        assert 30 + ahead * gain - (1 - ahead) * loss == pytest.approx(printed["mean_final"])
        assert sum(bar["share"] for bar in bars) == pytest.approx(1)
        assert sum(bar["share"] for bar in bars if bar["least"] > 30) == pytest.approx(ahead)


@pytest.mark.exhaustive
def test_what_cannot_be_solved_is_sampled_for_no_longer_than_its_time(croupier, monkeypatch):
    monkeypatch.setattr(simulated, "SAMPLING_SECONDS", 1e-9)
    answer = ask("simulate", house="european", systems=["labouchere"], terms={"bankroll": "999"}, charts=False)
    assert (answer["stopped_early"], answer["may_be_solved"]) == (True, True)
    assert run(croupier, answer, "--json").json["mean_final"] == answer["systems"][0]["figures"]["mean_final"]["value"]


@pytest.mark.parametrize(("name", "text"), [("mine.py", "open('ran', 'w')"), ("mine.toml", '[[step]]\nbet="1 on red"')])
def test_no_name_is_taken_for_a_path(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(text)
    assert ask("simulate", house="french", systems=[name])["code"] == "unknown_system"
    assert ask("draw", house="french", name=name)["code"] == "steps_file"
    Path("spins.txt").write_text("17 4 9")
    assert ask("audit", file={"name": "spins.txt"})["code"] == "no_spins"
    assert not Path("ran").exists()


def test_the_sessions_to_watch_add_up():
    watched = ask("watch", house="european", systems=[LADDER], terms={"spins": 10})
    finals = [float(watched[which]["final"]) for which in ("worst", "typical", "best")]
    assert finals[0] < finals[1] < finals[2]
    for spins in (watched[which]["spins"] for which in ("worst", "typical", "best")):
        nets = [float(spin["returned"]) - float(spin["stake"]) for spin in spins]
        assert (100 + np.cumsum(nets)).tolist() == [float(spin["bankroll"]) for spin in spins]
        assert (spins[0]["slip"], spins[0]["step"]) == ("1 on red", 1)


def test_a_slip_and_a_file_become_chips():
    slip = ask("draw", house="european", slip="10 on red; 5 on orphelins")
    bets = {bet["name"]: bet["units"] for bet in slip["drawing"]["steps"][0]["bets"]}
    assert (bets, slip["unit"]) == ({"red": 10, "1": 1, "6/9": 1, "14/17": 1, "17/20": 1, "31/34": 1}, "1.00")
    file = b'[[step]]\r\nbet = "1 on rouge; 2 on red; 6 on other dozens"\r\nwait = "6 not first 12"\r\nlost = 1'
    (step,) = ask("draw", file, house="european", name="mine.toml")["drawing"]["steps"]
    assert step["bets"] == [{"name": "red", "units": 3}, {"name": "other dozens", "units": 3}]
    assert (step["wait"], step["lost"]) == (
        {"length": 6, "negated": True, "bet": "dozen 1"},
        [{"word": "step", "number": 1}],
    )
    refusal = ask("draw", house="european", keys={"step": [{"bet": "1 on red"}, {"bet": "1 on 00"}]})
    assert (refusal["code"], refusal["details"]["step"]) == ("steps_file", 2)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("a,b\n17,3\n4,30\n22,9\n", [["column", "a", None], ["column", "b", None], ["column", "all", None]]),
        ("a,a\n17,3\n4,30\n22,9\n", [["column", "1", None], ["column", "a", None], ["column", "all", None]]),
        ("table,number\nA,17\nB,4\nA,9\n", [["table", "A", 2], ["table", "B", 1], ["table", "all", None]]),
        ("17\n4\n99\n9\n", [["skip_invalid", True, None]]),
        ("07\n00\n31\n04\n", [["wheel", "single-zero", None], ["wheel", "double-zero", None]]),
    ],
)
def test_each_way_that_is_offered_reads_the_file_as_its_command_does(croupier, tmp_path, monkeypatch, text, ways):
    monkeypatch.chdir(tmp_path)
    Path("-my spins.csv").write_text(text)
    assert ask("audit", text.encode(), file={"name": "-my spins.csv"})["ways"] == ways
    seen = []
    for option, value, _ in ways:
        answer = ask("audit", text.encode(), file={"name": "-my spins.csv", option: value})
        printed = run(croupier, answer, "--json").json
        seen.append({each["pocket"]: each["count"] for each in answer["counts"]})
        assert (seen[-1], verdict_of(answer)) == (printed["counts"], printed["verdict"])
    assert len({json.dumps(each) for each in seen}) == len(ways)


@pytest.mark.exhaustive
def test_a_replay_says_what_its_command_says(croupier, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("spins.txt").write_bytes(spins := b"2 4 1 0 17 32 5 5 9")
    file = {"name": "spins.txt", "newest_first": False}
    answer = ask("replay", spins, house="french", systems=["martingale"], terms={"goal": "101"}, file=file, repeat=True)
    (system,) = answer["systems"]
    assert all(each["text"] in squeezed(run(croupier, answer).out) for each in system["said"])
    assert system["path"][-1] == [9, system["final"]]


def test_a_long_path_keeps_its_deepest_fall():
    path = np.full(100_000, 50.0)
    path[54_321] = 1
    assert (54_321, 1) in line(path)
    assert len(line(path)) < 310


def test_tapped_spins_are_never_guessed_at_and_their_command_agrees(croupier, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("spins.csv").write_text("1\n2\n3")
    answer = ask("audit", b"1\n2\n3", file={"name": "spins.csv", "wheel": "double-zero"}, tapped=True, ongoing=True)
    assert [each["pocket"] for each in answer["read"]["first"]] == ["1", "2", "3"]
    assert verdict_of(answer) == run(croupier, answer, "--json").json["verdict"]
    assert "--ongoing" in answer["command"]


@pytest.mark.parametrize(
    ("rules", "slip", "flat_stake"),
    [
        (
            {"smallest_chip": 5, "limits": {"inside": {"minimum": 5}, "outside": {"minimum": 5}}},
            "10 on red; 5 on 17",
            5,
        ),
        ({"limits": {"outside": {"minimum": 10}}}, "10 on red; 5 on 17", 10),
        ({"limits": {"outside": {"minimum": 10}}}, "14 on red; 1 on 17", 10),
    ],
)
def test_a_slip_is_tested_and_compared_at_its_own_stakes_whatever_the_minimums(rules, slip, flat_stake):
    house = {"wheel": "single-zero", "zero": "lose", **rules}
    drawn = ask("draw", house=house, slip=slip)
    bet = "; ".join(f"{each['units']} on {each['name']}" for each in drawn["drawing"]["steps"][0]["bets"])
    terms = {"unit": drawn["unit"], "spins": 1}
    answer = ask("simulate", house=house, systems=[{"step": [{"bet": bet}]}, "flat"], terms=terms, charts=False)
    assert [each["figures"]["mean_staked"]["value"] for each in answer["systems"]] == pytest.approx([15, flat_stake])
    assert len(answer["notes"]) == (flat_stake == 10)


HIGH_TABLE = {
    "wheel": "single-zero",
    "zero": "lose",
    "smallest_chip": 2,
    "limits": {"inside": {"minimum": 4}, "outside": {"minimum": 10}},
}


@pytest.mark.parametrize(
    "name",
    [
        name if name in ("follow-the-colour", "best") else pytest.param(name, marks=pytest.mark.exhaustive)
        for name in (each["name"] for each in built_in()["systems"] if not each["takes_bet"])
    ],
)
def test_a_built_in_system_that_chooses_its_bets_is_raised_to_a_tables_minimums(name):
    terms = {"bankroll": "200", "goal": "220", "spins": 40 if name in ("repeaters", "hot-numbers") else 7}
    method = {"sessions": 20} if terms["spins"] > 7 else {}
    answer = ask("simulate", house=HIGH_TABLE, systems=[name], terms=terms, charts=False, **method)
    assert [each["code"] for each in answer["notes"]] == ["lab.raised-unit"]
    assert answer["systems"][0]["figures"]["mean_staked"]["value"] > 0
    assert f"--unit {answer['unit']:.0f} " in answer["command"]


def test_a_drawn_system_keeps_its_stakes_beside_a_built_in_one_that_is_raised(croupier, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    slip = {"step": [{"bet": "7 on red"}]}
    question = {"systems": [slip, "follow-the-colour"], "terms": {"unit": "2", "spins": 2}, "charts": False}
    answer = ask("simulate", house=HIGH_TABLE, **question)
    staked = [each["figures"]["mean_staked"]["value"] for each in answer["systems"]]
    assert staked == pytest.approx([28, 10 * 36 / 37])
    for file in (ask("steps-file", keys=slip), *answer["files"]):
        Path(file["name"]).write_text(file["text"])
    printed = run(croupier, answer, "--house", "european", "--json").json["systems"]
    assert [each["mean_staked"] for each in printed] == pytest.approx(staked)


@pytest.mark.parametrize(
    "method", [{}, pytest.param({"sessions": 200, "seed": 7}, marks=pytest.mark.exhaustive)], ids=["solved", "sampled"]
)
def test_many_settings_on_a_biased_wheel_are_the_commands_and_only_a_sample_is_warned_of(croupier, method):
    question = {"systems": ["flat", "paroli"], "terms": {"spins": 4}, "bias": "1=10%", **method}
    answer = ask("vary", house="european", vary={"unit": ["1", "3"], "goal": ["102", "104"]}, **question)
    for row, printed in zip(answer["rows"], run(croupier, answer, "--json").json["systems"], strict=True):
        assert (question["systems"][row["system"]], row["varied"]) == (printed["system"], printed["varied"])
        assert {name: each["value"] for name, each in row["figures"].items()}.items() <= printed.items()
    ends = answer["said"][0]["details"]
    assert answer["rows"][ends["at_high"]]["figures"]["p_goal"]["value"] == ends["high"]
    assert ("varied.luckiest" in [each["code"] for each in answer["warnings"]]) == bool(method)


def test_an_audit_gives_the_wheel_that_bias_from_plays_and_none_for_fair_spins():
    spins = [*spun(2000), *["17"] * 70]
    np.random.default_rng(1).shuffle(spins)
    bias = ask("audit", " ".join(spins).encode(), file={"name": "s.txt"})["bias"]
    typed, estimated = (simulate("flat", spins=1, exact=True, **way) for way in ({"bias": bias}, {"bias_from": spins}))
    assert typed.bias == pytest.approx(estimated.bias, abs=2e-5)
    assert "only if the real wheel is like this one" in " ".join(str(typed).split())
    assert ask("audit", " ".join(spun(2000)).encode(), file={"name": "s.txt"})["bias"] is None


@pytest.mark.parametrize("name", built_in()["gallery"])
def test_every_shape_of_the_gallery_has_words_and_meets_a_tables_minimums(name):
    house = {"wheel": "double-zero", "zero": "lose", "limits": {"inside": {"minimum": 5}, "outside": {"minimum": 5}}}
    steps = ask("draw", house=house, keys=built_in()["gallery"][name], fit_to="2")["drawing"]["steps"]
    assert min(bet["units"] for step in steps for bet in step["bets"]) == 3
    assert {f"lab.shape.{name}", f"lab.shape.{name}.about"} <= WORDS.keys()


def test_a_files_comments_are_kept_and_stay_comments():
    text = b"""# a\ntitle = "b \\" # c" # d\nnotes = ['# e', '''\n# f''']\n[[step]]\nbet = "1 on red"#g 'h'\r\n"""
    assert ask("draw", text, house="european")["drawing"]["comments"] == ["a", "d", "g 'h'"]
    assert ask("steps-file", keys=LADDER, comments=["a\nlevel = 9"])["text"].startswith("# a level = 9\nformat = 1")


def test_what_was_passed_over_reaches_the_page_and_the_commands(croupier, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.txt").write_text(
        text := "Nr,Number\n" + "".join(f"{at},{n}\n" for at, n in enumerate(spun(60))) + "\nHot numbers: 17 4 32\n"
    )
    for kind, question in {"audit": {}, "replay": {"house": "french", "systems": ["flat"]}}.items():
        answer = ask(kind, text.encode(), file={"name": "s.txt"}, **question)
        (left_out,) = run(croupier, answer, "--json").json["passed_over"]
        assert [each["text"] for each in answer["read"]["passed_over"]] == [left_out]
        assert squeezed(run(croupier, answer).out).count(left_out) == 1


def test_different_systems_never_share_a_file_name():
    systems = [
        LADDER | {"title": "Uncle"},
        LADDER | {"title": "Uncle+"},
        {"title": "Uncle", "step": LADDER["step"][:1]},
    ]
    assert len({ask("steps-file", keys=each)["name"] for each in systems}) == 3


def test_a_command_is_quoted_in_a_way_that_windows_reads_too():
    assert (
        command("audit", ["Ann's spins.csv"], {"column": "a,b"}) == 'croupier audit "Ann\'s spins.csv" --column "a,b"'
    )
    for name in ("$HOME", "`x`", 'a"b', "a\\", "hey!", "", "é *"):
        assert shlex.split(command("audit", [name], {}))[2:] == [name]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("kind", "question", "french"),
    [
        ("audit", {}, "Plus long écart"),
        ("replay", {"house": "french", "systems": ["martingale"], "repeat": True}, "Partie par partie"),
    ],
)
def test_a_report_comes_in_the_language_of_the_page(kind, question, french):
    spins = " ".join(spun(300)).encode()
    page = ask(kind, spins, file={"name": "s.txt"}, report=True, language="fr", **question)["report"]
    assert '<html lang="fr">' in page
    assert french in page
    assert not re.search(r"\b(the|and|spins|wheel)\b", re.sub(r"<style.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL))
    assert (
        ask(kind, spins, file={"name": "s.txt"}, report=True, language="../en", **question)["code"]
        == "unknown_language"
    )


def test_the_page_has_words_for_every_moving_bet():
    catalogue = built_in()
    keys = [f"lab.kinds.{kind}" for kind in catalogue["ranked"]]
    keys += [f"lab.moving.{name.replace(' ', '-')}" for name in catalogue["moving"]]
    assert set(keys) - WORDS.keys() == set()
