"""The library's materials do what their descriptions say, in what a new user tries first."""

import json

import pytest

from cenote.entities.records import find
from tests.helpers import ROOT, cells, do


@pytest.fixture(params=["classic", "level"])
def editor(make_editor, request):
    editor = make_editor(40, 40, model=request.param, drain_depth=0)
    do(editor, "add_materials", names=["fire", "acid", "steam", "snow", "ice"])
    return editor


def put(editor, value, *box, layer="liquids"):
    do(editor, "rectangle", layer=layer, value=value, box=box)


def amount(editor, name):
    return (cells(editor.world, "liquids") == editor.world.spec.liquid(name).id).sum()


@pytest.mark.parametrize(
    ("layer", "fuel"), [("liquids", "oil"), ("liquids", "wood"), ("blocks", "wood planks")]
)
def test_a_dab_of_fire_on_top_burns_all_of_the_fuel_and_dies(editor, layer, fuel):
    put(editor, fuel, 0, 34, 40, 6, layer=layer)
    put(editor, "fire", 18, 31, 4, 3)
    do(editor, "step", count=1500)
    assert (cells(editor.world, layer) != 0).sum() <= 5
    assert amount(editor, "fire") == amount(editor, "embers") == 0


def test_water_on_magma_boils_and_rains_back_without_loss(editor):
    put(editor, "magma", 0, 36, 40, 4)
    put(editor, "groundwater", 0, 33, 40, 3)
    do(editor, "step", count=300)
    assert amount(editor, "steam") > 60
    assert amount(editor, "steam") + amount(editor, "groundwater") == 120


def test_acid_eats_more_than_its_own_bulk_and_is_used_up(editor):
    put(editor, "dirt", 0, 10, 40, 30, layer="blocks")
    put(editor, "acid", 15, 6, 10, 4)
    do(editor, "step", count=1500)
    assert amount(editor, "acid") == 0
    assert 80 < 1200 - (cells(editor.world) != 0).sum() < 400


def test_the_example_shows_every_material_and_its_ledger_balances(make_editor):
    editor = make_editor()
    for line in filter(None, (ROOT / "worlds" / "materials.jsonl").read_text().splitlines()):
        fields = json.loads(line)
        do(editor, fields.pop("op"), **fields)
    do(editor, "step", count=80)
    for name in ("sand", "gravel", "snow", "steam", "smoke", "fire", "acid", "ice"):
        assert amount(editor, name), name
    assert do(editor, "ledger")["balanced"]


def test_settling_leaves_no_crate_in_the_air_and_one_stands_on_snow(editor):
    put(editor, "snow", 0, 36, 40, 4)
    do(editor, "place_entity", kind="crate", at=[20, 2])
    do(editor, "settle")
    assert [entity.y for entity in editor.world.all_entities()] == [35]


@pytest.mark.parametrize(("liquid", "depth"), [("groundwater", 39), ("glowing algae", 20), ("magma", 19.67)])
def test_settling_waits_for_what_sinks_or_floats_but_not_for_wanderers(editor, liquid, depth):
    put(editor, liquid, 0, 20, 40, 20)
    do(editor, "place_entity", kind="crate", at=[20, 2])
    do(editor, "place_entity", kind="creature", at=[10, 2])
    do(editor, "settle")
    assert find(editor.world, 1).y == pytest.approx(depth, abs=0.1)
    assert find(editor.world, 2).y > 19 and editor.world.step < 1000
