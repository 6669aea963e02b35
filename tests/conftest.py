import gc
import json
import os
from dataclasses import dataclass
from itertools import filterfalse

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from croupier.cli.app import run
from tests.examples import QUICK, USUAL

pytest_plugins = ["tests.databases"]


def pytest_configure(config):
    settings.register_profile(
        "seeded",
        max_examples=USUAL if config.getoption("exhaustive") else QUICK,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("seeded")
    # Hypothesis also draws constants from whichever of the project's modules are loaded. A property's examples would
    # then depend on the tests that ran before it in the same worker, and differ from run to run.
    providers._get_local_constants = lambda: providers._local_constants
    # Searching all that pytest and the libraries have loaded for garbage would take a tenth of the time.
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="Run the slow matrices too.")


def pytest_ignore_collect(collection_path, config):
    """A file whose tests would all be deselected is not even imported."""
    if config.getoption("exhaustive") or not collection_path.match("test_*.py"):
        return None
    return "\npytestmark = pytest.mark.exhaustive\n" in collection_path.read_text("utf-8") or None


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if not config.getoption("exhaustive"):
        config.hook.pytest_deselected(items=list(filter(_is_exhaustive, items)))
        items[:] = filterfalse(_is_exhaustive, items)


def _is_exhaustive(item):
    """A page takes seconds to open, so in the browser only the journeys are quick."""
    if "browser" in item.fixturenames:
        return not item.get_closest_marker("journey")
    return bool(item.get_closest_marker("exhaustive"))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory, worker_id):
    """Compiled systems never go to the user's cache, nor come from it. TEST_CACHE keeps them from run to run."""
    own = tmp_path_factory.getbasetemp()
    whole_run = own if worker_id == "master" else own.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROUPIER_CACHE", os.environ.get("TEST_CACHE") or str(whole_run / "compiled"))
        yield


@pytest.fixture
def forked_workers(monkeypatch):
    """A server's workers are forked ready loaded, which saves a second in a test that is not about them."""
    from tests.server.mortal import PROCESSES

    monkeypatch.setattr("croupier.server.workers._SPAWNING", PROCESSES)


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def croupier(capsys):
    """Runs a command line in this process: `croupier("odds", "--json").json`."""

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return command
