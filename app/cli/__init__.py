"""The command line. Each module here holds commands, and nothing else."""

import io
import sys

from ..discover import modules_of
from .frame import cenote


def main() -> None:
    # Windows gives a pipe or a file its local code page, which cannot hold every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    modules_of(__name__)
    cenote(prog_name="cenote")
