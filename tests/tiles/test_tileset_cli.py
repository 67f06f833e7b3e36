import pytest

from cenote.world.world import World
from tests.helpers import cenote
from tests.server import add_world
from tests.tiles.art import noise, png


def spec_of(path):
    with World(path, writable=False) as world:
        return world.spec


def test_a_template_is_added_painted_with_and_replaced(tmp_path):
    path, sheet = add_world(tmp_path), tmp_path / "my cave.png"
    assert cenote("template", "blob", sheet).returncode == 0
    added = cenote("tileset", path, sheet)
    assert "16 px cells, margin 0, spacing 0, layout blob" in added.stdout
    assert "scaled to the world's 8 px" in added.stdout and "--use-cell-size" in added.stdout
    paint = '{"op": "paint", "layer": "blocks", "value": "my cave", "points": [[3, 3]]}'
    assert cenote("edit", path, "-", stdin=paint).returncode == 0
    before = spec_of(path)

    sheet.write_bytes(png(noise(12, 4, 32)))
    replaced = cenote("tileset", path, sheet, "--replace", "my cave", "--use-cell-size")
    after = spec_of(path)
    assert "Replaced my cave" in replaced.stdout and "scaled" not in replaced.stdout
    assert (after.blocks, after.cell_size, after.sheets[-1].cell_size) == (before.blocks, 32, 32)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, [], "there is no file"),
        (b"text", [], "is not an image"),
        (png(noise(2, 2, 16)), ["--cell-size", "40"], "too small for a 40 px cell"),
        (png(noise(2, 2, 16)), ["--replace", "built-in", "--layout", "blob"], "keeps its name and layout"),
    ],
    ids=["missing", "text", "uneven", "replace with a layout"],
)
def test_a_refusal_is_plain_and_changes_nothing(tmp_path, content, options, cause):
    path, sheet = add_world(tmp_path), tmp_path / "art.png"
    if content:
        sheet.write_bytes(content)
    before = spec_of(path)
    refused = cenote("tileset", path, sheet, *options)
    assert refused.returncode and cause in refused.stderr and "Traceback" not in refused.stderr
    assert spec_of(path) == before


@pytest.mark.parametrize(
    ("size", "options", "spare"),
    [
        ((96, 73), [], "1 px at the bottom."),
        ((110, 72), [], "14 px at the right."),
        ((100, 75), [], "3 px at the bottom and 4 px at the right."),
    ],
)
def test_spare_pixels_are_left_out_with_a_note(tmp_path, size, options, spare):
    path, sheet = add_world(tmp_path), tmp_path / "art.png"
    sheet.write_bytes(png(noise(*size, 1)))
    said = cenote("tileset", path, sheet, "--cell-size", "24", *options).stdout
    assert "Added 12 blocks" in said and spare in said
