import numpy as np
from PIL import Image

from cenote.world.world import World
from tests.helpers import ROOT, cells, cenote

WATER, ALGAE, SAP = 1, 2, 4
VALLEY, BASIN = np.s_[:40, 30:56], np.s_[24:40, 72:92]
LEFT_LEG, RIGHT_LEG = np.s_[:36, 99:104], np.s_[:36, 111:116]


def run(*arguments):
    done = cenote(*arguments)
    assert done.returncode == 0, done.stderr


def look(path):
    with World(path, writable=False) as world:
        return cells(world, "liquids"), {entity.name: entity.y for entity in world.all_entities()}


def test_the_scene_shows_a_dam_break_a_reaction_a_u_tube_and_six_crates(tmp_path):
    path, gif = tmp_path / "scene.cenote", tmp_path / "scene.gif"
    run("new", path, "--recipe", "blank", "--seed", 1)
    run("edit", path, ROOT / "worlds" / "scene.jsonl")
    run("record", path, gif, "--steps", 100, "--every", 50)
    before, heights = look(path)
    run("step", path, "--steps", 100)
    after, later_heights = look(path)

    assert not before[VALLEY].any()
    assert np.count_nonzero(after[VALLEY] == WATER) > 150
    assert set(before[BASIN].flat) == {0, WATER}
    assert set(after[BASIN].flat) == {0, ALGAE}
    assert not before[RIGHT_LEG].any()
    assert np.ptp([np.count_nonzero(after[leg] == SAP, axis=0) for leg in (LEFT_LEG, RIGHT_LEG)]) <= 1
    assert {name: np.sign(later_heights[name] - y) for name, y in heights.items()} == {
        "crate in groundwater": 1,
        "crate in glowing algae": -1,
        "crate in oil": 1,
        "crate in sap": 0,
        "crate in dirty water": 1,
        "crate in magma": -1,
    }
    with Image.open(gif) as recording:
        assert (recording.size, recording.n_frames) == ((960, 512), 3)
