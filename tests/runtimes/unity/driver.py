"""Compiles the exported core, with nothing of Unity's, together with the driver."""

import shutil
from pathlib import Path

import pytest

from tests.formats.export_scene import run

HERE = Path(__file__).parent


def compiled(program, *arguments):
    """The command line of a C# program."""
    if not shutil.which("mcs"):
        pytest.skip("install Mono and its compiler, mcs")
    run("mcs", "-langversion:7.2", "-warnaserror", "-debug", f"-out:{program}", *arguments)
    return ["mono", "--debug", program]


def command(folder):
    # Some projects check for overflow, which the coins must survive.
    core = (folder / "Cenote" / "Core").glob("*.cs")
    return compiled(folder / "driver.exe", "-checked+", HERE / "Driver.cs", *core)
