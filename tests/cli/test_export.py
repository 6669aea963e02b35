import pytest

from tests.databases import run_sql
from tests.serving import Server


@pytest.fixture
def room(place):
    with Server(place, numbers=[17]) as server:
        room = server.open_room(pace="on-demand", invite=True)
        _, token = room.join("Zoë")
        room.bet(token, "10 on 17")
        room.do("spin", token)
        room.hurry()
        room.hurry()
        yield room


@pytest.mark.usefixtures("forked_workers")
def test_the_record_of_a_room_in_play_verifies_and_holds_no_secret(room, croupier, tmp_path):
    done = croupier("export", room.id, "--db", room.server.db)
    assert done.out == room.get("/record").text
    assert '"returned":"360.00"' in done.out
    secrets = [secret for (secret,) in run_sql(room.server.db, "SELECT secret FROM secrets")]
    assert len(secrets) == 2, "the invitation, and the open round's seed"
    assert not any(secret in done.out for secret in (*secrets, room.host))
    (tmp_path / "evening.jsonl").write_text(done.out)
    assert croupier("verify", tmp_path / "evening.jsonl", "--head", room.view()["head"]).status == 0


def test_a_room_that_is_unknown_or_damaged(room, croupier):
    done = croupier("export", "nosuchroom", "--db", room.server.db)
    assert (done.status, done.out, done.err) == (2, "", 'There is no room "nosuchroom".\n')
    run_sql(room.server.db, "DELETE FROM events WHERE seq = 9")
    done = croupier("export", room.id, "--db", room.server.db)
    assert (done.status, done.err) == (2, f"Room {room.id} cannot be read: event 9 is missing.\n")
