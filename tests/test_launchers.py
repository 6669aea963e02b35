"""The launchers, with stand-ins for uv, its installer and the server. The one for Windows is only read here."""

import os
import re
import shutil
import subprocess
import sys
import webbrowser
from pathlib import Path

import pytest

from croupier.cli import launch
from croupier.server.run import listen

ROOT = Path(__file__).parents[1]
MAC = "Start on Mac.command"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="these are shell scripts")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def folder(tmp_path):
    """A downloaded copy, on a computer that has neither uv nor Python."""
    folder = tmp_path / "Téléchargés (2) & co"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in (MAC, "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    launcher = folder / MAC
    launcher.write_text(re.sub("(?m)^PATH=.*", "", launcher.read_text()))
    script(folder / ".venv/bin/python", 'echo "python $*"')
    script(tmp_path / "bin/curl", "exit 6")
    for tool in ("sh", "dirname", "cp", "mkdir"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    return folder


def double_click(folder, typed=""):
    environment = {"PATH": str(folder.parent / "bin")}
    return subprocess.run([folder / MAC], input=typed, env=environment, capture_output=True, text=True, check=False)


@posix_only
def test_the_installer_runs_only_after_a_yes(folder, tmp_path):
    script(tmp_path / "uv", "true")
    install = f'mkdir -p "$UV_UNMANAGED_INSTALL"; cp "{tmp_path}/uv" "$UV_UNMANAGED_INSTALL"'
    script(tmp_path / "bin/curl", f"echo '{install}'")
    for typed in ("", "\n", "n\n"):
        assert "Nothing was installed" in double_click(folder, typed).stdout
    assert not (folder / ".tools").exists()
    assert double_click(folder, "Yes\n").stdout.endswith("python -m croupier.cli.launch\n")
    assert "installer" not in double_click(folder).stdout


@posix_only
def test_a_failure_stays_on_the_screen(folder, tmp_path):
    assert "uv could not be installed" in double_click(folder, "y\n").stdout
    script(tmp_path / "bin/uv", '[ "$1" = --version ] || { echo no network >&2; exit 1; }')
    done = double_click(folder)
    assert (done.returncode, done.stderr) == (1, "no network\n")
    assert re.search("Croupier could not be installed.*\nPress Return", done.stdout)


@posix_only
def test_the_lab_is_installed_without_numba_where_that_has_no_wheel(folder, tmp_path):
    script(tmp_path / "bin/uv", 'case "$*" in *"--extra lab "*) exit 1;; *without-numba*) echo "plain lab";; esac')
    assert double_click(folder).stdout.endswith("plain lab\npython -m croupier.cli.launch\n")


def test_each_launcher_has_the_line_endings_and_the_mode_that_its_system_needs():
    batch = (ROOT / "Start on Windows.bat").read_bytes().decode("ascii")
    assert batch.count("\n") == batch.count("\r\n")
    assert set(re.findall(r"goto (\w+)", batch)) == set(re.findall(r"(?m)^:(\w+)", batch))
    assert b"\r" not in (ROOT / MAC).read_bytes()
    assert os.access(ROOT / MAC, os.X_OK)


def test_a_busy_port_is_passed_over_and_a_second_double_click_opens_the_first_server(tmp_path, monkeypatch):
    def serve():
        served.append(sys.argv[1:])
        launch.launch(tmp_path)

    served, opened = [], []
    with listen(0) as busy:
        with listen(0) as free:
            port = free.getsockname()[1]
        monkeypatch.setattr(launch, "PORTS", [busy.getsockname()[1], port])
        monkeypatch.setattr(launch.app, "main", serve)
        monkeypatch.setattr(sys, "argv", ["launch"])
        monkeypatch.setattr(webbrowser, "open", opened.append)
        launch.launch(tmp_path)
    assert (served, opened) == ([["serve", "--port", str(port)]], [f"http://127.0.0.1:{port}/"])
