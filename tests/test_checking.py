"""Bad values are refused in plain words, wherever they come in."""

import json
import random
import re

import pytest

import cenote
from cenote.edit.command import commands, decode_message, parse
from cenote.errors import CenoteError
from cenote.web.factory import close_app, create_app
from tests.helpers import cells, do

RAW = re.compile(r"`\$|`(int|str|float|bool|array|object|bytes|null)\b|Expected|Object |Invalid |[<>]=")
PAINT = {"op": "paint", "value": 1, "points": [[1, 1]]}


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (PAINT | {"size": 9999}, "paint: size: expected a whole number from 1 to 256, got 9,999"),
        (PAINT | {"size": 2.5}, "size: expected a whole number, got a decimal number"),
        (PAINT | {"size": "3"}, "size: expected a whole number, got text"),
        (PAINT | {"value": None}, "value: expected a whole number or text or a list, got nothing"),
        (PAINT | {"points": [[1, 2, 3]]}, "points[0]: expected a list of 2, got 3"),
        (
            PAINT | {"points": [[131_073, 0]]},
            "points[0][0]: expected a whole number from -131,072 to 131,072",
        ),
        (PAINT | {"value": ""}, "value: expected text of 1 to 120 characters"),
        (PAINT | {"points": []}, "points: expected a list of 1 to 100,000, got 0"),
        (PAINT | {"layer": ""}, "layer: expected text of 1 to 120 characters, got ''"),
        (PAINT | {"shape": "star"}, "shape: cannot be 'star'; choose from round, square"),
        (PAINT | {"sise": 1}, "unknown key `sise`; did you mean 'size'?"),
        (PAINT | {"selection": [{}]}, 'selection[0]: a part of a selection has one of "box"'),
        ({"op": "paint", "value": 1}, "needs the key `points`"),
        ({"op": "set_world", "background": "red"}, "expected a colour such as \"#2f8fe0\", got 'red'"),
        ({"op": "paste", "at": [0, 0], "clip": "%"}, "clip: expected base64 text"),
        (
            {"op": "add_liquid", "name": "a", "density": 0},
            "a number that is more than 0 and at most 1,000, got 0",
        ),
    ],
)
def test_a_refusal_names_the_field_and_what_it_takes(message, said):
    with pytest.raises(CenoteError, match=re.escape(said)):
        parse(message)


@pytest.mark.parametrize(
    ("text", "said"),
    [('{"op": ', "ends too soon"), ("{oops", "at character 2"), (b'{"op": "caf\xe9 noir"}', "UTF-8")],
)
def test_broken_json(text, said):
    with pytest.raises(CenoteError, match=said):
        decode_message(text)


def test_no_command_lets_the_librarys_words_through():
    dice, refusals = random.Random(1), 0
    values = [
        None,
        True,
        -1,
        0,
        0.5,
        10**12,
        10**30,
        1e300,
        "",
        "x" * 500,
        [],
        [[]],
        [{}],
        {},
        {"a": 1},
        [0] * 4,
    ]
    for op, kind in commands().items():
        for field in kind.__struct_encode_fields__:
            for value in dice.sample(values, 8):
                try:
                    parse({"op": op, field: value})
                except CenoteError as error:
                    assert not RAW.search(str(error))
                    refusals += 1
    assert refusals > 1000


def test_whole_numbers_with_a_point_and_names_with_spaces_round_them(make_editor):
    editor = make_editor(20, 20)
    do(editor, "add_layer", name=" deco ")
    do(editor, "set_block", block=2.0, name=" loam ")
    do(editor, "rectangle", layer=" Deco", value="loam ", box=[1.0, 2.0, 3.0, 1e0])
    assert editor.world.spec.block(2).name == "loam"
    assert cells(editor.world, "deco")[2, :5].tolist() == [0, 2, 2, 2, 0]
    placed = parse({"op": "place_entity", "kind": "crate", "at": [1, 1], "properties": {"speed": 2.0}})
    assert repr(placed.properties["speed"]) == "2.0"


def test_routes_python_and_imports(tmp_path):
    app = create_app(tmp_path)
    said = [app.test_client().post("/api/worlds", data=body).json["error"] for body in ('{"seed": -1}', "{")]
    close_app(app)
    (source := tmp_path / "map.tmj").write_text(json.dumps({"tilewidth": 0}))
    for call in (
        lambda: cenote.create_world(tmp_path / "a.cenote", size=(1, "2")),
        lambda: cenote.import_world(source, tmp_path / "a.cenote"),
    ):
        with pytest.raises(CenoteError) as refusal:
            call()
        said.append(str(refusal.value))
    assert said == [
        "seed: expected a whole number from 0 to 9,007,199,254,740,991, got -1",
        "not valid JSON: it ends too soon",
        "[1]: expected a whole number, got text",
        "map.tmj has a wrong or missing value: tilewidth: expected a whole number from 1 to 65,536",
    ]
