"""Generating in the user's art, in biomes, and again in a selection."""

import base64

import numpy as np
import pytest

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.generate import generate_world
from cenote.generate.reading import parse_recipe
from cenote.generate.terrain import terrain_of
from cenote.world.grid import Rect
from cenote.world.spec import Spec
from cenote.world.world import World
from tests.helpers import cells, cenote, do, state
from tests.tiles.art import add, noise

JUNGLE = """
surface = { level = 0.4, hills = 3 }
bands = [{ top = 0, block = "art 0", wall = "art 1" }]
ores = [{ block = "gold ore", share = 0.1 }]
caverns = [{ share = 0.3, size = 20 }]
pools = [{ liquid = "slime", spacing = 32, chance = 1, min_fill = 5 }]
entities = [{ kind = "frog", place = "surface", spacing = 32, chance = 1 }]
structures = [{ name = "hut", place = "surface", spacing = 64, chance = 1, stamp = { name = "hut" } }]
"""
LANDS = """
blend = 40
biomes = [{ name = "Wood" }, { name = "desert", hills = 0, rise = 20, soil = { block = "sand" } }]
surface = { level = 0.3, hills = 6, overhangs = 0 }
soil = { block = "dirt", cover = "grass" }
bands = [
  { top = 0, block = "stone" },
  { top = 0.8, block = "basalt", ragged = 0 },
  { top = 0, block = "sandstone", biomes = ["desert"] },
]
caverns = [{ share = 0.3, size = 20, biomes = ["wood"] }]
ores = [{ block = "gold ore", share = 0.1, biomes = ["desert"] }]
entities = [{ kind = "crate", place = "surface", spacing = 16, chance = 1, biomes = ["desert"] }]
"""


@pytest.fixture
def art(tmp_path):
    """Without the built-in blocks, and with a front layer where the walls usually are."""
    path = tmp_path / "art.cenote"
    with World.create(path, Spec(40, 40, cell_size=4)):
        pass
    with World(path) as world:
        editor = Editor(world)
        add(editor, noise(3, 1, 4), cell_size=4)
        do(editor, "remove_layer", layer="walls")
        do(editor, "add_layer", name="front")
        do(editor, "add_liquid", name="slime")
        do(editor, "set_kind", name="frog", fields=[{"name": "legs", "type": "int", "default": 4}])
        do(editor, "rectangle", layer="front", value="art 2", box=[5, 5, 3, 2])
        do(editor, "save_stamp", name="hut", selection=[{"box": [5, 5, 3, 2]}])
        do(editor, "set_layer", layer="front", name="leaves")
    return path


def generated(folder, text, size, **options):
    generate_world(folder / "made.cenote", size=size, seed=2, recipe=parse_recipe(text.encode()), **options)
    return World(folder / "made.cenote")


def where(world, name, layer="blocks"):
    return cells(world, layer) == world.spec.block(name).id


def test_a_recipe_names_the_blocks_materials_kinds_and_stamps_of_the_art(tmp_path, art):
    (tmp_path / "jungle.toml").write_text(JUNGLE)
    path = tmp_path / "new.cenote"
    cenote(
        "new", path, "--size", "200x120", "--seed", "1", "--recipe", tmp_path / "jungle.toml", "--art", art
    )
    with World(path, writable=False) as world, World(art, writable=False) as source:
        spec = world.spec
        assert [block.name for block in spec.blocks] == ["art 0", "art 1", "art 2", "gold ore"]
        assert (list(spec.planes), spec.cell_size) == (["walls", "blocks", "leaves", "liquids"], 4)
        assert world.asset(spec.sheets[0].asset) == source.asset(source.spec.sheets[0].asset)
        assert where(world, "art 0").any() and where(world, "gold ore").any()
        assert where(world, "art 1", "walls").any()
        huts = where(world, "art 2", "leaves")
        assert huts.sum() >= 6 and not huts[:20].any()
        assert set(np.unique(cells(world, "liquids"))) == {0, spec.liquid("slime").id}
        frogs = [entity for entity in world.all_entities() if entity.kind == "frog"]
        assert frogs and all(frog.properties == {"legs": 4} for frog in frogs)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"art 0"', '"art 9"', "unknown block 'art 9'"),
        ('"frog"', '"toad"', "frog"),
        ('= "hut" }', '= "x" }', "has hut"),
    ],
)
def test_a_name_that_the_art_lacks_is_refused(tmp_path, art, old, new, words):
    with pytest.raises(CenoteError, match=words):
        generated(tmp_path, JUNGLE.replace(old, new), (64, 64), art=art)
    assert not (tmp_path / "made.cenote").exists()


