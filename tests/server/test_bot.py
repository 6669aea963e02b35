import re
from pathlib import Path

import pytest

from tests.serving import Server

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.mark.exhaustive
def test_the_documented_bot_plays(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    bot = {"__name__": "bot"}
    exec(re.search(r'title="bot.py"\n(.*?)```', PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], bot)
    with Server(tmp_path / "rooms.db", numbers=[7, 0]) as server:
        bot["play"](server.url, rounds=2)
    assert capsys.readouterr().out.splitlines() == ["Seven, red, odd and low. Purse: 1010.00", "Zero. Purse: 1000.00"]
