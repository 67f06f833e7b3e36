"""Runs Godot, for the conformance suite and for the tests of this runtime."""

import os
import shutil
from pathlib import Path

import pytest

GODOT = os.environ.get("CENOTE_TEST_GODOT")


def godot(project, *arguments, on_screen=False):
    if not GODOT:
        pytest.skip("set CENOTE_TEST_GODOT to a Godot 4 program")
    if not on_screen:
        return [GODOT, "--headless", "--path", project, *arguments]
    if not shutil.which("xvfb-run"):
        pytest.skip("needs xvfb-run, to give Godot a screen")
    return ["xvfb-run", "-a", GODOT, "--audio-driver", "Dummy", "--path", project, *arguments]


def command(folder, script="driver.gd", *options, on_screen=False):
    """The project is not imported first, as the runtime must work without Godot's cache."""
    for source in Path(__file__).parent.glob("*.gd"):
        shutil.copy(source, folder)
    return godot(folder, *options, "--script", script, "--", on_screen=on_screen)
