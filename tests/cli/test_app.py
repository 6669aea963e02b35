import errno
import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest

from croupier.cli.app import COMMANDS, _system_failed

SLOW = {"croupier.server", "croupier.store", "croupier.game", "croupier.lab", "fastapi", "sqlalchemy", "numpy"}


def python(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment)


def modules_after(code):
    done = python("-c", f"import json, sys\n{code}\nprint(json.dumps(list(sys.modules)))")
    assert done.returncode == 0, done.stderr
    return set(json.loads(done.stdout.splitlines()[-1]))


def test_the_three_quick_commands_load_nothing_slow():
    commands = [["houses"], ["settle", "1 on red", "--spins", "1"], ["odds", "1 on red"]]
    loaded = modules_after(f"from croupier.cli.app import run\nassert not any(map(run, {commands}))")
    assert "croupier.rules.odds" in loaded
    assert not loaded & SLOW


@pytest.mark.exhaustive
def test_a_system_with_few_states_is_played_without_loading_the_translator():
    command = ["simulate", "martingale", "--sessions", "10", "--json"]
    loaded = modules_after(f"from croupier.cli.app import run\nassert not run({command})")
    assert "croupier.lab.sampling.engines" in loaded
    assert not loaded & {"croupier.lab.compiler.translator.writer", "croupier.lab.compiler.native.lowering"}


@pytest.mark.exhaustive
def test_a_worker_of_the_lab_loads_neither_the_database_nor_the_game():
    loaded = modules_after("import croupier.server.workers, croupier.server.api.lab_runs as runs; runs.prepare()")
    assert "croupier.lab.questions" in loaded
    assert not loaded & {"sqlalchemy", "pydantic", "croupier.game.room"}


@pytest.mark.exhaustive
def test_an_audit_loads_neither_the_betting_systems_nor_the_game():
    loaded = modules_after("from croupier.lab import audit, read_spins")
    assert not loaded & {"croupier.lab.play.plan", "croupier.game.room"}


def test_the_library_needs_only_the_standard_library():
    added = modules_after("import croupier; croupier.House.load()") - modules_after("")
    assert {name.partition(".")[0] for name in added} - sys.stdlib_module_names == {"croupier"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(croupier, command):
    done = croupier(command, "--help")
    assert done.status == 0
    assert f"croupier {command}" in done.out.partition("Example")[2]


def test_alone_it_lists_the_commands(croupier):
    listed = croupier().out.partition("Options:")[2].split()
    assert set(COMMANDS) <= set(listed)


def test_the_version(croupier):
    assert croupier("--version").out == f"croupier {version('croupier')}\n"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["spin"], "spin"), (["odds", "--hose", "french"], "--hose"), (["odds", "10", "on", "red"], "quotes")],
)
def test_a_mistyped_command_line_exits_2(croupier, arguments, named):
    done = croupier(*arguments)
    assert (done.status, done.out) == (2, "")
    assert named in done.err


@pytest.mark.parametrize(
    ("arguments", "written"), [(["odds", "5 on 赤"], '"赤"'), (["drill", "cash", "--seed", "1"], " \u2212 ")]
)
def test_output_to_a_file_is_utf_8_where_the_system_would_use_a_code_page(arguments, written):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-m", "croupier", *arguments], capture_output=True, env=environment)
    assert written in (done.stdout + done.stderr).decode("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a device that is always full")
@pytest.mark.parametrize(
    ("command", "output"),
    [("verify", "full"), ("verify", "closed"), ("verify", "unread"), ("houses", "unread"), ("export", "full")],
)
def test_output_that_cannot_be_written_is_no_verdict(command, output):
    tests = Path(__file__).parents[1]
    arguments = {
        "verify": [tests / "record" / "version-1.jsonl"],
        "export": ["2iars77o3rn2", "--db", tests / "store" / "version-1.db"],
    }.get(command, [])
    reader, writer = os.pipe()
    os.close(reader)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "croupier", command, *arguments],
            stdout=full if output == "full" else writer,
            stderr=subprocess.PIPE,
            preexec_fn=(lambda: os.close(1)) if output == "closed" else None,
            text=True,
        )
    os.close(writer)
    if output == "unread":
        assert (done.returncode, done.stderr) == (141, "")
    else:
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert done.stderr.startswith("The output cannot be written: ")


@pytest.mark.parametrize(("file", "status"), [(None, 141), ("a?.txt", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument_that_names_no_file(monkeypatch, file, status):
    monkeypatch.setattr("croupier.cli.app.sys", SimpleNamespace(platform="win32", stderr=sys.stderr))
    assert _system_failed(OSError(errno.EINVAL, "Invalid argument", file)) == status


def test_a_missing_choice_lists_the_choices_in_one_line(croupier):
    assert "Choose from: payouts, pictures, " in croupier("drill").err
