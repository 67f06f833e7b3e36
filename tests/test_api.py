"""The public Python API. Programs depend on every name and argument used here."""

import numpy as np
import pytest

import cenote


@pytest.fixture
def path(tmp_path):
    cenote.create_world(str(tmp_path / "洞窟.cenote"), size=(100, 70), seed=3, recipe="blank")
    return tmp_path / "洞窟.cenote"


def test_the_public_names():
    assert cenote.__all__ == ["CenoteError", "OpenWorld", "create_world", "import_world", "open_world"]


def test_a_script_builds_a_basin_and_fills_it(path):
    with cenote.open_world(path) as world:
        world.do("paint", value="stone", points=np.array([[60, 10], [60, 20], [70, 20], [70, 10]]))
        world.do("pour", at=(np.int64(65), 18), value="oil", max_fill=100)
        world.do("step", count=3)
        assert world.do("cell", at=(65, 19)) == {"cell": {"walls": 0, "blocks": 0, "liquids": 3}}
    with cenote.open_world(path, read_only=True) as world:
        assert world.cells().shape == (70, 100)
        assert world.cells("liquids", region=(60, 17, 3, 4)).tolist() == [
            [0, 0, 0],
            [0, 3, 3],
            [0, 3, 3],
            [0] * 3,
        ]
        assert (world.info()["step"], world.info()["seed"]) == (3, 3)


def test_an_export_imports_back(path, tmp_path):
    with cenote.open_world(path) as world:
        world.do("paint", value=2, points=[[5, 5], [50, 30]], size=3)
        blocks = world.cells(region=(0, 0, 40, 30))
        (out,) = world.export(tmp_path / "part.npz", region=(0, 0, 40, 30))
    assert cenote.import_world(str(out), str(tmp_path / "part.cenote")) == []
    with cenote.open_world(tmp_path / "part.cenote") as world:
        assert blocks.any()
        assert np.array_equal(world.cells(), blocks)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda world: world.do("pain"), "did you mean 'paint'"),
        (lambda world: world.do("paint", value=1, points={1, 2}), "points"),
        (lambda world: world.do("paint", value=object(), points=[[1, 1]]), "object cannot be part"),
        (lambda world: world.cells("roof"), "unknown layer 'roof'"),
        (lambda world: world.cells(region=(0, 0, -1, 5)), "from 1 to|at least 1"),
        (lambda world: world.export("x.png", colour="red"), "colour"),
    ],
)
def test_misuse_is_a_cenote_error(path, misuse, cause):
    with cenote.open_world(path) as world, pytest.raises(cenote.CenoteError, match=cause):
        misuse(world)


def test_a_reader_cannot_edit_and_a_world_is_never_replaced(path):
    with cenote.open_world(path, read_only=True) as world:
        with pytest.raises(cenote.CenoteError, match="read-only"):
            world.do("paint", value=1, points=[[1, 1]])
        assert not world.cells().any()
    with pytest.raises(cenote.CenoteError, match="already exists"):
        cenote.create_world(path, recipe="blank")
