import fnmatch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cenote.errors import CenoteError
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.helpers import cells, do, grid, state
from tests.tiles import reference
from tests.tiles.art import add, drawn, noise, sprite

SHEET = noise(4, 2, 4)

patterns = st.text("#.????", min_size=8, max_size=8).map(lambda signs: f"{signs[:4]}#{signs[4:]}")
variants = st.lists(
    st.fixed_dictionaries(
        {
            "sheet": st.just(2),
            "index": st.integers(0, 7),
            "flip": st.integers(0, 7),
            "weight": st.sampled_from([0.25, 1, 3]),
        }
    ),
    max_size=3,
)
transforms = st.sampled_from(list(reference.TURNS))
rules = st.lists(
    st.fixed_dictionaries({"pattern": patterns, "sprites": variants, "transform": transforms}), max_size=6
)


def on_sheet(*indices, **fields):
    return [{"sheet": 2, "index": index, **fields} for index in indices]


@pytest.fixture
def editor(make_editor):
    """Its blocks `art 0` to `art 7` show the sprites of SHEET."""
    editor = make_editor(70, 66, cell_size=4)
    add(editor, SHEET, cell_size=4)
    return editor


@given(st.lists(st.tuples(rules, variants, st.sets(st.integers(0, 2))), min_size=3, max_size=3), st.randoms())
def test_random_rules_draw_what_the_plain_reference_does(editor, blocks, random):
    ids = [editor.world.spec.block(f"art {number}").id for number in range(3)]
    for block, (its_rules, sprites, others) in zip(ids, blocks, strict=True):
        connects = [ids[other] for other in others]
        do(editor, "set_block", block=block, rules=its_rules, sprites=sprites, connects=connects)
    painted = np.random.default_rng(random.getrandbits(32)).choice([0, *ids], (14, 14))
    editor.world.write(BLOCKS, Rect(56, 52, 14, 14), painted)
    assert (drawn(editor.world) == reference.render(editor.world, cells(editor.world))).all()


@given(rules)
def test_uncovered_patterns_fit_just_the_neighbourhoods_that_no_rule_does(editor, its_rules):
    numbered = [rule | {"sprites": on_sheet(place)} for place, rule in enumerate(its_rules)]
    do(editor, "set_block", block="art 0", rules=numbered, sprites=[])
    answer, block = do(editor, "block_rules", block="art 0"), editor.world.spec.block("art 0")
    counts = [0] * len(its_rules)
    for bits in range(256):
        alike = [bool(bits >> bit & 1) for bit in range(8)]
        alike.insert(4, True)
        sprites, _ = reference.first_match(block, alike)
        signs = "".join(".#"[same] for same in alike)
        assert any(fnmatch.fnmatch(signs, pattern) for pattern in answer["uncovered"]) == (not sprites)
        for found in sprites:
            counts[found.index] += 1
    assert answer["matched"] == counts


def test_variants_follow_their_weights_and_the_position_alone(editor):
    world = editor.world
    sprites = on_sheet(0, weight=3) + on_sheet(1) + on_sheet(2, weight=0)
    do(editor, "set_block", block="art 0", sprites=sprites)
    world.write(BLOCKS, world.spec.bounds, world.spec.block("art 0").id)
    whole = drawn(world)
    shares = [(whole[::4, ::4] == sprite(SHEET, index, 4)[0, 0]).all(axis=2).mean() for index in range(3)]
    assert shares == [pytest.approx(0.75, abs=0.03), pytest.approx(0.25, abs=0.03), 0]
    assert (drawn(world, Rect(61, 7, 5, 3)) == whole[28:40, 244:264]).all()


def test_the_inspector_names_the_rule_its_turn_and_the_sprite(editor):
    block = editor.world.spec.block("art 0").id
    lone, end = "?.?.#.?.?", "?#?.#.?.?"
    its_rules = [
        {"pattern": lone, "sprites": on_sheet(1)},
        {"pattern": end, "sprites": on_sheet(2), "transform": "rotate"},
    ]
    do(editor, "set_block", block=block, rules=its_rules)
    editor.world.write(BLOCKS, Rect(63, 5, 3, 1), grid("111") * block)

    def matched(x):
        return do(editor, "matched_rules", at=[x, 5])["matches"]

    assert matched(63) == [
        {"layer": "blocks", "block": block, "neighbours": 0b10000, "rule": 1, "pattern": end, "flip": 5}
        | {"sprite": {"sheet": 2, "index": 2, "flip": 5}}
    ]
    assert [(match["rule"], match["sprite"]["index"]) for match in matched(64)] == [(-1, 0)]
    assert matched(62) == matched(-1) == []


def test_a_block_is_copied_and_removed_unless_it_is_painted(editor):
    copy = do(editor, "copy_block", block="stone")["block"]
    assert editor.world.spec.block("stone (2)").rules == editor.world.spec.block("stone").rules
    do(editor, "set_block", block="dirt", connects=[copy])
    do(editor, "paint", layer="walls", value=copy, points=[[65, 3]])
    with pytest.raises(CenoteError, match=r"still painted on walls, at \(65, 3\)"):
        do(editor, "remove_block", block=copy)
    do(editor, "undo")
    do(editor, "remove_block", block=copy)
    assert editor.world.spec.block("dirt").connects == ()
    assert copy not in [block.id for block in editor.world.spec.blocks]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rules": [{"pattern": "###", "sprites": []}]}, "pattern"),
        ({"rules": [{"pattern": "????#????", "sprites": [], "transform": "spin"}]}, "transform"),
        ({"rules": [{"pattern": "????#????", "sprites": on_sheet(8)}]}, "sprite 8 of sheet 2"),
        ({"rules": [{"pattern": "????#????", "sprites": on_sheet(0) * 257}]}, "at most 256 sprites"),
        ({"sprites": on_sheet(0, weight=-1)}, "weight"),
        ({"connects": ["cheese"]}, "unknown block 'cheese'"),
        ({"name": "STONE"}, "already a block"),
    ],
)
def test_a_bad_rule_is_refused_by_its_cause(editor, fields, cause):
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, "set_block", block="art 0", **fields)
    assert state(editor.world) == before
