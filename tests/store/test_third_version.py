"""Every later version must open this database whole. Neither of its two files is ever made again.

Its room has two layouts on one wheel with lucky numbers, a guest list with teams, and a game with named prizes in
progress. One guest was removed, one waits to be admitted, and the host's link was replaced.
"""

import io
import json
import shutil
from pathlib import Path

import pytest

from croupier.game.draw import digest
from croupier.record.verifying import verify_record
from tests.databases import run_sql
from tests.serving import Server
from tests.store.test_first_version import ask, cut_to

FIXTURE = Path(__file__).with_name("version-3.db")
THEN = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.usefixtures("forked_workers")
def test_it_answers_as_it_did_and_plays_on(tmp_path):
    place, path, host = shutil.copy(FIXTURE, tmp_path), THEN["path"], THEN["host"]
    with Server(place, clock=lambda: THEN["now"]) as server:
        for route, then in THEN["looks"].items():
            assert cut_to(then, ask(server, path + route, host).json()) == then
        order = {"id": "last", "type": "correct", "table": "t1", "round": 1, "pocket": "2"}
        ask(server, f"{path}/commands", host, order).raise_for_status()
        view = ask(server, path, host).json()
        assert view["guests"][2]["purse"] == "985.00"
        assert verify_record(io.BytesIO(ask(server, f"{path}/record", host).content), view["head"]).problem is None
    assert run_sql(place, "SELECT digest FROM barred") == [(digest(THEN["old_host"]),)]
