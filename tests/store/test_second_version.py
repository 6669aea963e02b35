"""Every later version must open this database whole. Neither of its two files is ever made again.

Its room has a house of the host's own, a round that was reopened, and a guest who owes money after a correction.
"""

import io
import json
import shutil
from pathlib import Path

import pytest

from croupier.record.verifying import verify_record
from tests.databases import run_sql
from tests.serving import Server
from tests.store.test_first_version import ask, cut_to

FIXTURE = Path(__file__).with_name("version-2.db")
THEN = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.usefixtures("forked_workers")
@pytest.mark.parametrize("snapshots", [True, False])
def test_it_answers_as_it_did_and_plays_on(tmp_path, snapshots):
    place, path, host = shutil.copy(FIXTURE, tmp_path), THEN["path"], THEN["host"]
    if not snapshots:
        run_sql(place, "DELETE FROM snapshots")
    with Server(place, clock=lambda: THEN["now"]) as server:
        for route, then in THEN["looks"].items():
            assert cut_to(then, ask(server, path + route, host).json()) == then
        order = {"id": "last", "type": "result", "table": "t1", "round": 1, "pocket": "1"}
        ask(server, f"{path}/commands", host, order).raise_for_status()
        view = ask(server, path, host).json()
        # As if 000 had never been entered: 10 was lost on it, and 1,000 won on red.
        assert view["guests"][0]["purse"] == "1990.00"
        assert verify_record(io.BytesIO(ask(server, f"{path}/record", host).content), view["head"]).problem is None
