"""Every later version must open this database whole. Neither of its two files is ever made again.

version-1.db holds an ended evening, and one in mid-play with every kind of event: a choice is pending at one table, a
stake is in prison at another, and a ball is running at a third. version-1.json holds what its server then answered.
"""

import io
import json
import shutil
from pathlib import Path

import pytest

from croupier.record.verifying import verify_record
from tests.databases import run_sql
from tests.serving import Server

FIXTURE = Path(__file__).with_name("version-1.db")
THEN = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))
IN_PLAY, ENDED = THEN["looks"][:2]


@pytest.fixture(params=["as it is", "without snapshots", "restored to postgres"])
def server(request, tmp_path, croupier):
    place, now = shutil.copy(FIXTURE, tmp_path), [THEN["now"]]
    if request.param == "without snapshots":
        run_sql(place, "DELETE FROM snapshots")
    elif request.param == "restored to postgres":
        backup, place = place, request.getfixturevalue("postgres_url")
        assert croupier("restore", backup, "--db", place).status == 0
    with Server(place, clock=lambda: now[0]) as server:
        server.now = now
        yield server


def ask(server, path, token, body=None):
    return server.http.request("POST" if body else "GET", path, json=body, headers={"Authorization": f"Bearer {token}"})


def cut_to(then, now):
    """Today's answer without the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: cut_to(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


def test_it_answers_as_it_did(server):
    for sent in THEN["sent"]:
        answer = ask(server, f"{IN_PLAY['path']}/commands", sent["token"], sent["command"]).json()
        assert cut_to(sent["answer"], answer) == sent["answer"]
    for look in THEN["looks"]:
        assert cut_to(look["answer"], ask(server, look["path"], look["token"]).json()) == look["answer"]
    assert ask(server, IN_PLAY["path"], THEN["revoked"]).status_code == 401
    for room in (IN_PLAY, ENDED):
        record = ask(server, f"{room['path']}/record", room["token"]).content
        assert verify_record(io.BytesIO(record), room["answer"]["head"]).problem is None


def test_its_evening_plays_on(server):
    path, host = IN_PLAY["path"], IN_PLAY["token"]
    invite = THEN["looks"][2]["answer"]["invite"]
    assert server.http.post(f"{path}/guests", json={"name": "Cy", "invite": invite}).status_code == 200
    for command in (
        {"type": "choose", "table": "t1", "guest": "g1", "position": "low", "choice": "half"},
        {"type": "spin", "table": "t3", "guest": "g3"},
    ):
        ask(server, f"{path}/commands", host, {"id": command["type"], **command}).raise_for_status()
    server.now[0] += 10_000
    view = ask(server, path, host).json()
    assert [table["tally"] for table in view["tables"]] == [["0", "32", "0"], ["8"], ["0", "7"], ["3"]]
    # Half of 60 comes back, 40 on even is lost from prison, and 10 on 3 wins.
    assert [guest["purse"] for guest in view["guests"][:4]] == ["2110.00", "2405.00", "1975.00", "1200.00"]
    assert view["guests"][2]["prison"] == []
    record = ask(server, f"{path}/record", host).content
    assert verify_record(io.BytesIO(record), view["head"]).problem is None
