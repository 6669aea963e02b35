"""Betting systems and recorded spins. Needs the `lab` extra.

Each name is loaded when it is first used, so that auditing a wheel does not wait for the compiler.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from croupier.lab.extra import lab_extra

if TYPE_CHECKING:
    from croupier.lab.auditing.audit import Audit, audit
    from croupier.lab.comparison import Comparison
    from croupier.lab.play.follower import Follower, follow
    from croupier.lab.replaying import Replay, replay
    from croupier.lab.simulation import Simulation, simulate
    from croupier.lab.spins.reader import read_spins
    from croupier.lab.spins.series import Spins
    from croupier.lab.systems.format import Spin, System, Table, Wager

__all__ = [
    "Audit",
    "Comparison",
    "Follower",
    "Replay",
    "Simulation",
    "Spin",
    "Spins",
    "System",
    "Table",
    "Wager",
    "audit",
    "follow",
    "read_spins",
    "replay",
    "simulate",
]

_MODULES = {
    "Audit": "auditing.audit",
    "Comparison": "comparison",
    "Follower": "play.follower",
    "Replay": "replaying",
    "Simulation": "simulation",
    "Spin": "systems.format",
    "Spins": "spins.series",
    "System": "systems.format",
    "Table": "systems.format",
    "Wager": "systems.format",
    "audit": "auditing.audit",
    "follow": "play.follower",
    "read_spins": "spins.reader",
    "replay": "replaying",
    "simulate": "simulation",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with lab_extra():
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
