"""The reference reaches the golden vectors, so the page that it was written from is complete."""

import ast
import json
import os
import sys
from pathlib import Path

import pytest

from tests.liquids import reference
from tests.liquids.reference import chance

HERE = Path(__file__).parent
VECTORS = sorted(HERE.with_name("golden").glob("*.json"))
MAX_DROP_STEPS = float("inf") if os.environ.get("CENOTE_LONG_TESTS") else 60_000


def rows_of(cells, width):
    def rows(runs):
        flat = [id_ for id_, count in zip(runs[::2], runs[1::2], strict=True) for _ in range(count)]
        return [flat[start : start + width] for start in range(0, len(flat), width)]

    return rows(cells["blocks"]), rows(cells["liquids"])


@pytest.mark.parametrize("path", VECTORS, ids=lambda path: path.stem)
def test_the_reference_reaches_a_golden_vector(path):
    vector = json.loads(path.read_bytes())
    cells = {int(steps): rows_of(each, vector["spec"]["width"]) for steps, each in vector["cells"].items()}
    active = vector["active"] and set(map(tuple, vector["active"]))
    scene = reference.Scene(vector["spec"], *cells[0], vector["step"], active)
    for steps in (1, 10, 200) if 200 * len(scene.drops) <= MAX_DROP_STEPS else (1, 10):
        reference.step(scene, vector["step"] + steps - scene.step)
        assert scene.rows() == cells[steps], f"after {steps} steps"


def test_the_worked_numbers_of_the_page():
    assert chance.hash_of(3, 1, 7) == 0x6E924794C79A4F21
    assert chance.word(7, 3, 1, 5) == 0xC8569D233CDA842


def test_the_reference_imports_only_itself_and_the_standard_library():
    imported = set()
    for path in set(HERE.glob("*.py")) - {Path(__file__)}:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add(node.module)
    assert imported and imported <= sys.stdlib_module_names
