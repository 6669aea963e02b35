"""Each new kernel takes a second or two to compile, so a test that is not about kernels can do without."""

from croupier.lab import replaying
from croupier.lab.play.session import Player
from croupier.lab.sampling.engines import Engine


def compare_in_python(monkeypatch):
    """A replay's fair wheels are played by the plain engine, and are few."""
    monkeypatch.setattr(replaying, "engine_for", lambda plan, *_: Engine(Player(plan)))
    monkeypatch.setattr(replaying, "_MOST_TRIALS", 100)
