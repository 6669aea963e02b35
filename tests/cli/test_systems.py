import json

import pytest

from croupier.lab.systems.loading import BUILT_IN


def test_every_system_has_a_line(croupier):
    assert [line.split()[0] for line in croupier("systems").out.splitlines()] == list(BUILT_IN)
    assert {each["kind"] for each in json.loads(croupier("systems", "--json").out)["systems"]} == {
        "stake",
        "bets",
        "solved",
        "steps",
    }


@pytest.mark.parametrize(("name", "file"), [("Two Dozens", "mine.toml"), ("hollandish", "mine.py")])
def test_a_printed_file_plays_as_the_built_in_does(croupier, tmp_path, name, file):
    (tmp_path / file).write_text(croupier("systems", name).out, encoding="utf-8")
    done = croupier("simulate", name, str(tmp_path / file), "--spins", "6", "--stop-loss", "3", "--exact", "--json")
    theirs, mine = json.loads(done.out)["systems"]
    assert theirs["p_stopped"] > 0
    assert mine | {"system": ""} == theirs | {"system": ""}


def test_on_is_refused_even_when_it_names_the_default(croupier):
    assert "leave out --on" in croupier("simulate", "james-bond", "--on", "red").err


@pytest.mark.parametrize("command", [["audit"], ["replay", "flat"]])
def test_a_report_never_overwrites_the_spins(croupier, tmp_path, command):
    (spins := tmp_path / "spins.html").write_text("1 2 3", encoding="utf-8")
    done = croupier(*command, str(spins), "--report", str(tmp_path / "." / "spins.html"))
    assert (done.status, spins.read_text(encoding="utf-8")) == (2, "1 2 3")
    assert "is being read" in done.err
