"""The command line. Each module here holds commands, and nothing else."""

from ..discover import modules_of
from .frame import cenote


def main() -> None:
    modules_of(__name__)
    cenote(prog_name="cenote")
