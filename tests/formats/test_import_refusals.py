"""Files that must be refused: quickly, by their cause, and leaving nothing behind."""

import base64
import json
import struct
import tracemalloc
import zlib

import numpy as np
import pytest

from cenote.errors import Cancelled
from cenote.formats.importing import import_world
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from cenote.world.world import World
from tests.formats.export_scene import export, scene
from tests.formats.maps import ENCODINGS, TILESET, data_tag, encoded, layer, noise, tmx, write, zipped
from tests.helpers import cells, cenote
from tests.server import add_world

GIDS = [[1, 0, 3], [8, 2, 0]]
GROUND = layer("ground", GIDS)


def layer_of(text, encoding):
    return f'<layer name="ground" width="3" height="2">{data_tag(encoding)}{text}</data></layer>'


@pytest.fixture
def little_memory():
    """Fails a test that ever holds more than a few megabytes after calling it."""
    yield tracemalloc.start
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 24 * 2**20


@pytest.mark.parametrize(
    ("parts", "fields", "cause"),
    [
        ([], {"orientation": "isometric"}, "isometric"),
        ([], {"orientation": "staggered"}, "isometric (staggered)"),
        ([], {"orientation": "hexagonal"}, "hexagonal"),
        ([GROUND], {"tilesets": '<tileset firstgid="1" source="sets/gone.tsx"/>'}, "tileset 'sets/gone.tsx'"),
        ([GROUND], {"tilesets": TILESET.replace("rock.png", "gone.png")}, "image 'gone.png'"),
        ([], {"tilesets": TILESET.replace("rock.png", "map.tmx")}, "not an image"),
        ([], {"width": 40_000}, "32,768 cells a side, not 40000 x 2"),
        ([], {"tilewidth": 0}, "tilewidth"),
        ([GROUND] * 300, {}, "at most 256"),
        ([layer("ground", [[1, 0, 9]] * 2)], {}, "layer 'ground': the tile id 9 is out of range"),
        ([layer_of("1,2,3,4,5,99999999999", "csv")], {}, "out of range"),
        ([layer_of("1,2,3,4,5,-6", "csv")], {}, "'-' where a tile id should be"),
        ([layer_of("AAAA", "brotli")], {}, "unknown compression 'brotli'"),
        (["<group>" * 500, "</group>" * 500], {}, "nested more than 100 deep"),
        (['<objectgroup><object template="gone.tx"/></objectgroup>'], {}, "template 'gone.tx'"),
        ([GROUND], {"prologue": '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'}, "XML entities"),
        ([GROUND], {"prologue": '<!DOCTYPE map [<!ENTITY a SYSTEM "rock.png">]>'}, "XML entities"),
    ],
)
def test_a_bad_tiled_map(refusal, tmp_path, parts, fields, cause):
    message = refusal(tmx(tmp_path, *parts, **fields))
    assert cause in message and message.startswith("map.tmx")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_layer_with_too_few_or_too_many_cells(refusal, tmp_path, encoding):
    assert "truncated" in refusal(tmx(tmp_path, layer_of(encoded([[1] * 5], encoding), encoding)))
    assert "more data than" in refusal(tmx(tmp_path, layer_of(encoded([[1] * 7], encoding), encoding)))


@pytest.mark.parametrize("encoding", ["zlib", "gzip", "zstd"])
def test_compressed_data_that_is_cut_short(refusal, tmp_path, encoding):
    cut = base64.b64encode(base64.b64decode(encoded(GIDS, encoding))[:-6]).decode()
    assert "truncated" in refusal(tmx(tmp_path, layer_of(cut, encoding)))


@pytest.mark.parametrize("encoding", ["zlib", "gzip", "zstd"])
def test_a_layer_that_is_a_bomb_is_never_unpacked(refusal, tmp_path, little_memory, encoding):
    path = tmx(tmp_path, layer_of(encoded(np.zeros(2**23, "<u4"), encoding), encoding))
    little_memory()
    assert "more data than its 3 x 2 cells" in refusal(path)


def test_a_zip_that_is_a_bomb_is_never_unpacked(refusal, tmp_path, little_memory):
    path = zipped(tmp_path / "maps.zip", {"map.tmx": bytes(65 * 2**20)})
    little_memory()
    assert "decompression bomb" in refusal(path)


