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
    """Whether the file is in the standard library, or in site-packages or dist-packages."""
    standard_library = os.path.dirname(os.__file__) + os.sep
    return path.startswith(standard_library) or "-packages" + os.sep in path


def pinned_text(copies: str, path: str) -> bytes:
    """The file as it was when this run first read it."""
    copy = copies + "/sources" + os.path.abspath(path)
    if not os.path.exists(copy):
        # Several cases may be running, so each process has its own draft.
        draft = f"{copies}/draft-{os.getpid()}"
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with open(path, "rb") as original, open(draft, "wb") as file:
            file.write(original.read())
        os.rename(draft, copy)
    with open(copy, "rb") as file:
        return file.read()


def pinned_code(copies: str, path: str) -> CodeType:
    text = pinned_text(copies, path)
    # Importing `threading` would slow the programs that do not use it.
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

        # Only `os._exit` ends the process from a thread, and it does not flush.
        try:
            sys.stderr.flush()
            sys.stdout.flush()
        finally:
            os._exit(status)

    threading.excepthook = end_program


def pin_imports(copies: str) -> None:
    """Makes `import` read the user's own modules from their copies."""
    usual_get_code = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
        if is_library(loader.path):
            return usual_get_code(loader, name)
        return pinned_code(copies, loader.path)

    SourceFileLoader.get_code = get_code


def show_without_launcher(kind: type, error: BaseException, trace: "TracebackType | None") -> None:
    """Prints an error's traceback without the first frames, which are this file's."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def check(copies: str, source: str) -> None:
    pinned_code(copies, source)
    with open(copies + "/interpreter", "wb") as file:
        file.write(os.fsencode(sys.executable))


def new_main_module(source: str) -> ModuleType:
    """Makes an empty `__main__` for the program, in place of this file."""
    program = ModuleType("__main__")
    program.__file__ = source
    program.__builtins__ = __builtins__
    # This file's functions are still in use, so its module is kept under another name.
    sys.modules["__launcher__"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    return program


def main() -> None:
    sys.excepthook = show_without_launcher
    if sys.argv[1] == "--check":
        check(copies=sys.argv[2], source=sys.argv[3])
        return

    copies = sys.argv[1]
    source = sys.argv[2]
    # The program sees the arguments and the import path that `python SOURCE` would give it.
    del sys.argv[:2]
    sys.path[0] = os.path.dirname(os.path.realpath(source))
    pin_imports(copies)
    program = new_main_module(source)
    exec(pinned_code(copies, source), program.__dict__)


main()
