"""Compiles the kernels, and keeps them in the user's cache folder.

A kernel is cached under a hash of all the text and constants that it is made from, so a change anywhere gives another
file, never stale code. Numba's own cache watches one source file and nothing that it imports. So each of its kernels
is written out as a module that imports nothing of Croupier's.
"""

import contextlib
import hashlib
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from croupier.lab.compiler import constants, memory, steps_memory, words
from croupier.lab.compiler.cache import cache_folder, save
from croupier.lab.compiler.translator.translation import translation_of
from croupier.lab.extra import lab_extra
from croupier.lab.play import draws, referee
from croupier.lab.play.plan import Plan
from croupier.lab.systems import format as system_format
from croupier.lab.systems import step_rules

Kernel = Callable[..., Any]

# Every playing kernel starts with these parameters: out, key, first and limit.
_SESSIONS = ["int64[:, :]", "uint64", "int64", "int64"]
_ROW = "int64[::1]"
_GENERAL_PARTS = ["arithmetic", "floats", "sequences", "keyed", "comparing", "asking", "heap", "placing", "general"]
CONSTANTS_FROM = (system_format, step_rules, draws, referee, constants, words, memory, steps_memory)


def table_kernel(row_spins: int, *, tracked: bool, weighted: bool) -> Kernel:
    source = _joined(*_drawing(weighted), "tabled", ROW_SPINS=row_spins, TRACKED=int(tracked))
    return _compiled(source, _signature("int64", *_SESSIONS, _ROW, _ROW, _ROW, "int16[::1]", _ROW))


def walking_kernel(*, weighted: bool, lucky: bool) -> Kernel:
    source = _joined(*_drawing(weighted), "walked", LUCKY=int(lucky))
    return _compiled(source, _signature("void", *_SESSIONS, _ROW, _ROW, _ROW, _ROW, _ROW))


class GeneralKernel:
    """The general kernel, compiled for one system and kind of game. A call raises ArithmeticError if it gives up.

    A game is `delicate` if some pocket leads to prison or an odd cent: see `is_delicate` in `book.py`.
    """

    def __init__(self, plan: Plan, *, delicate: bool, replaying: bool, optimised: bool = True) -> None:
        with lab_extra():
            from croupier.lab.compiler.native.machine import NativeFunction

        translation = translation_of(plan.system)
        settings = _numbers() | {
            "PLAIN": not (plan.system.chooses or plan.wait.length or delicate),
            "ANY_DELICATE": delicate,
            "REPLAYING": replaying,
            "WAITS": plan.wait.length > 0,
            "LUCKY": bool(plan.outcomes.lucky),
            "ONE_EDGE": plan.system.chooses and len(set(plan.placing.parts.values())) == 1,
            "CHOOSES": plan.system.chooses,
            "SEES": plan.system.sees,
            "READS_MONEY": translation.reads_money,
            "MAY_STOP": translation.stops,
            "THROWS_DICE": translation.throws_dice,
            "BETS_CHANGE_STATE": translation.bets_change_state,
        }
        parts = ["draws", *_drawing(not plan.outcomes.is_fair), *_GENERAL_PARTS]
        sources = [*map(_text_of, parts), translation.source or _text_of("steps")]

        def lowered() -> str:
            from croupier.lab.compiler.native.lowering import BYTES, INT, UINT, WORDS, Program

            # The parameters are out, key, first, most, memory and recorded. An array brings its shape.
            parameters = [(WORDS, INT, INT, INT), (UINT,), (INT,), (INT,), (WORDS,), (BYTES, INT)]
            return Program(sources, settings, inlining=optimised).exported("play", *parameters)

        self.native = NativeFunction(repr((sources, settings, _lowering_text())), lowered, optimised=optimised)

    def __call__(self, out: Any, key: Any, first: int, most: int, memory: Any, recorded: Any) -> None:
        """`out` may be some of the columns of an array of words, and `recorded` is an array of bytes."""
        columns = (out.ctypes.data, *out.shape, out.strides[0] // out.itemsize)
        if self.native(*columns, int(key), first, most, memory.ctypes.data, recorded.ctypes.data, len(recorded)):
            raise ArithmeticError


@cache
def counting_kernel() -> Kernel:
    return _compiled(
        _joined("counting"), _signature("void", "int64[:, :]", _ROW, "int64[:, :, ::1]", "int64[:, ::1]", _ROW), "count"
    )


@cache
def can_compile() -> bool:
    """Numba is not made for every machine."""
    return find_spec("numba") is not None


def _drawing(weighted: bool) -> list[str]:
    """The parts that a kernel needs if its outcomes are not equally likely."""
    return ["draws", "weighted"] if weighted else []


def _signature(result: str, *parameters: str) -> str:
    return f"{result}({', '.join(parameters)})"


@cache
def _text_of(part: str) -> str:
    return (Path(__file__).parent / "kernels" / f"{part}.py").read_text(encoding="utf-8")


@cache
def _lowering_text() -> list[str]:
    return [file.read_text(encoding="utf-8") for file in sorted((Path(__file__).parent / "native").glob("*.py"))]


def _joined(*parts: str, **settings: int) -> str:
    """The text of those files in `kernels`, after the settings."""
    return "".join([*(f"{name} = {value}\n" for name, value in settings.items()), *map(_text_of, parts)])


@cache
def _numbers() -> dict[str, int]:
    """The whole-number constants that the kernels' files import."""
    shared = (item for module in CONSTANTS_FROM for item in vars(module).items())
    return {name: value for name, value in shared if name.isupper() and type(value) is int}


@cache
def _common() -> tuple[str, dict[str, Any]]:
    """The text that Numba's kernels build on, and what it defines."""
    source, module = _joined("draws", "pointers", **_numbers()), ModuleType("croupier_kernels")
    sys.modules[module.__name__] = module
    exec(compile(source, module.__name__, "exec"), vars(module))
    return source, {name: value for name, value in vars(module).items() if not name.startswith("__")}


@cache
def _compiled(source: str, signature: str, entry: str = "play") -> Kernel:
    with lab_extra():
        import numba

    common, defined = _common()
    digest = hashlib.sha256(f"{numba.__version__}{signature}{common}{source}".encode()).hexdigest()
    name = f"croupier_kernel_{digest[:32]}"
    file = cache_folder() / f"{name}.py"
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(defined)
    exec(compile(source, file, "exec"), vars(module))

    def build(cached: bool) -> Kernel:
        jit = numba.njit(signature, cache=cached, nogil=True, _nrt=False, no_cfunc_wrapper=True)
        kernel: Kernel = jit(vars(module)[entry])
        return kernel

    try:
        if not file.exists():
            save(file, source.encode())
        return build(cached=True)
    except Exception:
        # The cache is unwritable or damaged. A fault in the kernel itself is raised again just below.
        with contextlib.suppress(OSError):
            for damaged in file.parent.glob(f"__pycache__/{name}.*"):
                damaged.unlink()
        return build(cached=False)
