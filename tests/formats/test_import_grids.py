"""Sketches, CSV grids and NumPy arrays."""

import numpy as np
import pytest
from PIL import Image

from cenote.world.spec import BLOCKS, LIQUIDS
from tests.formats.export_scene import export
from tests.formats.maps import write
from tests.helpers import cells, cenote, grid

IDS = [[1, 0, 3], [0, 12, 2]]


def sketch(path, mode="RGBA"):
    image = Image.new("RGBA", (3, 2))
    image.putdata(
        [
            (0, 0, 0, 255),
            (255, 255, 255, 255),
            (0, 0, 255, 255),
            (9, 9, 9, 0),
            (255, 0, 0, 255),
            (3, 2, 4, 255),
        ]
    )
    (image.quantize() if mode == "P" else image).save(path)
    return path


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_sketch_takes_the_usual_meaning_of_its_colours(imported, tmp_path, mode):
    world, report = imported(sketch(tmp_path / "sketch.png", mode))
    assert (cells(world) == grid("1.. ..1")).all() and (cells(world, "liquids") == grid("..1 .6.")).all()
    assert "#ff0000 became magma (1 cell)" in report


def test_a_16_bit_grey_sketch_keeps_its_dark_greys(imported, tmp_path):
    Image.fromarray(np.array([[0x4040, 0xFFFF]], np.uint16)).save(tmp_path / "deep.png")
    assert cells(imported(tmp_path / "deep.png")[0]).tolist() == [[1, 0]]


def test_the_command_maps_colours_to_blocks_and_liquids(imported, tmp_path):
    colours = ["--colour", "#FF0000=Oil", "--color", "00f=2", "--colour", "000000=empty"]
    result = cenote("import", sketch(tmp_path / "sketch.png"), tmp_path / "my 洞窟.cenote", *colours)
    assert "3 x 2 cells" in result.stdout
    world, _ = imported(tmp_path / "my 洞窟.cenote")
    assert (cells(world) == grid("..2 ..1")).all() and (cells(world, "liquids") == grid("... .3.")).all()


def test_a_picture_of_one_pixel_per_cell_comes_back_as_a_sketch(make_world, imported, tmp_path):
    world = make_world(40, 2)
    rocks = [block.id for block in world.spec.blocks if block.group == world.spec.block(1).group]
    world.write(BLOCKS, world.spec.bounds, np.array([np.resize(rocks, 40), np.zeros(40)]))
    world.write(LIQUIDS, world.spec.bounds, np.resize(np.arange(7), (2, 40)))
    back, _ = imported(export(world, tmp_path / "map.png", one_pixel=True))
    assert (cells(back) == cells(world)).all() and (cells(back, "liquids") == cells(world, "liquids")).all()


@pytest.mark.parametrize(
    "text",
    [
        "1,0,3\n0,12,2",
        "\ufeff1;0;3\r\n0;12;2\r\n\r\n",
        "1\t0\t3\r0\t12\t2\r",
        " 1  0  3\n 0 12  2\n",
        "1, 0, 3,\n0, 12, 2\n",
        '"1","0","3"\n"0","12","2"\n',
        "1,,3\n,12,2\n",
        "1,-1,3\n-1,12,2\n",
        "1E+00,0.0,3.0\n0.0,1.2e+01,2.0\n",
        "sep=;\n# my cave\nLevel 1;;\n1;0;3\n\n0;12;2\n;;\n",
    ],
)
def test_a_csv_grid_imports_however_it_was_saved(imported, tmp_path, text):
    assert cells(imported(write(tmp_path / "grid.csv", text))[0]).tolist() == IDS


def test_tileds_csv_counts_tiles_from_zero_and_unknown_ids_get_a_block(imported, tmp_path):
    world, report = imported(write(tmp_path / "grid.csv", "0,-1,499\n"))
    assert cells(world).tolist() == [[1, 0, 500]] and world.spec.block(500).sprites
    assert "tile n became block n + 1" in report and "coloured blocks: 500" in report


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows of ids"),
        ("1,2,3\n1,2", "line 2 has 2 cells"),
        ("1,2\n1,stone\n", "line 2, column 2: 'stone'"),
        ("1,2\n#REF!,2\n", "line 2, column 1: '#REF!'"),
        ("1,2.5\n", "whole number"),
        ("1,70000\n", "70000 is out of range"),
        (",0,1,2\n0,1,1,1\n", "as pandas does"),
        ("1,2\n".encode("utf-16"), "UTF-8"),
        pytest.param("1," * 40_000, "32,768 cells a side", id="wide"),
    ],
)
def test_a_csv_that_cannot_be_read_says_where(refusal, tmp_path, text, cause):
    assert cause in refusal(write(tmp_path / "grid.csv", text))


@pytest.mark.parametrize("dtype", ["u2", ">i8", "f4"])
@pytest.mark.parametrize("order", "CF")
def test_an_npz_needs_only_blocks_in_any_number_type(imported, tmp_path, dtype, order):
    blocks = np.random.default_rng(0).integers(0, 9, (70, 130))
    np.savez_compressed(tmp_path / "cave.npz", blocks=blocks.astype(dtype, order))
    assert (cells(imported(tmp_path / "cave.npz")[0]) == blocks).all()


def test_further_arrays_become_layers_and_the_rest_is_reported(imported, tmp_path):
    np.savez(tmp_path / "cave.npz", liquids=np.ones((2, 3), "u1"), moss=IDS, blocks=np.array(IDS) > 0, seed=7)
    world, report = imported(tmp_path / "cave.npz")
    assert cells(world, "moss").tolist() == IDS and (cells(world, "liquids") == grid(".1. 1..")).all()
    assert "'seed.npy'" in report and "Liquid inside solid cells" in report


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"tiles": IDS}, "needs an array called 'blocks', and holds tiles"),
        ({"blocks": [1, 2]}, "needs (height, width)"),
        ({"blocks": IDS, "liquids": [[1]]}, "'liquids' has the shape (1, 1)"),
        ({"blocks": [[0, 65_537]]}, "holds 65537 at (1, 0)"),
        ({"blocks": [[0.5]]}, "holds 0.5"),
        ({"blocks": [[0]], "liquids": [[9]]}, "no liquid has that id"),
        ({"blocks": np.array([[print]])}, "needs whole numbers"),
        ({"blocks": np.zeros((1, 40_000), "u1")}, "32,768 cells a side"),
    ],
)
def test_wrong_arrays_are_refused(refusal, tmp_path, arrays, cause):
    np.savez(tmp_path / "cave.npz", **arrays)
    assert cause in refusal(tmp_path / "cave.npz")
