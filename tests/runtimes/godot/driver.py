"""Runs Godot, for the conformance suite and for the tests of this runtime."""

import os
import shutil
from pathlib import Path

import pytest

GODOT = os.environ.get("CENOTE_TEST_GODOT")


def godot(project, *arguments):
    if not GODOT:
        pytest.skip("set CENOTE_TEST_GODOT to a Godot 4 program")
    return [GODOT, "--headless", "--path", project, *arguments]


def command(folder, script="driver.gd", *options):
    """The project is not imported first, as the runtime must work without Godot's cache."""
    shutil.copy(Path(__file__).with_name(script), folder)
    return godot(folder, *options, "--script", script, "--")
