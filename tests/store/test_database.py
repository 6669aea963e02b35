"""Opening a database: what is made, what is refused, and that a refused one is left as it was."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert

from croupier.rules.refusal import Refusal
from croupier.store import schema
from croupier.store.database import Database
from croupier.store.rooms import count_rooms
from croupier.store.versions import VERSION_TABLE
from tests.databases import free_port, run_sql
from tests.server.mortal import MortalServer


def refusal_of(place, **options):
    with pytest.raises(Refusal) as refused, Database(str(place), **options):
        pass
    return refused.value


def test_the_migrations_lead_to_the_schema(place):
    with Database(place, serving=True) as database, database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []


def test_a_transaction_is_stored_whole_or_not_at_all(place):
    def write(*rooms):
        with database.writing() as connection:
            for room in rooms:
                connection.execute(insert(schema.rooms).values(id=room, seq=1, head="", active_at=0))

    with Database(place, serving=True) as database:
        write("a")
        with pytest.raises(Refusal):
            write("b", "a")
        write("c")
    assert run_sql(place, "SELECT id FROM rooms ORDER BY id") == [("a",), ("c",)]


def test_a_still_connection_does_not_see_later_writes(place):
    with Database(place, serving=True) as database, database.still() as connection:
        assert count_rooms(connection) == 0
        run_sql(place, "INSERT INTO rooms (id, seq, head, active_at) VALUES ('a', 1, '', 0)")
        assert count_rooms(connection) == 0


def test_sqlite_syncs_every_commit_and_only_its_owner_reads_it(tmp_path):
    path = tmp_path / "a folder" / "100% ?rooms#.db"
    with Database(str(path), serving=True) as database, database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_postgres_syncs_every_commit_whatever_its_default(postgres_url):
    run_sql(postgres_url, f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET synchronous_commit = off")
    with Database(postgres_url, serving=True) as database, database.reading() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_a_second_server_is_kept_off_an_sqlite_file_but_a_command_is_not(tmp_path):
    path = str(tmp_path / "rooms.db")
    with Database(path, serving=True), Database(path):
        assert refusal_of(path, serving=True).code == "database_in_use"
    with Database(path, serving=True):
        pass


@pytest.mark.parametrize("serving", [True, False])
def test_a_later_versions_database_is_refused(place, serving):
    with Database(place, serving=True):
        run_sql(place, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    assert "from a later version of Croupier" in str(refusal_of(place, serving=serving))
    assert run_sql(place, f"SELECT * FROM {VERSION_TABLE}") == [("9999",)]


def test_another_programs_database_is_left_alone(place):
    run_sql(place, "CREATE TABLE alembic_version (version_num TEXT)")
    assert refusal_of(place, serving=True).code == "foreign_database"
    assert place.startswith("postgresql") or run_sql(place, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize("spoil", [lambda _: b"Dear diary," * 500, lambda good: good[:6000]])
def test_a_damaged_file_is_named_and_left_alone(tmp_path, spoil):
    path = tmp_path / "rooms.db"
    with Database(str(path), serving=True):
        pass
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    refusal = refusal_of(path, serving=True)
    assert refusal.code == "database_damaged"
    assert str(path) in str(refusal)
    assert path.read_bytes() == spoilt


def test_only_a_server_makes_a_database(tmp_path, postgres_url):
    assert refusal_of(tmp_path / "rooms.db").code == "no_database"
    assert not list(tmp_path.iterdir())
    assert refusal_of(postgres_url).code == "database_not_ready"


def test_many_may_set_up_one_empty_postgres_at_once(postgres_url):
    with ThreadPoolExecutor(4) as pool:
        together = Barrier(4)

        def serve(_):
            server = MortalServer(postgres_url)
            together.wait()
            with server:
                return server.open_room().id, server.log

        rooms, logs = zip(*pool.map(serve, range(4)), strict=True)
    assert logs == ("",) * 4
    assert {room for (room,) in run_sql(postgres_url, "SELECT id FROM rooms")} == set(rooms)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://croupier:hunter2@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgres://croupier@127.0.0.1:{port}/postgres?password=hunter2", "password authentication failed"),
        ("postgresql://croupier:{password}@127.0.0.1:{port}/absent", '"absent" does not exist'),
        ("postgresql://croupier:hunter2@127.0.0.1:{closed}/rooms", "There is no connection to the database"),
        ("postgresql://croupier:hunter2@[::1/rooms", "That URL cannot be read"),
        ("postgresql://croupier:Xy7/hunter2@127.0.0.1:{closed}/rooms", "%2F for /"),
        ("postgresql://localhost:{closed}/hunter2@127.0.0.1/rooms", "%2F for /"),
        ("postgresql://croupier:Xy7@hunter2@127.0.0.1:{closed}/rooms", "%40 for @"),
        ("postgresql://croupier:hunter2%@127.0.0.1:{closed}/rooms", "%25 for %"),
        ("postgresql:/croupier:hunter2@127.0.0.1/rooms", "That URL cannot be read"),
        ("jdbc:postgresql://127.0.0.1/rooms?password=hunter2", "That URL cannot be read"),
        ("croupier:hunter2@127.0.0.1/rooms", "That URL cannot be read"),
        ("host=127.0.0.1 port={port} user=croupier password=hunter2", "password authentication failed"),
        ("mysql://croupier:hunter2@127.0.0.1/rooms", "not mysql://"),
    ],
)
def test_a_bad_url_gets_its_cause_and_never_shows_the_password(cluster, url, cause):
    message = str(refusal_of(url.format(port=cluster.port, password=cluster.password, closed=free_port())))
    assert cause in message
    assert "hunter2" not in message
    assert cluster.password not in message


def test_a_postgres_that_cannot_hold_every_name_is_refused(cluster):
    assert refusal_of(cluster.new_database("ENCODING LATIN1"), serving=True).code == "database_encoding"


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch, postgres_url):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "croupier.store.postgres", raising=False)
    refusal = refusal_of(postgres_url)
    monkeypatch.undo()
    assert "croupier[postgres] @ " in str(refusal)


def test_only_a_server_checkpoints_and_never_while_a_command_writes(tmp_path, monkeypatch):
    monkeypatch.setattr("croupier.store.sqlite.LOCK_SECONDS", 0.05)
    path = str(tmp_path / "rooms.db")
    with Database(path, serving=True) as server, Database(path) as command:
        for database, pages in ((server, 1000), (command, 0)):
            with database.reading() as connection:
                assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == pages
        # A checkpoint comes after SQLite has let go of its own lock, and before the server lets go of this one.
        with server.backend.as_sole_writer(), pytest.raises(Refusal, match="locked"), command.writing():
            pass
