"""What differs on other systems, imitated."""

import mimetypes
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from cenote.formats.game.envelope import GAME, seal, unseal
from cenote.web.factory import close_app, create_app
from tests.helpers import ROOT

WITHOUT_ISAL = """
import sys
sys.modules["isal"] = None
import io, numpy, cenote
from PIL import Image
from cenote.formats.game.envelope import GAME, seal, unseal
from cenote.tiles.encode import encode_pixels

pixels = numpy.arange(64, dtype="u1").reshape(4, 4, 4)
assert (numpy.asarray(Image.open(io.BytesIO(encode_pixels(pixels)))) == pixels).all()
sys.stdout.buffer.write(seal(GAME, unseal(GAME, sys.stdin.buffer.read()) * 2))
"""


@pytest.mark.parametrize(("machine", "needed"), [("ARM64", False), ("AMD64", True), ("arm64", True)])
def test_isal_is_not_asked_for_on_windows_on_arm(machine, needed):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [isal] = (Requirement(line) for line in listed if line.startswith("isal"))
    assert isal.marker.evaluate({"platform_machine": machine}) == needed


def test_tiles_and_game_files_are_made_without_isal():
    sealed = seal(GAME, b"cave")
    done = subprocess.run([sys.executable, "-c", WITHOUT_ISAL], input=sealed, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert unseal(GAME, done.stdout) == b"cavecave"


def test_the_pages_files_have_their_types_whatever_the_registry_says(tmp_path):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for ending in types:
        mimetypes.add_type("text/plain", ending)
    app = create_app(tmp_path)
    for ending, kind in types.items():
        path = next((ROOT / "static").rglob(f"*{ending}")).relative_to(ROOT).as_posix()
        with app.test_client().get(path) as response:
            assert response.mimetype == kind
    close_app(app)