def test_biomes_lie_side_by_side_and_blend(tmp_path):
    with generated(tmp_path, LANDS, (1024, 200)) as world:
        wood, desert, border = np.s_[:, :490], np.s_[:, 534:], np.s_[:, 500:524]
        for names, own, other in (("stone dirt grass", wood, desert), ("sandstone sand", desert, wood)):
            for name in names.split():
                assert where(world, name)[own].any() and not where(world, name)[other].any()
        assert where(world, "gold ore")[desert].any() and not where(world, "gold ore")[wood].any()
        assert where(world, "basalt")[165:, 534:].mean() > 0.7
        assert len(set(where(world, "sandstone")[80:150, 470:560].argmax(axis=1))) > 10
        assert where(world, "stone")[border].any() and where(world, "sandstone")[border].any()
        solid = cells(world) != 0
        assert solid[40:, 534:].all() and not solid[:40, 534:].any() and not solid[90:, :490].all()
        assert np.abs(np.diff(solid[:, 480:540].argmax(axis=0))).max() <= 2
        crates = [entity.x for entity in world.all_entities() if entity.kind == "crate"]
        assert len(crates) > 10 and min(crates) > 490
        part = Rect(470, 20, 90, 100)
        blocks, _ = terrain_of(parse_recipe(LANDS.encode()), world.spec, part)
        assert np.array_equal(blocks, cells(world)[part.within(world.spec.bounds)])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["wood"]', '["woods"]', r"caverns\[0\].biomes: there is no biome 'woods'"),
        ('"desert", hills', '"wood", hills', "already a biome"),
        ('block = "stone"', 'block = "stone", biomes = ["wood"]', "first band"),
    ],
)
def test_mistakes_in_biomes_are_named(old, new, words):
    with pytest.raises(CenoteError, match=words):
        parse_recipe(LANDS.replace(old, new).encode())


def test_a_selection_gets_what_another_seed_makes_there_and_is_undone(tmp_path):
    for seed in (1, 2):
        generate_world(tmp_path / f"{seed}.cenote", size=(300, 300), seed=seed)
    with World(tmp_path / "1.cenote") as world, World(tmp_path / "2.cenote", writable=False) as other:
        editor = Editor(world)
        do(editor, "set_block", block="stone", name="flint")
        before, old = state(world), {layer: cells(world, layer) for layer in world.spec.planes}
        inside = np.zeros((300, 300), bool)
        inside[10:220, 90:210], inside[100:120, 100:130] = True, False
        selection = [{"box": [90, 10, 120, 210]}, {"box": [100, 100, 30, 20], "subtract": True}]

        def things(world, wanted):
            found = ((it.kind, it.x, it.y) for it in world.all_entities() if it.kind != "spawn")
            return sorted(it for it in found if inside[int(it[2]), int(it[1])] == wanted)

        around = things(world, False)
        do(editor, "regenerate", selection=selection, seed=2)
        for layer in ("blocks", "walls"):
            assert np.array_equal(cells(world, layer), np.where(inside, cells(other, layer), old[layer]))
        assert np.array_equal(cells(world, "liquids")[~inside], old["liquids"][~inside])
        assert cells(world, "liquids")[inside].any()
        assert things(world, False) == around and things(world, True) != []
        assert [entity.kind for entity in world.all_entities()].count("spawn") == 1
        do(editor, "undo")
        assert state(world) == before


def test_generating_again_with_another_recipe_opens_no_other_world(make_editor, art):
    editor, selection = make_editor(80, 80), [{"box": [0, 0, 80, 80]}]
    with pytest.raises(CenoteError, match="remembers no recipe"):
        do(editor, "regenerate", selection=selection, seed=1)
    with pytest.raises(CenoteError, match="there is no recipe"):
        do(editor, "regenerate", selection=selection, seed=1, recipe="worlds/desert.toml")
    stamp = f"{{ name = 'hut', world = '{art}' }}"
    text = f"bands = [{{ top = 0, block = 1, wall = 31 }}]\nstructures = [{{ name = 'a', stamp = {stamp} }}]"
    toml = base64.b64encode(text.encode()).decode()
    answer = do(editor, "regenerate", selection=selection, seed=1, toml=toml, layers=["blocks"])
    assert answer == {"missing": ["stamp hut"]}
    assert cells(editor.world).all() and not cells(editor.world, "walls").any()
