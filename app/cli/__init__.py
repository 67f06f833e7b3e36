"""The command line. Each module here holds commands, and nothing else."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from collections.abc import Container

from ..discover import modules_of


def main() -> None:
    # Windows gives a pipe or a file its local code page, which cannot hold every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Modules make much that lasts and no garbage, so the collector need never look at it.
    gc.disable()
    from .frame import cenote

    _load_commands(cenote.commands, *sys.argv[1:2])
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)  # Nor at the end, when the system takes it all back.
    cenote(prog_name="cenote")


def _load_commands(loaded: Container[str], wanted: str = "") -> None:
    """Most are in a module of their own name, and then need not wait for the others to load."""
    if wanted in (module.name for module in pkgutil.iter_modules(__path__)):
        importlib.import_module(f"{__name__}.{wanted}")
    if wanted not in loaded:
        modules_of(__name__)
