"""`backup` and `restore`, while the server runs."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath, PureWindowsPath
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed

from croupier.game.draw import digest
from croupier.store import backup, copying, schema
from tests.databases import run_sql
from tests.server.watching import until, watch
from tests.serving import Server


@pytest.fixture
def server(place, monkeypatch):
    monkeypatch.setenv("CROUPIER_DB", place)
    monkeypatch.setattr(copying, "_ROWS_AT_ONCE", 3)
    with Server(place) as server:
        yield server


@pytest.fixture
def file(tmp_path):
    return tmp_path / "monday.db"


def rows(place):
    return {table: sorted(run_sql(place, f"SELECT * FROM {table}")) for table in schema.metadata.tables}


def played(server):
    room = server.open_room(invite=True)
    guest, token = room.join("李雷")
    room.do("bet", token, id="first", round=1, slip="10 on red")
    return room, guest, token


def test_a_backup_taken_in_mid_play_holds_one_moment(server, croupier, file, tmp_path):
    (room, guest, _), done = played(server), Event()

    def play():
        while not done.is_set():
            room.do("top_up", guest=guest, amount="1")

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        finished = croupier("backup", file)
        done.set()
        playing.result()
    assert finished.out == f"Backed up 1 room to {file}.\n"
    assert [path.name for path in tmp_path.glob("monday*")] == ["monday.db"]
    assert run_sql(file, "SELECT count(*) FROM events") == run_sql(file, "SELECT seq FROM rooms")
    assert croupier("export", room.id).out.startswith(croupier("export", room.id, "--db", file).out)


def test_a_deleted_room_comes_back_and_the_others_keep_their_play(server, croupier, file):
    (lost, guest, token), (other, _, others_token) = played(server), played(server)
    croupier("backup", file)
    other.bet(others_token, "10 on black")
    whole = croupier("export", lost.id).out, other.view()["head"]
    croupier("rooms", "--delete", lost.id)
    assert croupier("restore", file, "--json").json == {"restored": [lost.id], "kept": [other.id]}
    assert croupier("export", lost.id).out.startswith(whole[0])
    assert other.view()["head"] == whole[1]
    lost.do("bet", token, id="first", round=1, slip="10 on red")
    assert lost.guest(guest)["staked"] == "10.00"
    assert "add --replace" in croupier("restore", file).out


def test_replacing_puts_one_room_back_and_its_watchers_come_in_again(server, croupier, file):
    (room, guest, token), (other, _, others_token) = played(server), played(server)
    croupier("backup", file)
    room.bet(token, "10 on black")
    other.bet(others_token, "10 on black")
    with watch(server, room, token) as socket:
        until(socket, "view")
        assert croupier("restore", file, "--room", room.id, "--replace", "--json").json["restored"] == [room.id]
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
    room.bet(token, "50 on 17")
    assert (room.guest(guest)["staked"], other.guest(guest)["staked"]) == ("60.00", "20.00")


@pytest.mark.parametrize("state", ["open", "ended", "damaged"])
def test_replacing_lets_in_nobody_who_was_shut_out_since(server, croupier, file, state):
    room, guest, token = played(server)
    (_, stays), dealer, old_host = room.join(), room.do("issue_link", role="dealer"), room.host
    if state == "ended":
        room.do("end_evening")
    croupier("backup", file)
    room.do("revoke_link", link=dealer["link"])
    room.do("issue_link", role="guest", guest=guest)
    if state != "ended":
        room.do("invite")
    invitation = room.get("/invitation").json()
    room.host = croupier("rooms", "--host-link", room.id, "--json").json["token"]
    if state == "damaged":
        run_sql(server.db, "UPDATE events SET checksum = 0 WHERE seq = 2")
    for _ in range(2):
        assert croupier("restore", file, "--replace").status == 0
        statuses = [room.get(token=each).status_code for each in (dealer["token"], token, old_host, stays, room.host)]
        assert statuses == [401, 401, 401, 200, 200]
        assert room.get("/invitation").json() == invitation


@pytest.mark.parametrize("order", ["new old new", "delete old new delete old"])
def test_no_order_of_restores_lets_anybody_back_in(server, croupier, tmp_path, order):
    room, *_ = played(server)
    croupier("backup", tmp_path / "old")
    dealer, (cheat, cheats_token), (_, stays) = room.do("issue_link", role="dealer"), room.join("Cheat"), room.join()
    room.do("list_guests", guests=[{"name": "Ann", "team": "Owls"}])
    listed, old_invitation = room.get("/cards").json(), room.invite
    croupier("backup", tmp_path / "new")
    room.do("revoke_link", link=dealer["link"])
    room.do("remove_guest", guest=cheat)
    room.do("renew_card", guest=listed["guests"][0]["guest"])
    room.do("renew_card", team="Owls")
    room.do("invite")
    room.do("set_room", locked=True)
    for step in order.split():
        arguments = ["rooms", "--delete", room.id] if step == "delete" else ["restore", tmp_path / step, "--replace"]
        assert croupier(*arguments).status == 0
        if step == "delete":
            continue
        statuses = [room.get(token=each).status_code for each in (dealer["token"], cheats_token, stays)]
        assert statuses == [401, 401, 200 if step == "new" else 401]
        assert room.view()["settings"]["locked"]
        assert "Cheat" not in [guest["name"] for guest in room.view()["guests"] if not guest.get("removed")]
        ways_in = [{"invite": old_invitation}, *({"card": listed[kind][0]["card"]} for kind in ("guests", "teams"))]
        codes = [server.http.post(f"/api/rooms/{room.id}/door", json=way).json()["code"] for way in ways_in]
        assert codes == ["wrong_invite", "wrong_card", "wrong_card"]


@pytest.mark.parametrize("claimed_before_the_backup", [False, True])
def test_a_restore_revives_no_card_and_repeats_none(tmp_path, croupier, file, claimed_before_the_backup):
    with Server(tmp_path / "rooms.db") as server:
        room = server.open_room()

        def listed(name):
            server.skip(1)
            room.do("list_guests", guests=[{"name": name}])
            return room.get("/cards").json()["guests"][-1]

        def claim(guest):
            return server.http.post(f"/api/rooms/{room.id}/guests", json={"card": guest["card"]}).json()

        ann = listed("Ann")
        steps = [lambda: croupier("backup", file, "--db", server.db), lambda: claim(ann)["token"]]
        for step in reversed(steps) if claimed_before_the_backup else steps:
            step()
        room.do("issue_link", role="guest", guest=ann["guest"])
        ben = listed("Ben")
        croupier("restore", file, "--db", server.db, "--replace")
        listed("Cy")
        assert [claim(guest).get("code") for guest in (ann, ben)] == ["wrong_card", "wrong_card"]


def test_a_guest_who_was_removed_since_is_removed_although_a_drawn_ball_was_running(tmp_path, croupier, file):
    with Server(tmp_path / "rooms.db", clock=lambda: 1_800_000_000_000) as server:
        room = server.open_room(pace="on-demand")
        guest, token = room.join()
        room.bet(token, "10 on red")
        room.do("spin", token)
        croupier("backup", file, "--db", server.db)
    with Server(server.db, clock=lambda: 1_800_000_100_000) as server:
        room.server = server
        room.do("remove_guest", guest=guest)
        assert croupier("restore", file, "--db", server.db, "--replace").status == 0
        assert room.guest(guest)["removed"]
    (tmp_path / "record").write_text(croupier("export", room.id, "--db", server.db).out)
    assert croupier("verify", tmp_path / "record").status == 0


def test_a_damaged_room_is_named_and_the_others_are_backed_up_and_restored(server, croupier, file, tmp_path):
    (damaged, *_), (sound, *_) = played(server), played(server)
    run_sql(server.db, f"UPDATE events SET checksum = 0 WHERE seq = 2 AND room = '{damaged.id}'")
    backed_up = croupier("backup", file)
    restored = croupier("restore", file, "--db", tmp_path / "new.db", "--json")
    for done in (backed_up, restored):
        assert done.status == 1
        assert f"Room {damaged.id} cannot be read: event 2 is damaged" in done.err
    assert [list(json.loads(restored.out)[key]) for key in ("restored", "damaged")] == [[sound.id], [damaged.id]]


def test_a_bad_page_loses_only_the_room_on_it_and_names_the_file(tmp_path, croupier, file):
    with Server(tmp_path / "rooms.db") as server:
        (damaged, *_), (sound, *_) = played(server), played(server)
        for _ in range(20):
            damaged.do("set_room", lines=["A line that only this room has. " * 3] * 12)
    croupier("backup", file, "--db", server.db)
    data = bytearray(file.read_bytes())
    places = [found.start() for found in re.finditer(b"only this room", data)]
    page = places[len(places) // 2] // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    file.write_bytes(data)
    done = croupier("restore", file, "--db", tmp_path / "new.db", "--json")
    assert (done.status, json.loads(done.out)["restored"]) == (1, [sound.id])
    assert f"Room {damaged.id} cannot be read" in done.err
    assert str(file) in done.err


def test_a_backup_works_where_an_empty_file_gets_a_new_inode_once_it_is_written(server, croupier, file, monkeypatch):
    real = Path.stat

    def as_on_exfat(path, **options):
        found = real(path, **options)
        return found if found.st_size else os.stat_result((found.st_mode, 999_999_999, *found[2:]))

    played(server)
    monkeypatch.setattr(Path, "stat", as_on_exfat)
    assert croupier("backup", file).status == 0


def test_the_uri_of_a_network_path_names_no_host():
    paths = [PureWindowsPath(r"\\nas\share\a b.db"), PureWindowsPath(r"C:\a#.db"), PurePosixPath("/a?.db")]
    assert list(map(backup.read_only_uri, paths)) == [
        "file:////nas/share/a%20b.db?mode=ro",
        "file:///C:/a%23.db?mode=ro",
        "file:///a%3F.db?mode=ro",
    ]


def test_a_later_backup_brings_its_own_host_link(server, croupier, file, tmp_path):
    room, _, token = played(server)
    croupier("backup", stale := tmp_path / "stale.db")
    host = croupier("rooms", "--host-link", room.id, "--json").json["token"]
    server.skip(1)
    room.do("bet", token, round=1, slip="10 on black")
    croupier("backup", file)
    assert croupier("restore", file, "--db", stale, "--replace").status == 0
    assert run_sql(stale, "SELECT digest FROM tokens WHERE link = 'host'") == [(digest(host),)]


@pytest.mark.parametrize("way", ["restored", "restored from the live file", "served as it is"])
def test_no_backup_repeats_a_number_that_was_seen(tmp_path, croupier, file, way):
    with Server(tmp_path / "rooms.db") as server:
        room = server.open_room(pace="on-demand", invite=True)
        guest, token = room.join()
        room.bet(token, "10 on red")
        croupier("backup", file, "--db", server.db)
        (seed,) = {secret for (secret,) in run_sql(server.db, "SELECT secret FROM secrets")} - {room.invite}
        assert seed.encode() not in file.read_bytes()
        if way == "restored from the live file":
            file.unlink()
            run_sql(server.db, f"VACUUM INTO '{file}'")
        seen = room.view()["tables"][0]["commitment"]
        room.do("spin", token)
        if way == "served as it is":
            server.stop()
            server.db = str(file)
            server.start()
        else:
            assert croupier("restore", file, "--db", server.db, "--replace").status == 0
        view = room.view()
        assert (view["tables"][0]["phase"], view["tables"][0]["round"]) == ("betting", 1)
        assert view["tables"][0]["commitment"] != seen
        assert (room.guest(guest)["purse"], view["settings"]["restores"]) == ("1000.00", 1)
        assert [notice["kind"] for notice in view["notices"]] == ["restored", "stakes_returned", "redrawn"]
        room.bet(token, "10 on red")
        room.do("spin", token)
        assert room.view()["tables"][0]["draw"]["seed"] != seed
        (tmp_path / "record").write_text(record := croupier("export", room.id, "--db", server.db).out)
        assert '"type":"redrawn"' in record
        assert croupier("verify", tmp_path / "record").status == 0


def test_a_backup_is_read_without_writing_anything_beside_it(tmp_path, croupier, file):
    with Server(tmp_path / "rooms.db") as server:
        played(server)
    croupier("backup", file, "--db", server.db)
    assert run_sql(file, "PRAGMA journal_mode") == [("delete",)]
    for kept in (file, Path(__file__).parents[1] / "store" / "version-1.db"):
        (shelf := tmp_path / kept.stem).mkdir()
        backup_file = shutil.copy(kept, shelf)
        # Permissions do not bind root, but any file made or removed in a folder changes its time.
        os.utime(shelf, ns=(0, 0))
        assert croupier("restore", backup_file, "--db", tmp_path / "new.db", "--json").json["restored"]
        assert shelf.stat().st_mtime_ns == 0


def test_a_database_that_is_moved_aside_takes_no_more_bets(tmp_path, croupier, file):
    with Server(tmp_path / "rooms.db") as server:
        room, _, token = played(server)
        croupier("backup", file, "--db", server.db)
        for part in ("", "-wal", "-shm"):
            Path(server.db + part).rename(tmp_path / f"aside.db{part}")
        for _ in ("while there is no file", "once there is another"):
            for answer in (room.send("bet", token, round=1, slip="1 on 5"), server.http.get("/healthz")):
                assert (answer.status_code, answer.json()["code"]) == (503, "database_moved")
            croupier("restore", file, "--db", server.db)
        server.stop()
        server.start()
        room.bet(token, "1 on 5")


def test_rooms_move_from_sqlite_to_postgres_and_back(croupier, tmp_path, postgres_url, file):
    with Server(tmp_path / "rooms.db") as server:
        room, *_ = played(server)
        assert croupier("restore", server.db, "--db", postgres_url).status == 0
    croupier("backup", file, "--db", postgres_url)
    assert rows(file) == rows(postgres_url)
    assert croupier("export", room.id, "--db", file).out.startswith(croupier("export", room.id, "--db", server.db).out)


def test_a_mistake_is_one_plain_message_and_changes_nothing(server, croupier, file, tmp_path):
    room, *_ = played(server)
    croupier("backup", file)
    (tmp_path / "diary.txt").write_text("Dear diary," * 100)
    (tmp_path / "later").write_bytes(file.read_bytes())
    run_sql(tmp_path / "later", "UPDATE croupier_version SET version_num = 9")
    before = rows(server.db), file.read_bytes()
    for arguments, cause in [
        (["backup", file], "exists already"),
        (["backup", tmp_path / "no folder" / "a.db"], "cannot be written: No such file or directory"),
        (["restore", tmp_path / "absent.db"], "There is no backup at"),
        (
            ["restore", tmp_path / "diary.txt"],
            "diary.txt cannot be opened. The database is damaged, or is not a database",
        ),
        (["restore", tmp_path / "later"], f"{tmp_path / 'later'} is from a later version"),
        (["restore", file, "--replace", "--room", room.id, "--room", "zzzz"], 'There is no room "zzzz"'),
    ]:
        done = croupier(*arguments)
        assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
        assert cause in done.err
    assert (rows(server.db), file.read_bytes()) == before


def test_a_backup_onto_a_full_disk_leaves_no_file(tmp_path, file):
    resource = pytest.importorskip("resource")
    with Server(tmp_path / "rooms.db") as server:
        played(server)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "croupier", "backup", file, "--db", server.db],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, list(tmp_path.glob("monday*"))) == (2, [])
    assert done.stderr.startswith(f"{file} ")
    assert "disk is full" in done.stderr
