"""`cenote step`."""

import pytest

from cenote.world.world import World
from tests.helpers import cells, cenote, do, state
from tests.lab.scenes import drawn, stirred


def closed(editor):
    editor.world.close()
    return editor.world.store.path


def test_it_gives_the_same_world_as_single_steps(make_editor):
    path, twin = closed(stirred(make_editor)), stirred(make_editor)
    assert "is at step 60" in cenote("step", path, "--steps", 60).stdout
    for _ in range(60):
        do(twin, "step")
    with World(path) as world:
        assert state(world) == state(twin.world)


def test_settling_under_level_levels_a_u_tube(make_editor):
    path = closed(drawn(make_editor, "19. 19. 19. 19. 111"))
    assert "and settled" in cenote("step", path, "--until-settled", "--model", "level").stdout
    with World(path) as world:
        assert world.spec.model == "level"
        assert cells(world, "liquids").sum(axis=0).tolist() == [3, 1, 3]


def test_it_says_when_the_limit_came_first(make_editor):
    done = cenote("step", closed(stirred(make_editor)), "--until-settled", "--limit", 5)
    assert "Took 5 steps and reached --limit without settling" in done.stdout


@pytest.mark.parametrize("options", [[], ["--steps", 1, "--until-settled"], ["--steps", 10**10]])
def test_bad_options_are_refused(make_editor, options):
    done = cenote("step", closed(stirred(make_editor)), *options)
    assert done.returncode == 2
    assert "--steps" in done.stderr
