import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from cenote.errors import CenoteError
from cenote.tiles.template import template
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.helpers import cells, do, state
from tests.tiles.art import CLOCKWISE, add, drawn, each_neighbourhood, joined, noise, png, sent, sprite
from tests.tiles.reference import decoded


def in_a_row(world, blocks):
    world.write(BLOCKS, Rect(0, 0, len(blocks), 1), np.array([blocks]))
    return drawn(world, Rect(0, 0, len(blocks), 1))


def spread(sheet, size, margin, spacing):
    """The sheet with clear gaps around and between its cells."""
    for axis in (0, 1):
        length = sheet.shape[axis]
        gaps = [0] * margin + list(range(size, length, size)) * spacing + [length] * margin
        sheet = np.insert(sheet, sorted(gaps), 0, axis)
    return sheet


def joins_shown(pixels):
    """Where a template's sprite has no dark rim, clockwise from the top."""
    spots = {-1: 0, 0: len(pixels) // 2, 1: -1}
    return [bool(pixels[spots[dy], spots[dx], 0] > 100) for dx, dy in CLOCKWISE]


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_any_colour_mode_keeps_its_colours(make_editor, mode):
    pixels = noise(3, 1, 8)
    pixels[::3, :, 3] = 77
    image = Image.fromarray(pixels).convert(mode)
    editor = make_editor()
    assert (in_a_row(editor.world, add(editor, image, cell_size=8)) == image.convert("RGBA")).all()


def test_sixteen_bit_grey_and_a_transparent_colour_are_understood(make_editor):
    editor = make_editor()
    ramp = np.arange(64, dtype=np.uint16).reshape(8, 8) * 4 * 257
    files = sent({"deep.png": png(ramp, transparency=4 * 257)})
    shown = in_a_row(editor.world, do(editor, "add_tileset", files=files)["blocks"])
    assert ((shown[..., 3] == 0) == (ramp == 4 * 257)).all()
    assert (shown[1:, :, 0] == ramp[1:] // 257).all()


@pytest.mark.parametrize(
    ("size", "margin", "spacing"), [(4, 0, 0), (7, 3, 0), (16, 1, 2), (32, 0, 5), (128, 2, 1)]
)
def test_plain_tiles_are_cut_by_size_margin_and_spacing(make_editor, size, margin, spacing):
    editor, sheet = make_editor(cell_size=size), noise(3, 2, size)
    sprite(sheet, 4, size)[:] = 0
    blocks = add(editor, spread(sheet, size, margin, spacing), cell_size=size, margin=margin, spacing=spacing)
    kept = np.hstack([sprite(sheet, index, size) for index in (0, 1, 2, 3, 5)])
    assert (in_a_row(editor.world, blocks) == kept).all()


@pytest.mark.parametrize(("size", "margin", "spacing"), [(4, 0, 0), (16, 0, 0), (16, 1, 2), (24, 0, 1)])
@pytest.mark.parametrize("layout", ["blob", "edge", "3x3"])
def test_a_template_is_recognised_and_paints_every_neighbourhood(make_editor, layout, size, margin, spacing):
    editor = make_editor(1024, 4, cell_size=size)
    [block] = add(editor, spread(template(layout, size), size, margin, spacing))
    for near, pixels in each_neighbourhood(editor.world, block):
        if layout == "blob":
            assert joins_shown(pixels) == joined(near)
        elif layout == "edge" or ((near[0] or near[4]) and (near[2] or near[6])):
            assert joins_shown(pixels)[::2] == near[::2]
        else:
            assert pixels[..., 3].all()


def test_an_autotile_taken_as_plain_tiles_keeps_its_cell_size(make_editor):
    assert len(add(make_editor(), template("blob", 16), layout="plain")) == 47


def test_a_blob_sheet_may_be_in_any_order(make_editor):
    editor, sheet = make_editor(1024, 4, cell_size=12), template("blob", 12)
    order = np.random.default_rng(0).permutation(48).reshape(6, 8)
    [block] = add(editor, np.vstack([np.hstack([sprite(sheet, at, 12) for at in row]) for row in order]))
    assert all(
        joins_shown(pixels) == joined(near) for near, pixels in each_neighbourhood(editor.world, block)
    )


@pytest.mark.parametrize("layout", ["blob", "edge", "3x3"])
def test_art_that_shows_no_shapes_is_read_in_the_templates_order(make_editor, layout):
    editor, guide = make_editor(1024, 4), template(layout, 8)
    art = noise(guide.shape[1] // 8, guide.shape[0] // 8, 8)
    count = art.size // (8 * 8 * 4)
    guide_under = {sprite(art, index, 8).tobytes(): sprite(guide, index, 8) for index in range(count)}
    [guide_block], [art_block] = add(editor, guide), add(editor, art, layout=layout)
    shown = [guide_under[pixels.tobytes()] for _, pixels in each_neighbourhood(editor.world, art_block)]
    assert np.array_equal(shown, [pixels for _, pixels in each_neighbourhood(editor.world, guide_block)])


def test_each_copy_of_a_layout_is_a_block(make_editor):
    editor = make_editor()
    blocks = add(editor, np.tile(template("edge", 16), (1, 3, 1)), "洞窟.PNG")
    assert [editor.world.spec.block(block).name for block in blocks] == ["洞窟 1", "洞窟 2", "洞窟 3"]


@pytest.mark.parametrize(("own", "world"), [(4, 8), (16, 8), (12, 8)])
def test_another_cell_size_is_scaled_and_told_or_taken(make_editor, own, world):
    editor, sheet = make_editor(cell_size=world), noise(2, 1, own)
    answer = do(editor, "add_tileset", files=sent({"art.png": png(sheet)}), cell_size=own)
    assert answer["notes"] == [f"The sheet's {own} px cells are scaled to the world's {world} px."]
    nearest = ((np.arange(2 * world) + 0.5) * own / world).astype(int)
    assert (in_a_row(editor.world, answer["blocks"]) == sheet[nearest[:world]][:, nearest]).all()
    blocks = add(editor, sheet, cell_size=own, use_cell_size=True)
    assert (in_a_row(editor.world, blocks) == sheet).all()


@pytest.mark.parametrize(("columns", "rows", "size"), [(3, 2, 8), (3, 2, 16), (5, 3, 8)])
def test_replacing_a_sheet_restyles_the_world_and_keeps_its_cells(make_editor, columns, rows, size):
    editor, old, new = make_editor(), noise(3, 2, 8), noise(columns, rows, size, seed=1)
    blocks = add(editor, old, cell_size=8)
    editor.world.write(BLOCKS, Rect(0, 0, 3, 2), np.reshape(blocks, (2, 3)))
    painted = cells(editor.world)
    do(editor, "replace_sheet", sheet="ART", files=sent({"new.png": png(new)}), use_cell_size=True)
    assert (cells(editor.world) == painted).all()
    assert (drawn(editor.world, Rect(0, 0, 3, 2)) == new[: 2 * size, : 3 * size]).all()
    do(editor, "undo")
    assert (drawn(editor.world, Rect(0, 0, 3, 2)) == old).all()


def test_a_preview_tells_its_guesses_and_changes_nothing(make_editor):
    editor = make_editor()
    before, files = state(editor.world), sent({"art.png": png(spread(template("edge", 16), 16, 1, 1))})
    preview = do(editor, "preview_tileset", files=files)
    cutting = preview["cutting"]
    assert (cutting.cell_size, cutting.margin, cutting.spacing, cutting.layout) == (16, 1, 1, "edge")
    assert (preview["count"], preview["terrains"]) == (1, 1)
    full_size = do(editor, "preview_tileset", files=files, use_cell_size=True)
    assert len(decoded(full_size["scene"])) == 2 * len(decoded(preview["scene"]))
    assert state(editor.world) == before


def test_a_sheet_is_renamed_and_removed_with_its_blocks(make_editor):
    editor = make_editor()
    before = state(editor.world)
    [block] = add(editor, template("3x3", 8))
    do(editor, "rename_sheet", sheet="art", name="cave")
    assert editor.world.spec.block(block).group == "cave"
    do(editor, "remove_sheet", sheet="cave")
    spec, *rest = state(editor.world)
    # The lineage remembers that the block's id has been used.
    assert (replace(spec, lineage=before[0].lineage), *rest) == before


GOOD = png(noise(2, 2, 16))


@pytest.mark.parametrize(
    ("op", "data", "fields", "cause"),
    [
        ("add_tileset", GOOD, {"cell_size": 33}, "32 x 32 pixels, too small for a 33 px cell"),
        ("add_tileset", GOOD, {"cell_height": 8}, "needs its width too"),
        ("add_tileset", png(noise(37, 23, 1)), {}, "37 x 23 pixels, which does not divide"),
        ("add_tileset", GOOD, {"cell_size": 16, "layout": "blob"}, "2 x 2 cells, but the blob layout takes"),
        ("add_tileset", GOOD, {"cell_size": 3}, "cell_size"),
        ("add_tileset", GOOD, {"cell_size": 129}, "cell_size"),
        ("add_tileset", b"Dear diary", {}, "art.png is not an image"),
        ("add_tileset", b"", {}, "art.png is not an image"),
        ("add_tileset", GOOD[:200], {}, "art.png is a damaged image"),
        ("add_tileset", png(Image.new("RGBA", (16, 16))), {}, "wholly transparent"),
        ("add_tileset", png(Image.new("1", (8200, 8))), {}, "art.png is too large"),
        ("add_tileset", png(Image.new("1", (8000, 8000))), {}, "art.png is too large"),
        ("add_tileset", png(Image.new("1", (1024, 1024))), {"cell_size": 4}, "65,536 cells"),
        ("replace_sheet", GOOD, {"sheet": "built-in", "use_cell_size": True}, "too few to replace built-in"),
        ("replace_sheet", GOOD, {"sheet": "nope"}, "unknown sheet 'nope'"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_bad_sheet_is_refused_by_its_cause(make_editor, op, data, fields, cause):
    editor = make_editor()
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, files=sent({"art.png": data}), **fields)
    assert state(editor.world) == before
