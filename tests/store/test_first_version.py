"""Every later version must open this database whole. Neither of its two files is ever made again.

version-1.db holds an ended evening, and one in mid-play with every kind of event: a choice is pending at one table, a
stake is in prison at another, and a ball is running at a third. version-1.json holds what its server then answered.
"""

import io
import json
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config

from croupier.record.verifying import verify_record
from croupier.store.postgres import Postgres
from tests.databases import run_sql
from tests.serving import Server

FIXTURE = Path(__file__).with_name("version-1.db")
THEN = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))
IN_PLAY, ENDED = THEN["looks"][:2]


@pytest.fixture(
    params=[
        "as it is",
        *(pytest.param(way, marks=pytest.mark.exhaustive) for way in ("without snapshots", "in postgres")),
    ]
)
def server(request, tmp_path):
    place, now = shutil.copy(FIXTURE, tmp_path), [THEN["now"]]
    if request.param == "without snapshots":
        run_sql(place, "DELETE FROM snapshots")
    elif request.param == "in postgres":
        place = copied_to(request.getfixturevalue("postgres_url"), place)
    with Server(place, clock=lambda: now[0]) as server:
        server.now = now
        yield server


def copied_to(url, file):
    """The same rows in the first schema, as the first release would have left them there."""
    backend = Postgres(url, serving=False)
    with backend.engine.connect() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "croupier.store:migrations")
        command.upgrade(config, "0001")
        for (table,) in run_sql(
            file, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%version'"
        ):
            if rows := run_sql(file, f"SELECT * FROM {table}"):
                connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    backend.close()
    return url


def ask(server, path, token, body=None):
    return server.http.request("POST" if body else "GET", path, json=body, headers={"Authorization": f"Bearer {token}"})


def cut_to(then, now):
    """Today's answer without the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: cut_to(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


def in_the_first_protocol(now, then):
    """A view, with the changes that CHANGELOG.md gives undone, and less the countdown that the restart began again."""
    kinds = {notice["kind"] for notice in then["notices"]}
    notices = [notice for notice in now["notices"] if notice["kind"] in kinds]
    now["notices"] = [notice | {"id": old["id"]} for notice, old in zip(notices, then["notices"], strict=True)]
    for table, old in zip(now["tables"], then["tables"], strict=True):
        table["ready"] = [guest["id"] for guest in now["guests"] if table["id"] in guest["ready"]]
        if table["result"]:
            table["result"]["payouts"] = [each for each in now["payouts"] if each["table"] == table["id"]]
        if table["phase"] == "choosing":
            table |= {"since": old["since"], "deadline": old["deadline"]}
            now["seq"] -= 1
    return now


def test_every_history_adds_up_to_its_guests_result(server):
    for room in (IN_PLAY, ENDED):
        for guest in room["answer"]["guests"]:
            history = ask(server, f"{room['path']}/history?guest={guest['id']}", room["token"]).json()
            nets = [history["held"], *(play["net"] for play in history["plays"])]
            assert sum(map(Decimal, nets)) == Decimal(guest["net"])


def test_commands_that_only_read_leave_the_file_for_its_own_version(tmp_path, croupier):
    file = shutil.copy(FIXTURE, tmp_path)
    assert len(croupier("rooms", "--db", file, "--json").json["rooms"]) == 2
    assert ENDED["answer"]["head"] in croupier("export", ENDED["answer"]["room"], "--db", file).out
    assert croupier("backup", tmp_path / "copy.db", "--db", file).status == 0
    assert run_sql(file, "SELECT * FROM croupier_version") == [("0001",)]


@pytest.mark.usefixtures("forked_workers")
def test_it_answers_as_it_did(server):
    for sent in THEN["sent"]:
        answer = ask(server, f"{IN_PLAY['path']}/commands", sent["token"], sent["command"]).json()
        assert cut_to(sent["answer"], answer) == sent["answer"]
    for look in THEN["looks"]:
        then, now = look["answer"], ask(server, look["path"], look["token"]).json()
        if "guests" in then:
            now = in_the_first_protocol(now, then)
        elif "plays" in then:
            now["plays"] = [play for play in now["plays"] if not play["notice"]]
            # What was surrendered was missing then.
            for play, old in zip(now["plays"], then["plays"], strict=True):
                if any(line.get("surrendered") for line in play["lines"]):
                    assert play["lines"][: len(old["lines"])] == old["lines"]
                    play |= old
        assert cut_to(then, now) == then
    assert ask(server, IN_PLAY["path"], THEN["revoked"]).status_code == 401
    for room in (IN_PLAY, ENDED):
        record = ask(server, f"{room['path']}/record", room["token"]).content
        assert verify_record(io.BytesIO(record), room["answer"]["head"]).problem is None


@pytest.mark.usefixtures("forked_workers")
def test_its_evening_plays_on(server):
    path, host = IN_PLAY["path"], IN_PLAY["token"]
    invite = THEN["looks"][2]["answer"]["invite"]
    assert server.http.post(f"{path}/guests", json={"name": "Cy", "invite": invite}).status_code == 200
    for order in (
        {"type": "choose", "table": "t1", "guest": "g1", "position": "low", "choice": "half"},
        {"type": "spin", "table": "t3", "guest": "g3"},
    ):
        ask(server, f"{path}/commands", host, {"id": order["type"], **order}).raise_for_status()
    server.now[0] += 10_000
    view = ask(server, path, host).json()
    assert [table["tally"] for table in view["tables"]] == [["0", "32", "0"], ["8"], ["0", "7"], ["3"]]
    # Half of 60 comes back, 40 on even is lost from prison, and 10 on 3 wins.
    assert [guest["purse"] for guest in view["guests"][:4]] == ["2110.00", "2405.00", "1975.00", "1200.00"]
    assert view["guests"][2]["prison"] == []
    ask(server, f"{path}/commands", host, {"id": "n", "type": "rename", "guest": "g1", "name": "A"}).raise_for_status()
    record = ask(server, f"{path}/record", host).content
    assert verify_record(io.BytesIO(record), ask(server, path, host).json()["head"]).problem is None
    assert b'"type":"version_raised"' in record.partition(IN_PLAY["answer"]["head"].encode())[2]
