"""Compiles a kernel with Numba, and keeps it in the user's cache folder.

Numba's own cache watches one source file and nothing that it imports. So each kernel is written out as a module that
imports nothing of Croupier's, named by the hash of its text and the text that it builds on: a change
anywhere gives another file, never stale code.
"""

import contextlib
import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import platformdirs

from croupier.lab.compiler import constants, memory, steps_memory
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


def table_kernel(row_spins: int, *, tracked: bool, weighted: bool) -> Kernel:
    source = _joined(*_drawing(weighted), "tabled", ROW_SPINS=row_spins, TRACKED=int(tracked))
    return _compiled(source, _signature("int64", *_SESSIONS, _ROW, _ROW, _ROW, "int16[::1]", _ROW))


def walking_kernel(*, weighted: bool) -> Kernel:
    return _compiled(_joined(*_drawing(weighted), "walked"), _signature("void", *_SESSIONS, _ROW, _ROW, _ROW, _ROW))


def general_kernel(plan: Plan, *, plain: bool, replaying: bool) -> Kernel:
    system, translation = plan.system, translation_of(plan.system)
    source = _joined(
        *_drawing(not plan.outcomes.is_fair),
        *(["general"] if translation.source else ["steps", "general"]),
        PLAIN=int(plain),
        REPLAYING=int(replaying),
        SHOWN=int(translation.shown),
        CHOOSES=int(system.chooses),
        SEES=int(system.sees),
        MAY_STOP=int(translation.stops),
        THROWS_DICE=int(translation.throws_dice),
    )
    return _compiled(source + translation.source, _signature("void", *_SESSIONS, _ROW, "uint8[::1]"))


@cache
def counting_kernel() -> Kernel:
    return _compiled(
        _joined("counting"), _signature("void", "int64[:, :]", _ROW, "int64[:, :, ::1]", "int64[:, ::1]", _ROW), "count"
    )


@cache
def can_compile() -> bool:
    """Numba is not made for every machine."""
    return find_spec("numba") is not None


def cache_folder() -> Path:
    cache_root = os.environ.get("CROUPIER_CACHE") or platformdirs.user_cache_dir("croupier", appauthor=False)
    return Path(cache_root) / "kernels"


def _drawing(weighted: bool) -> list[str]:
    """The parts that a kernel needs if its outcomes are not equally likely."""
    return ["draws", "weighted"] if weighted else []


def _signature(result: str, *parameters: str) -> str:
    return f"{result}({', '.join(parameters)})"


def _joined(*parts: str, **settings: int) -> str:
    """The text of those files in `kernels`, after the settings."""
    folder = Path(__file__).parent / "kernels"
    numbers = [f"{name} = {value}\n" for name, value in settings.items()]
    return "".join(numbers + [(folder / f"{part}.py").read_text(encoding="utf-8") for part in parts])


@cache
def _common() -> tuple[str, dict[str, Any]]:
    """The text that every kernel builds on, and what it defines. Each function is compiled once, when first needed.

    It starts with the whole-number constants that the kernels import for the type checker.
    """
    shared = vars(system_format) | vars(memory) | vars(draws) | vars(referee) | vars(constants)
    shared |= vars(step_rules) | vars(steps_memory)
    numbers = {name: value for name, value in shared.items() if name.isupper() and type(value) is int}
    source, module = _joined("draws", "arithmetic", "sequences", "placing", **numbers), ModuleType("croupier_kernels")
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
        _save(file, source)
        return build(cached=True)
    except Exception:
        # The cache is unwritable or damaged. A fault in the kernel itself is raised again just below.
        with contextlib.suppress(OSError):
            for damaged in file.parent.glob(f"__pycache__/{name}.*"):
                damaged.unlink()
        return build(cached=False)


def _save(file: Path, source: str) -> None:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("wb", dir=file.parent, delete=False) as draft:
            draft.write(source.encode())
        Path(draft.name).replace(file)
