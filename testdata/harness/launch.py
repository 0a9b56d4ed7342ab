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
        # Several cases may be running, so each process has its own draft.
        draft = f"{copies}/draft-{os.getpid()}"
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with open(path, "rb") as original, open(draft, "wb") as file:
            file.write(original.read())
        os.rename(draft, copy)
    with open(copy, "rb") as file:
        text = file.read()
    # Importing `threading` would slow every other program.
    if b"threading" in text:
        fail_when_a_thread_does()
    return compile(text, path, "exec", dont_inherit=True)


def fail_when_a_thread_does() -> None:
    """Python exits with 0 after an error in a thread, which would pass for a success."""
    import threading

    def end_program(failure: "threading.ExceptHookArgs") -> None:
        error = failure.exc_value
        status = 1
        if not isinstance(error, SystemExit):
            sys.__excepthook__(failure.exc_type, error, failure.exc_traceback)
        elif error.code is None or error.code == 0:
            return
        elif isinstance(error.code, int):
            status = error.code
        else:
            print(error.code, file=sys.stderr)
        try:
            sys.stderr.flush()
            sys.stdout.flush()
        finally:
            os._exit(status)

    threading.excepthook = end_program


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
