"""Small things that many tests need."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from cenote.edit.command import parse

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT.parent / "shared" / "samples"
needs_samples = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason=f"no Tiled and LDtk sample files in {SAMPLES}"
)


def do(editor, op, /, **fields):
    """Apply and save one command, as the socket would."""
    return editor.execute(parse({"op": op, **fields}))


def cells(world, layer="blocks"):
    return world.read(world.spec.plane(layer), world.spec.bounds)


def grid(text):
    """An array from rows of digits, with `.` for 0."""
    return np.array([[0 if char == "." else int(char) for char in row] for row in text.split()])


def state(world):
    """All of a world, in a form that `==` compares."""
    planes = {name: cells(world, name).tobytes() for name in world.spec.planes}
    return world.spec, world.step, planes, sorted(world.all_entities(), key=lambda entity: entity.id)


def cenote(*arguments, stdin=None, cwd=None):
    """Run the real command line."""
    command = [sys.executable, "-m", "cenote", *map(str, arguments)]
    return subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
