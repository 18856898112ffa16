# mypy: disable-error-code="import-untyped"
"""Machine code for this processor: making it from LLVM's text, and making it callable."""

import ctypes
from collections.abc import Callable
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from hangmind.solver.layout import ENTRY_POINT, SearchRecord

_PYTHON_FUNCTIONS = (
    "PyEval_SaveThread PyEval_RestoreThread PyObject_CallNoArgs PyObject_IsTrue Py_DecRef".split()
)
# Numba's convention: places for the result and for an error, then the arguments. With PYFUNCTYPE,
# ctypes leaves the GIL to the kernel, and raises any exception that a callback has left.
_PROTOTYPE = ctypes.PYFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3)


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell on some systems
        return ""


def describe_target() -> str:
    """Code made under one description runs wherever the description is the same."""
    parts = llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name(), _features()
    return " ".join(parts)


def check_executable_memory() -> None:
    """Raise OSError where the system forbids it. `load` does not notice, and a call crashes."""
    llvm.check_jit_execution()


def _target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # The same choices as Numba's own JIT.
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(
        llvm.get_host_cpu_name(), _features(), opt=3, reloc=relocation, jit=True
    )


def assemble(text: str, entry_point: str) -> bytes:
    """Optimise the whole kernel at once, and turn it into machine code."""
    module, machine = llvm.parse_assembly(text), _target_machine()
    for function in module.functions:
        if function.name == entry_point:
            function.name = ENTRY_POINT
        elif not function.is_declaration:
            function.linkage = "internal"  # so that it can be inlined and then dropped
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def load(code: bytes) -> Callable[[SearchRecord], None]:
    for name in _PYTHON_FUNCTIONS:
        llvm.add_symbol(name, ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function = _PROTOTYPE(engine.get_function_address(ENTRY_POINT))
    engine.detach()  # the code stays for as long as the process does

    def run(search: SearchRecord) -> None:
        unused = ctypes.byref(ctypes.c_void_p())
        function(unused, unused, ctypes.byref(search))

    return run
