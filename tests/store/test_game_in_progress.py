"""A game that began under Croupier 2.0.0 ends under its rules. That release wrote both files, which are never remade.

In its raffle, one guest came late, two never bet, one was removed, and the bank made good a debt of another.
`places` is how 2.0.0 itself ended the game after the commands below.
"""

import io
import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from croupier.record.verifying import verify_record
from croupier.store.backup import opened_backup
from croupier.store.database import Database
from croupier.store.restoring import restore_rooms
from tests.game.party import seeds
from tests.serving import Server
from tests.store.test_first_version import ask, cut_to

FIXTURE = Path(__file__).with_name("version-2-game.db")
THEN = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.usefixtures("forked_workers")
@pytest.mark.parametrize("restored", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_everybody_is_admitted_and_the_next_game_has_the_new_rules(tmp_path, restored):
    place, path, host, now, ids = str(tmp_path / "rooms.db"), THEN["path"], THEN["host"], [THEN["now"]], count()
    if restored:
        with opened_backup(FIXTURE) as backup, Database(place, create=True) as database:
            restore_rooms(backup, database, set(), now[0], seeds([5]), replace=False)
    else:
        shutil.copy(FIXTURE, place)

    def do(kind, **fields):
        order = {"id": str(next(ids)), "type": kind, "table": "t1", **fields}
        ask(server, f"{path}/commands", host, order).raise_for_status()
        now[0] += 5000
        return ask(server, path, host).json()

    with Server(place, clock=lambda: now[0], new_seed=seeds([6, 7])) as server:
        assert restored or cut_to(THEN["view"], ask(server, path, host).json()) == THEN["view"]
        server.http.post(f"{path}/guests", json={"name": "Gil"}).raise_for_status()
        do("close")
        do("result", pocket="2")
        do("finish_game")
        do("reveal", place=3)
        assert len(ask(server, path, THEN["guest"]).json()["game"]["places"]) == 1
        places = cut_to(THEN["places"], do("reveal", place=1)["game"]["places"])
        # A restore gives the raffle a new seed, and so another order.
        assert sorted(places, key=str) == sorted(THEN["places"], key=str) if restored else places == THEN["places"]
        do("start_game", prize="raffle")
        view = do("end_evening")
        assert [place["name"] for place in view["game"]["places"]] == ["Ed"]
        games = ask(server, f"{path}/games", host).json()["games"]
        assert [len(game["places"]) for game in games] == [5, 6, 1]
        verdict = verify_record(io.BytesIO(ask(server, f"{path}/record", host).content), view["head"])
        assert (verdict.problem, verdict.games[1].removed, verdict.games[1].resealed) == (None, ["g4"], restored)
