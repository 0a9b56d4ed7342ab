"""`launch.py [--check] COPIES SOURCE ARGUMENT...` runs a Python program as `python SOURCE` would.

Each of the user's own source files is copied under COPIES when it is first loaded, and is read from
there afterwards. So a run uses one program throughout, and never a stale `__pycache__`. `--check` only
compiles SOURCE, and writes the interpreter's path to COPIES/interpreter.
"""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType, TracebackType


def is_library(path: str) -> bool:
    return path.startswith(os.path.dirname(os.__file__) + os.sep) or "-packages" + os.sep in path


def pinned_code(copies: str, path: str) -> CodeType:
    copy = copies + "/sources" + os.path.abspath(path)
    if not os.path.exists(copy):
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with open(path, "rb") as original, open(copies + ".part", "wb") as part:
            part.write(original.read())
        os.rename(copies + ".part", copy)
    with open(copy, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def pin_imports(copies: str) -> None:
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
        if is_library(loader.path):
            return usual(loader, name)
        return pinned_code(copies, loader.path)

    SourceFileLoader.get_code = get_code


def show_without_launcher(kind: type, error: BaseException, trace: "TracebackType | None") -> None:
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main() -> None:
    sys.excepthook = show_without_launcher
    if sys.argv[1] == "--check":
        pinned_code(sys.argv[2], sys.argv[3])
        with open(sys.argv[2] + "/interpreter", "wb") as file:
            file.write(os.fsencode(sys.executable))
        return
    copies, source = sys.argv[1:3]
    del sys.argv[:2]
    sys.path[0] = os.path.dirname(os.path.realpath(source))
    pin_imports(copies)
    program = ModuleType("__main__")
    program.__file__, program.__builtins__ = source, __builtins__
    sys.modules["__launcher__"], sys.modules["__main__"] = sys.modules["__main__"], program
    exec(pinned_code(copies, source), program.__dict__)


main()
