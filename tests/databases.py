"""Fixtures for both databases. PostgreSQL is a throwaway cluster on loopback, started when a test first needs it."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

# Tests kill servers, never the machine, so the cluster need not wait for the disk.
_SETTINGS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c shared_buffers=16MB"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        assert initdb, "PostgreSQL is not installed. scripts/test installs it."
        self._programs, self._folder = Path(initdb).resolve().parent, Path(folder)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.port, self.password = free_port(), secrets.token_hex(8)
        (self._folder / "password").write_text(self.password)
        for path in (self._folder, self._folder / "password") if self._user else ():
            shutil.chown(path, self._user)
        self._run("initdb", "-Ucroupier", "-Apassword", "--pwfile=password", "-EUTF8", "--locale=C", "--no-sync")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", f"-p {self.port} {_SETTINGS}")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name="postgres"):
        return f"postgresql://croupier:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"rooms_{secrets.token_hex(4)}"
        run_sql(self.url(), f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def throwaway_cluster():
    with tempfile.TemporaryDirectory(prefix="croupier-postgres-") as folder:
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()


@contextmanager
def outside_connection(place):
    """A connection such as another program would have, which commits each statement."""
    if place.startswith("postgresql://"):
        import psycopg

        connection = psycopg.connect(place, autocommit=True)
    else:
        import sqlite3

        connection = sqlite3.connect(place, isolation_level=None, timeout=30)
    try:
        yield connection
    finally:
        connection.close()


def run_sql(place, statement):
    with outside_connection(str(place)) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="session")
def cluster():
    with throwaway_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_url(cluster):
    url = cluster.new_database()
    yield url
    run_sql(cluster.url(), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.exhaustive)])
def place(request, tmp_path):
    """What `--db` takes: an empty database of each kind in turn."""
    return str(tmp_path / "rooms.db") if request.param == "sqlite" else request.getfixturevalue("postgres_url")
