import random
import re

import pytest

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.generate import generate_world, load_recipe
from cenote.generate import recipe as recipe_module
from cenote.generate.reading import MAX_RECIPE_BYTES, parse_recipe
from cenote.world.world import World
from tests.helpers import ROOT, cells, do
from tests.server import add_world

EXAMPLE = (ROOT / "worlds" / "desert.toml").read_text("utf-8")
MANUAL = (ROOT / "docs" / "recipes.md").read_text("utf-8")
ROCK = 'bands = [{ top = 0, block = "stone" }]\n'
HUT = '[[structures]]\nname = "hut"\n'
SPARSE = "a" * 512 + "\n" * 511 + "a"


def knob(target, more=""):
    knobs = f'knobs = [{{ name = "k", label = "K", scales = ["{target}"]{more} }}]'
    return f"{ROCK}surface = {{ hills = 600 }}\n{knobs}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the recipe is empty"),
        ("title = ", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * (MAX_RECIPE_BYTES + 1), "at most 256 KB"),
        ("[surfce]", "unknown key `surfce`; did you mean 'surface'?"),
        ("[surface]\nzzz = 1", "surface: unknown key `zzz`; the keys here are level, hills"),
        ('[surface]\nhills = "tall"', "surface.hills: expected a number, got text"),
        ("[surface]\nlevel = 15", "surface.level: expected a number from 0 to 1, got 15"),
        ("[surface]\nlevel = nan", "surface.level: expected a number"),
        ("[surface]", "surface: needs at least one [[bands]]"),
        ("[bands]\ntop = 0", "bands: expected a list, got a table"),
        ("[[bands]]\ntop = 0", "bands[0]: needs the key `block`"),
        (
            'bands = [{ top = 0, block = "stoen" }]',
            "bands[0].block: unknown block 'stoen'; did you mean 'stone'",
        ),
        ("bands = [{ top = 0.5, block = 1 }, { top = 0.2, block = 1 }]", "bands[1].top: must be greater"),
        (f"{ROCK}caverns = [{{ share = 0.1, size = 9, depth = [0.8, 0.2] }}]", "caverns[0].depth: the first"),
        (
            f'{ROCK}ores = [{{ block = 1, share = 0.1, shape = "x" }}]',
            "ores[0].shape: cannot be 'x'; choose from",
        ),
        ('pools = [{ liquid = "lava" }]', "pools[0].liquid: unknown liquid 'lava'"),
        ("pools = [{ liquid = 1, min_fill = 9000 }]", "pools[0].min_fill: is more than max_fill"),
        ("pools = [{ liquid = 1, spacing = 0 }]", "pools[0].spacing: expected a whole number from 8 to"),
        ('entities = [{ kind = "crate", on = ["lawn"] }]', "entities[0].on[0]: unknown block 'lawn'"),
        (HUT, "structures[0]: needs either drawings or a stamp"),
        (
            f'{HUT}drawings = ["a\\nab"]\nlegend.a = {{}}',
            "drawings[0]: row 2 has 'b', which is not in the legend",
        ),
        (
            f'{HUT}drawings = ["a"]\nlegend.a = {{ blok = 1 }}',
            "legend: unknown key `blok`; did you mean 'block'",
        ),
        (f'{HUT}drawings = ["a"]\nlegend.a = {{}}\nsink = 1', "structures[0].sink: must be less"),
        (f'{HUT}stamp = {{ world = "gone.cenote", name = "a" }}', "structures[0].stamp: there is no world"),
        (knob("surface.hils"), "knobs[0]: scales 'surface.hils', which is not a number"),
        (knob("bands[1].top"), "knobs[0]: scales 'bands[1].top', which is not a number"),
        (knob("bands.block"), "knobs[0]: scales 'bands.block', which is not a number"),
        (knob("title.x"), "knobs[0]: scales 'title.x', which is not a number"),
        (f"{ROCK}sinkholes = {{}}", "sinkholes: needs a [surface]"),
        (f'{HUT}place = "sinkhole"', "structures[0].place: this recipe has no [sinkholes]"),
        ('entities = [{ kind = "crate", place = "buried" }]', "entities[0].place: choose from"),
        (
            f"{HUT}legend.a = {{}}\ndrawings = {[SPARSE] * 8}".replace("'", '"'),
            "at most 2,000,000 cells in all",
        ),
        (knob("surface.hills", ", max = 0.5"), "knobs[0]: 1, the recipe as written, must lie between"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_and_leaves_no_world(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text, "utf-8")
    with pytest.raises(CenoteError) as refusal:
        generate_world(tmp_path / "w.cenote", size=(8, 8), recipe=tmp_path / "r.toml")
    assert message in str(refusal.value)
    assert [path.name for path in tmp_path.iterdir()] == ["r.toml"]


def test_a_recipe_saved_on_windows_is_the_same_recipe():
    assert parse_recipe(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")) == parse_recipe(EXAMPLE.encode())
    with pytest.raises(CenoteError, match="UTF-8"):
        parse_recipe(EXAMPLE.encode("utf-16"))


def test_a_knob_scales_one_rule_or_all_of_them():
    plain, turned = load_recipe("abyss"), load_recipe("abyss", {"chasms": 0.5, "ores": 2})
    assert [tunnels.width for tunnels in turned.tunnels] == [
        plain.tunnels[0].width / 2,
        plain.tunnels[1].width,
    ]
    assert [ore.share for ore in turned.ores] == [2 * ore.share for ore in plain.ores]


def test_a_knob_stops_at_the_limit_of_what_it_scales():
    assert parse_recipe(knob("surface.hills").encode(), {"k": 2}).surface.hills == 1024
    assert parse_recipe(knob("surface.size").encode(), {"k": 0}).surface.size == 2


@pytest.mark.parametrize(
    ("knobs", "message"),
    [({"hill": 1}, "unknown knob 'hill'; this recipe has hills"), ({"hills": float("nan")}, "from 0 to 2")],
)
def test_a_bad_knob_is_refused(knobs, message):
    with pytest.raises(CenoteError, match=message):
        load_recipe("caves", knobs)


def test_mangled_recipes_are_refused_or_work(tmp_path):
    rng, made = random.Random(1), 0
    values = [
        "0",
        "1",
        "-1",
        "2",
        "0.001",
        "512",
        "1e99",
        "inf",
        '""',
        "[]",
        "{}",
        "true",
        "[0, 1]",
        "1979-05-27",
    ]
    for number in range(200):
        lines = EXAMPLE.splitlines()
        line = rng.choice([index for index, text in enumerate(lines) if " = " in text])
        lines[line] = rng.choice(["", f"{lines[line].partition(' = ')[0]} = {rng.choice(values)}"])
        try:
            recipe = parse_recipe("\n".join(lines).encode())
            if number % 4 == 0:
                generate_world(tmp_path / f"{number}.cenote", size=(70, 90), recipe=recipe)
                made += 1
        except CenoteError:
            continue
    assert made > 5


def test_the_manual_names_every_key():
    kinds = [kind for kind in vars(recipe_module).values() if hasattr(kind, "__struct_fields__")]
    keys = {key for kind in kinds for key in kind.__struct_fields__}
    assert "wall_share" in keys
    assert [key for key in keys if not re.search(rf"`\[*{key}\]*`|\b{key} = ", MANUAL)] == []


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL), ids=lambda _: "")
def test_the_manuals_examples_run(tmp_path, text):
    with World(add_world(tmp_path, "parts")) as parts:
        editor = Editor(parts)
        do(editor, "paint", layer="blocks", value="brick", points=[[5, 5], [5, 12]])
        do(editor, "save_stamp", name="tower", selection=[{"box": [5, 5, 1, 8]}])
    (tmp_path / "r.toml").write_text(text, "utf-8")
    generate_world(tmp_path / "w.cenote", size=(128, 128), recipe=tmp_path / "r.toml")
    with World(tmp_path / "w.cenote") as world:
        assert 0.2 < (cells(world) != 0).mean() < 0.95
        assert (cells(world) == world.spec.block("brick").id).any() == ("[[structures]]" in text)
