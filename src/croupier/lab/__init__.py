"""Betting systems and recorded spins. Needs the `lab` extra.

Each name is loaded when it is first used, so that auditing a wheel does not wait for the compiler.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from croupier.lab.extra import lab_extra

if TYPE_CHECKING:
    from croupier.lab.auditing import Audit, audit
    from croupier.lab.spins import Spins, read_spins

__all__ = ["Audit", "Spins", "audit", "read_spins"]

_MODULES = {"Audit": "auditing", "audit": "auditing", "Spins": "spins", "read_spins": "spins"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with lab_extra():
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
