import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from croupier.cli.app import run

pytest_plugins = ["tests.databases"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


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
