"""The benchmarks' own machinery. Their figures are never tested."""

import subprocess
import sys
from pathlib import Path

import pytest

SERVING = """
from traffic.servers import served

with served("croupier") as server:
    room, host, _ = server.open_room(guests=1)
    server.get(f"{room}/record", host)
"""


@pytest.mark.exhaustive
def test_a_server_that_has_used_its_workers_ends_with_no_leaked_semaphore():
    """Python warns of the leak from another process, which holds standard error open until it has done so."""
    folder = Path(__file__).parent.parent / "benchmarks"
    done = subprocess.run([sys.executable, "-c", SERVING], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "leaked" not in done.stderr
