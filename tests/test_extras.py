import json

import pytest

from croupier.extras import _command

GIT = json.dumps({"url": "https://example.org/c", "vcs_info": {"vcs": "git", "commit_id": "abc"}})
WANTED = '"croupier[lab] @ git+https://example.org/c@abc"'


@pytest.mark.parametrize(
    ("folder", "file", "text", "command"),
    [
        ("tools/croupier", "uv-receipt.toml", "", "uv tool install --force {wanted}"),
        ("venvs/croupier", "pipx_metadata.json", "", "pipx install --force {wanted}"),
        ("archive-v0/x", "pyvenv.cfg", "home = h\nuv = 1", "uvx --from {wanted} croupier ..."),
        ("venv", "pyvenv.cfg", "home = h\nuv = 1", 'uv pip install --python "{environment}" {wanted}'),
        ("venv", "pyvenv.cfg", "home = h", "pip install {wanted}"),
    ],
)
def test_the_advice_names_the_installer_that_was_used(tmp_path, folder, file, text, command):
    environment = tmp_path / folder
    environment.mkdir(parents=True)
    (environment / file).write_text(text)
    assert _command("lab", environment, GIT) == command.format(wanted=WANTED, environment=environment)


def test_the_advice_always_names_a_source(tmp_path):
    wheel = json.dumps({"url": "file:///c.whl", "archive_info": {}})
    assert _command("lab", tmp_path, wheel) == 'pip install "croupier[lab] @ file:///c.whl"'
    assert _command("lab", tmp_path, None) == 'pip install ".[lab]"'
