"""Turns LLVM's IR into a function that Python can call, and keeps its machine code on disk for the next run."""

import contextlib
import ctypes
import hashlib
import threading
from collections.abc import Callable
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from croupier.lab.compiler.cache import cache_folder, save

_DIGEST_BYTES = 32
# LLVM is not safe to use from two threads at once.
_LOCK = threading.Lock()


class NativeFunction:
    """The function `entry` of a module in IR. It takes and returns integers, and runs without Python's lock.

    `identity` must determine the IR, which is written only if the cache lacks its machine code. Code that is not
    `optimised` is quicker to make and slower to run, and is not cached.
    """

    def __init__(self, identity: str, written: Callable[[], str], *, optimised: bool = True) -> None:
        with _LOCK:
            llvm.initialize_native_target()
            llvm.initialize_native_asmprinter()
            processor, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
            machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
                processor, features, opt=3 if optimised else 0, jit=True
            )
            name = hashlib.sha256(f"{llvmlite.__version__}{machine.triple}{processor}{features}{identity}".encode())
            file = cache_folder() / f"{name.hexdigest()[:32]}.o"
            code = _read(file) if optimised else None
            self.was_cached = code is not None
            if code is None:
                code = _machine_code(written(), machine, optimised=optimised)
                if optimised:
                    with contextlib.suppress(OSError):
                        save(file, hashlib.sha256(code).digest() + code)
            self._code, self._engine = code, llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._engine.finalize_object()
            self._address = self._engine.get_function_address("entry")

    def __call__(self, *words: int) -> int:
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * len(words))
        return int(signature(self._address)(*words))


def _read(file: Path) -> bytes | None:
    """The machine code in a file, unless it is missing or does not match the checksum before it."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    digest, code = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    return code if hashlib.sha256(code).digest() == digest else None


def _machine_code(text: str, machine: llvm.TargetMachine, *, optimised: bool) -> bytes:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if optimised:
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        # The loops are too short to gain from vector instructions.
        options.loop_interleaving = options.loop_vectorization = False
        builder = llvm.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))
