import pytest
from websockets.exceptions import ConnectionClosed

from croupier.store import schema
from tests.databases import run_sql
from tests.server.watching import until, watch
from tests.serving import Server


@pytest.fixture
def server(place):
    with Server(place) as server:
        yield server


def test_rooms_are_listed_while_the_server_runs_the_latest_first(server, croupier):
    assert "There are no rooms" in croupier("rooms", "--db", server.db).out
    first, second = server.open_room("american"), server.open_room()
    server.skip(5)
    first.join()
    first.do("set_room", name="[red]Zoë's night")
    listed = croupier("rooms", "--db", server.db, "--json").json["rooms"]
    assert [(room["room"], room["name"], room["guests"], room["houses"], room["ended"]) for room in listed] == [
        (first.id, "[red]Zoë's night", 1, ["american"], False),
        (second.id, "", 0, ["french"], False),
    ]
    assert "[red]Zoë's night" in croupier("rooms", "--db", server.db).out


def test_a_damaged_room_is_listed_with_its_problem_and_can_be_deleted(server, croupier, monkeypatch):
    monkeypatch.setenv("CROUPIER_DB", server.db)
    sound, damaged = server.open_room(), server.open_room()
    run_sql(server.db, f"DELETE FROM events WHERE room = '{damaged.id}' AND seq = 2")
    problems = {room["room"]: room.get("problem") for room in croupier("rooms", "--json").json["rooms"]}
    assert problems == {sound.id: None, damaged.id: f"Room {damaged.id} cannot be read: event 2 is missing."}
    assert "missing" in croupier("rooms").out
    assert croupier("rooms", "--delete", damaged.id).out == f"Deleted {damaged.id}.\n"


def test_a_new_host_link_ends_the_old_one_and_no_guests(server, croupier):
    room = server.open_room()
    _, token = room.join()
    with watch(server, room) as socket:
        until(socket, "view")
        new = croupier("rooms", "--db", server.db, "--host-link", room.id, "--url", "https://club.test/", "--json").json
        assert until(socket, "refusal")["status"] == 401
    assert new["link"] == f"https://club.test/#room={room.id}&token={new['token']}"
    assert room.get().status_code == 401
    assert room.get(token=new["token"]).json()["you"]["role"] == "host"
    assert room.get(token=token).status_code == 200


def test_a_new_host_link_says_when_its_address_is_only_a_guess(server, croupier):
    command = ("rooms", "--db", server.db, "--host-link", server.open_room().id)
    assert "give it with --url" in croupier(*command).out
    assert "--url" not in croupier(*command, "--url", server.url).out


def test_a_deleted_room_leaves_no_row_and_its_visitors_are_turned_out(server, croupier, monkeypatch):
    def tables_with(room):
        names = {name: "id" if name == "rooms" else "room" for name in schema.metadata.tables}
        return {name for name in names if run_sql(server.db, f"SELECT 1 FROM {name} WHERE {names[name]} = '{room.id}'")}

    monkeypatch.setattr("croupier.store.batch.SNAPSHOT_EVERY", 5)
    doomed, spared = server.open_room(invite=True), server.open_room(invite=True)
    for room in (spared, doomed):
        _, token = room.join()
        room.bet(token, "10 on red")
        room.do("close")
        room.do("result", pocket="1")
    with watch(server, doomed, token) as socket:
        until(socket, "view")
        assert croupier("rooms", "--db", server.db, "--delete", doomed.id, "--json").json == {"deleted": [doomed.id]}
        assert until(socket, "refusal")["status"] == 401
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
    assert doomed.get().status_code == 401
    assert (tables_with(doomed), tables_with(spared)) == (set(), set(schema.metadata.tables) - {"barred"})


def test_a_mistake_is_one_plain_message_and_changes_nothing(server, croupier):
    room = server.open_room()
    for arguments, message in [
        (["--host-link", "no\x1bsuch"], 'There is no room "no\\x1bsuch".'),
        (["--delete", room.id, "--delete", "zzzz"], 'There is no room "zzzz".'),
        (["--delete", room.id, "--host-link", room.id], "Give only one of --host-link, --delete and --prune."),
    ]:
        done = croupier("rooms", "--db", server.db, *arguments)
        assert (done.status, done.out, done.err) == (2, "", f"{message}\n")
    assert room.get().status_code == 200


def test_a_database_that_is_not_there(tmp_path, croupier):
    done = croupier("rooms", "--db", tmp_path / "rooms.db")
    assert (done.status, done.err) == (2, f"There is no database at {tmp_path / 'rooms.db'}.\n")


def test_pruning_goes_by_age(server, croupier):
    server.skip(-40 * 86400)
    old, revived = server.open_room(), server.open_room()
    old.bet(old.join()[1], "10 on red")
    server.skip(40 * 86400)
    revived.join()
    assert croupier("rooms", "--db", server.db, "--prune", 41, "--json").json == {"deleted": []}
    assert croupier("rooms", "--db", server.db, "--prune", 39, "--json").json == {"deleted": [old.id]}
    assert (old.get().status_code, revived.get().status_code) == (401, 200)


def test_a_list_reads_only_the_latest_logs_unless_it_is_asked_to_check(server, croupier, monkeypatch):
    monkeypatch.setattr("croupier.cli.rooms._CHECKED", 1)
    older = server.open_room("american")
    older.join()
    server.skip(5)
    server.open_room()
    run_sql(server.db, f"DELETE FROM events WHERE room = '{older.id}'")
    listed = croupier("rooms", "--db", server.db, "--json").json["rooms"][1]
    assert (listed["guests"], listed["houses"]) == (1, ["american"])
    assert "is missing" in croupier("rooms", "--db", server.db, "--check", "--json").json["rooms"][1]["problem"]