def test_an_image_that_claims_a_huge_size_is_never_decoded(refusal, tmp_path, little_memory):
    path, png = tmx(tmp_path, GROUND), (tmp_path / "rock.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + png[24:29]
    write(tmp_path / "rock.png", png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:])
    little_memory()
    assert "rock.png is too large" in refusal(path)
    assert "a sketch has at most" in refusal(tmp_path / "rock.png")


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj", "a.json", "a.ldtk", "a.npz", "a.png", "a.tmx.zip"])
def test_half_a_file(refusal, make_world, tmp_path, name):
    data = export(make_world(20, 20), tmp_path / name).read_bytes()
    for length in (len(data) // 2, 0):
        assert name in refusal(write(tmp_path / name, data[:length]))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda world: world.update(version=2), "upgrade Cenote"),
        (lambda world: world["chunks"].append(world["chunks"][0]), "chunk (0, 0) is there twice"),
        (lambda world: world["chunks"][0].update(x=9), "outside the world"),
        (lambda world: world["chunks"][0]["layers"]["blocks"].pop(), "has 4,095 cells"),
        (lambda world: world["chunks"][0]["layers"].update(blocks=[999] * 4096), "no block has that id"),
        (lambda world: world["assets"].clear(), "is missing"),
    ],
)
def test_our_json_after_a_bad_edit(refusal, make_world, tmp_path, change, cause):
    document = json.loads(export(scene(make_world), tmp_path / "cave.json").read_bytes())
    change(document)
    assert cause in refusal(write(tmp_path / "cave.json", document))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("map.tmx", {"solid": "floor"}, "no tile layer 'floor'; choose one of: ground, none"),
        ("map.tmx", {"colours": {"000": "stone"}}, "no choice of colours"),
        ("map.tmx", {"map": "other.tmx"}, "not a zip"),
        ("rock.png", {"colours": {"red": "stone"}}, "'red' is not a colour"),
        ("rock.png", {"colours": {"000": "cheese"}}, "'cheese' is not a block or a liquid"),
        ("gone.tmx", {}, "there is no file"),
        ("rock.tsx", {}, "`cenote tileset`"),
        ("notes.json", {}, "not a Tiled map, an LDtk project or a Cenote world"),
        ("notes.docx", {}, "the endings that can are"),
        ("notes.cenote", {}, "not a Cenote world"),
    ],
)
def test_a_wrong_file_or_option(refusal, tmp_path, name, options, cause):
    tmx(tmp_path, GROUND)
    for other in ("rock.tsx", "notes.json", "notes.docx", "notes.cenote"):
        write(tmp_path / other, "{}")
    assert cause in refusal(tmp_path / name, **options)


def test_of_several_maps_in_a_zip_one_must_be_chosen(refusal, imported, tmp_path):
    text, image = tmx(tmp_path, GROUND).read_bytes(), (tmp_path / "rock.png").read_bytes()
    path = zipped(
        tmp_path / "maps.zip", {"a.tmx": text, "b.tmx": text, "rock.png": image, "__MACOSX/._a.tmx": ""}
    )
    assert refusal(path).endswith("--map: a.tmx, b.tmx")
    assert "Imported b.tmx" in imported(path, map="b.tmx")[1]


def test_a_damaged_json_map_is_not_passed_over_for_the_image_beside_it(refusal, tmp_path):
    noise(tmp_path / "rock.png")
    files = {"map.json": '{"layers": [', "rock.json": "{}", "rock.png": (tmp_path / "rock.png").read_bytes()}
    assert "map.json is not whole, valid JSON" in refusal(zipped(tmp_path / "maps.zip", files))


def test_a_map_in_a_zip_cannot_reach_a_file_beside_the_zip(refusal, tmp_path):
    noise(tmp_path / "secret.png")
    for reference in ("secret.png", "../secret.png", (tmp_path / "secret.png").as_posix()):
        text = tmx(tmp_path, GROUND, tilesets=TILESET.replace("rock.png", reference)).read_bytes()
        assert "is missing" in refusal(zipped(tmp_path / "maps.zip", {"map.tmx": text}))


@pytest.mark.parametrize("ending", ["tmx", "json", "ldtk", "npz", "png", "csv"])
def test_a_cancelled_import_leaves_nothing(make_world, tmp_path, ending):
    source, shares = export(scene(make_world), tmp_path / f"a.{ending}", region=(0, 0, 9, 9)), []
    import_world(str(source), str(tmp_path / "whole.cenote"), progress=lambda _, share: shares.append(share))
    assert shares and all(0 <= share <= 1 for share in shares)
    before = set(tmp_path.iterdir())

    def cancel_at_the_last_report(label, share):
        shares.pop()
        if not shares:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_world(source, tmp_path / "half.cenote", progress=cancel_at_the_last_report)
    assert set(tmp_path.iterdir()) == before


def test_the_command_never_overwrites_a_world(tmp_path):
    write(tmp_path / "mine.cenote", "precious")
    result = cenote("import", tmx(tmp_path, GROUND), tmp_path / "mine.cenote")
    assert result.returncode == 1 and result.stderr.startswith("Error: mine.cenote already exists")
    assert (tmp_path / "mine.cenote").read_text() == "precious"


def test_a_bad_world_in_a_zip_goes_by_its_own_name(tmp_path, refusal):
    said = refusal(zipped(tmp_path / "a.zip", {"my.level.cenote": "not a database" * 99}))
    assert said == "my.level.cenote is not a Cenote world"


def test_a_world_with_a_damaged_chunk_imports_and_says_so(tmp_path, imported):
    with World(source := add_world(tmp_path)) as world:
        world.write(BLOCKS, Rect(60, 0, 8, 1), 1)
        world.commit()
        world.store.change("UPDATE chunks SET data = ? WHERE x = 1", [(b"rot",)])
        world.commit()
    world, report = imported(source)
    assert cells(world).sum() == 4 and "1 damaged chunk is lost: (1, 0)" in report
