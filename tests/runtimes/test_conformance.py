"""Every runtime against the editor. `script.py` has the protocol. Choose with -k, as in "web and golden"."""

import functools

import numpy as np
import pytest

from cenote.formats.exporting import export_world
from cenote.formats.game.envelope import GAME, seal, section, unseal
from cenote.formats.game.planes import KEEP, cell_records, entity_record, plane_section
from cenote.formats.writing import ExportOptions
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, ENTITIES, LIQUIDS
from cenote.world.world import World
from tests.entities.scenes import with_typed_entities
from tests.liquids import vectors
from tests.runtimes import scenes
from tests.runtimes.drivers import ENGINES, check_saves, command_for, run
from tests.runtimes.script import Script
from tests.server import add_world

every_model = pytest.mark.parametrize("model", ["classic", "level"])


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def command(engine, tmp_path_factory):
    folder = tmp_path_factory.mktemp(engine)
    with World(add_world(folder, "world", 8, 8), writable=False) as world:
        export_world(world, folder / "game", "game", ExportOptions(engine=engine))
    return command_for(engine, folder / "game")


@pytest.fixture
def check(command, tmp_path):
    return functools.partial(run, command, folder=tmp_path)


@every_model
def test_golden_vectors(check, make_world, model):
    scripts = []
    for name in vectors.NAMES:
        vector = vectors.load(name)
        if vector.fields["model"] == model:
            scripts.append(script := Script(name, vector.world(make_world)))
            if vector.focus:
                script.focus(*vector.focus)
            bounds, taken = script.world.spec.bounds, 0
            for steps, (blocks, liquids) in sorted(vector.cells.items()):
                script.ask("step", steps - taken, answer=[vector.step + steps])
                script.ask("liquids", *bounds, answer=liquids.ravel().tolist())
                script.ask("blocks", *bounds, "blocks", answer=blocks.ravel().tolist())
                taken = steps
    assert scripts
    check(scripts)


@every_model
@pytest.mark.parametrize("materials", [False, True], ids=["liquids", "materials"])
def test_random_play(check, make_world, tmp_path, model, materials):
    options = {"model": model, "materials": materials}
    sizes = [(1, 1), (64, 64), (131, 70), (67, 133)]
    scripts = [scenes.digging(make_world, seed, size, **options) for seed, size in enumerate(sizes)]
    sizes = [(640, 40), (40, 600)]
    scripts += [scenes.roaming(make_world, seed, size, **options) for seed, size in enumerate(sizes)]
    if materials:
        scripts.append(scenes.resting(make_world, model))
    check(scripts)
    check_saves(scripts[2], tmp_path)
    check_saves(scripts[4], tmp_path)


@every_model
def test_blocks_of_every_shape(check, make_world, tmp_path, model):
    check([script := scenes.shaped(make_world, model)])
    check_saves(script, tmp_path)


def test_rule_layers(check, make_world):
    check([scenes.ruled(make_world, seed, areas=seed % 2) for seed in range(4)])


def test_typed_fields(check, make_world):
    script = Script("typed fields", with_typed_entities(make_world(100, 40)))
    script.ask("entity", 1, answer=[1, 0, 0, 5, 0, -2000, 4000, 2000, -4000, 2000])
    script.ask("entity", 2, answer=[1, 1, 90_000, 0])
    script.ask("entity", 9, answer=["none"])
    script.ask("fields", 1, answer=[])
    every = "3 2000 1 10 255 128 0 64 9 3 70 9 1 80 16 8 list 2 12 8 90 30 list 1 1 80 250"
    script.ask("fields", 2, answer=[every])
    script.ask("fields", 3, answer=["10 0 0 0 255 255 255 255 0 4 none none none list 0 list 0"])
    check([script])


def test_bad_files_are_refused(check, make_world):
    script = Script(
        "refusals", scenes.random_world(make_world, np.random.default_rng(0), (70, 70), "classic")
    )
    good, other = script.files[script.data], Script("another world", make_world(70, 70, seed=5))
    foreign = other.save()
    script.block(3, 3, scenes.PLANKS)
    for name, why in ((foreign, "another world"), (script.data, "not a Cenote save")):
        script.ask("restore", name, answer=("error", why))
    script.cells()

    def flipped(place):
        return good[:place] + bytes([good[place] ^ 4]) + good[place + 1 :]

    for content, why in (
        (b"", "not a Cenote game file"),
        (b"<!doctype html><title>Not found</title>", "not a Cenote game file"),
        (flipped(8), "newer"),
        (flipped(12), "damaged"),
        (flipped(len(good) // 2), "damaged"),
        (flipped(len(good) - 6), "damaged"),
        (good[: len(good) // 2], "damaged"),
        (good[:16], "damaged"),
        (seal(GAME, unseal(GAME, good)[:-9]), "damaged"),
    ):
        script.ask("load", script.file(content), answer=("error", why))
    grown = seal(GAME, unseal(GAME, good) + section(b"SOON", b"a section of a later release"))
    script.data = script.file(grown)
    script.load()
    script.cells()
    check([other, script])


def test_an_edit_of_the_live_link_leaves_the_cells_that_it_skips(check, engine, make_world):
    if engine == "unity":
        pytest.skip("Unity has no live link")
    script = Script("edit", scenes.random_world(make_world, np.random.default_rng(1), (140, 70), "classic"))
    world, message = script.world, b""
    script.block(70, 2, scenes.PLANKS)
    script.chunk((0, 0))
    for plane, rect, value in (
        (BLOCKS, Rect(64, 5, 30, 20), 0),
        (BLOCKS, Rect(64, 40, 64, 3), scenes.DIRT),
        (LIQUIDS, Rect(70, 10, 9, 40), scenes.OIL),
    ):
        cells = np.full((1, 64, 64), KEEP)
        cells[0][rect.within(Rect(64, 0, 64, 64))] = value
        message += plane_section(plane, {(1, 0): cell_records(cells)[0]}, 3)
        world.write(plane, rect, value)
    world.replace(ENTITIES, (1, 0), (Entity(99, "crate", 70, 7),))
    message += plane_section(ENTITIES, {(1, 0): entity_record(world.entities((1, 0)))}, 3)
    script.ask("edit", script.file(message))
    script.chunk((0, 0))
    script.chunk((1, 0))
    script.step(5)
    script.cells()
    check([script])
