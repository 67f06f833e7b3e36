"""The game export: its data file as docs/game-file.md has it, what it writes where, and importing it back."""

import gzip
import io
import json
import struct
import subprocess
import sys
import threading
import zipfile

import numpy as np
import pytest
from PIL import Image

from cenote import open_world
from cenote.errors import CenoteError
from cenote.formats.exporting import export_world
from cenote.formats.game.envelope import GAME, SAVE, seal, section, unseal
from cenote.formats.game.planes import cell_records, plane_section
from cenote.formats.importing import import_world
from cenote.formats.writing import ExportOptions
from cenote.tiles.look import Look
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.store import glance
from cenote.world.world import World
from tests.helpers import cenote, state
from tests.runtimes.scenes import random_world
from tests.server import add_world

CORES = {"web": "cenote/world.js", "godot": "addons/cenote/world.gd", "unity": "Cenote/Core/World.cs"}


@pytest.fixture
def world(make_world):
    world = random_world(make_world, np.random.default_rng(3), (150, 70), "level", materials=True)
    world.commit()
    return world


def export(world, folder, engine="web", **options):
    return export_world(world, folder, "game", ExportOptions(engine=engine, **options))[0]


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime_ns) for path in files
    }


def plainly_read(data):
    """The tables, the atlas and each plane's cells, by the page alone."""
    assert data[:12] == b"CENOTEGM\1\0\0\0"
    body, parts, planes = io.BytesIO(gzip.decompress(data[16:])), {}, {}
    while start := body.read(8):
        parts[start[:4]] = content = body.read(int.from_bytes(start[4:], "little"))
        head = json.loads(parts[b"HEAD"])
        plane, count = struct.unpack_from("<iI", content)
        if start[:4] == b"PLAN" and plane >= 0:
            columns, rows = -(-head["width"] // 64), -(-head["height"] // 64)
            cells = np.zeros((rows * 64, columns * 64), int)
            index, records = struct.unpack_from(f"<{2 * count + 1}I", content, 8), content[12 + 8 * count :]
            for place, number in enumerate(index[:count]):
                runs = struct.iter_unpack("<BH", records[index[count + place] : index[count + place + 1]])
                y, x = divmod(number, columns)
                cells[y * 64 :, x * 64 :][:64, :64].flat = [
                    id_ for length, id_ in runs for _ in range(length)
                ]
            planes[plane] = cells[: head["height"], : head["width"]]
    return head, np.asarray(Image.open(io.BytesIO(parts[b"ATLS"]))), planes


@pytest.mark.parametrize("region", [None, (30, 5, 100, 60)])
def test_the_file_holds_the_cells_and_the_art(world, tmp_path, region):
    head, atlas, planes = plainly_read(export(world, tmp_path / "game", region=region).read_bytes())
    rect, look = Rect(*region or world.spec.bounds), Look(world)
    assert {plane: cells.tolist() for plane, cells in planes.items()} == {
        plane: world.read(plane, rect).tolist() for plane in world.spec.planes.values()
    }
    assert (head["seed"], head["step"], head["model"]) == (str(world.spec.seed), world.step, "level")
    for number in np.unique(look.resolve(BLOCKS, rect)):
        y, x = divmod(number, head["atlas_columns"])
        assert np.array_equal(atlas[8 * y :, 8 * x :][:8, :8], look.pixels(np.array([number]))[0])


@pytest.mark.parametrize("engine", CORES)
def test_the_command_a_zip_and_python_write_the_same_files(world, tmp_path, engine):
    result = cenote("export", world.store.path, f"{tmp_path}/a/b/", "--format", "game", "--engine", engine)
    assert result.returncode == 0, result.stderr
    written = {name: content for name, (content, _) in files_in(tmp_path / "a" / "b").items()}
    assert {"world-0.cenote.bytes", CORES[engine]} <= set(written)
    with open_world(world.store.path, read_only=True) as opened:
        opened.export(tmp_path / "world-0.zip", "game", engine=engine)
    with zipfile.ZipFile(tmp_path / "world-0.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == written


def test_an_edit_rewrites_the_data_file_alone(world, tmp_path):
    data = export(world, tmp_path / "game")
    (tmp_path / "game" / "index.html").write_text("mine now")
    before = files_in(data.parent)
    export(world, data.parent)
    assert files_in(data.parent) == before
    world.write(BLOCKS, Rect(0, 0, 9, 9), 5)
    export(world, data.parent)
    assert [name for name, file in files_in(data.parent).items() if file != before[name]] == [data.name]


@pytest.mark.parametrize(
    ("engine", "own", "into"),
    [("web", "index.html", "."), ("godot", "project.godot", "."), ("godot", "project.godot", "levels")],
)
def test_a_project_gets_no_example(world, tmp_path, engine, own, into):
    (project := tmp_path / "project").mkdir()
    (project / own).write_text("mine")
    data = export(world, project / into, engine)
    assert (project / own).read_text() == "mine"
    assert {path.name for path in data.parent.iterdir()} - {own} == {data.name, CORES[engine].split("/")[0]}


@pytest.mark.parametrize(
    ("engine", "file", "spelled"),
    [
        ("web", "index.html", "a%20%26%20%23%E6%B4%9E.cenote.bytes"),
        ("godot", "game/game.tscn", "a & #洞.cenote.bytes"),
    ],
)
def test_the_example_names_the_data_file(tmp_path, engine, file, spelled):
    with World(add_world(tmp_path, "a & #洞", 8, 8), writable=False) as world:
        export(world, tmp_path / "game", engine)
    assert spelled in (tmp_path / "game" / file).read_text("utf-8")


@pytest.mark.parametrize(
    ("format", "engine", "cause"),
    [("game", None, "needs an engine"), ("game", "unreal", "unknown engine"), ("tmx", "web", "is for game")],
)
def test_a_bad_request_makes_no_folder(world, tmp_path, format, engine, cause):
    with pytest.raises(CenoteError, match=cause):
        export_world(world, tmp_path / "game", format, ExportOptions(engine=engine))
    assert not (tmp_path / "game").exists()


def test_a_data_file_imports_back_whole(world, tmp_path):
    import_world(export(world, tmp_path / "game"), tmp_path / "back.cenote")
    with World(tmp_path / "back.cenote", writable=False) as back:
        assert state(back) == state(world)


def save_of(data, **changes):
    """Chunk (1, 0) dug out and filled with oil."""
    head = plainly_read(data.read_bytes())[0] | {"step": 900} | changes
    oil = cell_records(np.full((1, 64, 64), 3))[0]
    planes = plane_section(LIQUIDS, {(1, 0): oil}, 3) + plane_section(BLOCKS, {(1, 0): b""}, 3)
    return seal(SAVE, section(b"HEAD", json.dumps(head).encode()) + planes)


def test_a_save_of_any_name_is_laid_over_its_data_file(world, tmp_path):
    data, save, target = export(world, tmp_path / "game"), tmp_path / "slot 1.dat", tmp_path / "back.cenote"
    save.write_bytes(save_of(data, edition="older"))
    assert "'world-0.cenote.bytes', named in slot 1.dat, is missing" in cenote("import", save, target).stderr
    assert "another edition" in cenote("import", save, target, "--game", data).stdout
    world.write(BLOCKS, Rect(64, 0, 64, 64), 0)
    world.write(LIQUIDS, Rect(64, 0, 64, 64), 3)
    world.step = 900
    with World(target, writable=False) as back:
        assert state(back) == state(world)


def test_a_bad_save_is_refused_and_leaves_no_world(world, tmp_path):
    data = export(world, tmp_path / "game")
    good = save_of(data)
    for content, cause in (
        (save_of(data, seed="1"), "another world"),
        (good[:8] + b"\2" + good[9:], "newer Cenote"),
        (good[:-5], "damaged"),
        (good[:40] + bytes([good[40] ^ 1]) + good[41:], "damaged"),
        (seal(SAVE, unseal(SAVE, good) + section(b"PLAN", b"\1\0\0\0\xff\xff\xff\xff")), "damaged"),
        (seal(SAVE, unseal(SAVE, good) + plane_section(BLOCKS, {(0, 0): b"\1\1\0"}, 3)), "damaged"),
        (seal(SAVE, unseal(SAVE, good) + plane_section(BLOCKS, {(0, 9): b""}, 3)), "damaged"),
        (seal(GAME, b""), "damaged"),
        (b"hello", "not a Cenote save"),
    ):
        data.with_name("slot.cenotesave").write_bytes(content)
        with pytest.raises(CenoteError, match=cause):
            import_world(data.with_name("slot.cenotesave"), tmp_path / "back.cenote")
        assert not (tmp_path / "back.cenote").exists()


def paint(path, x):
    with open_world(path) as opened:
        opened.do("paint", layer="blocks", value=2, points=[[x, 1]])


def painted(data):
    return np.flatnonzero(plainly_read(data.read_bytes())[2][BLOCKS][1]).tolist()


def test_a_world_remembers_its_exports_when_it_moves_and_a_copy_has_none(tmp_path):
    path, copy = add_world(tmp_path, "cave", 8, 8), tmp_path / "copy.cenote"
    assert "no earlier export" in cenote("export", path, "--again").stderr
    cenote("export", path.name, "game", "--engine", "unity", cwd=tmp_path)
    paint(path, 3)
    assert "Missing argument" in cenote("export", path).stderr
    copy.write_bytes(path.read_bytes())
    assert "no earlier export" in cenote("export", copy, "--again").stderr
    path = path.rename(tmp_path / "moved.cenote")
    assert cenote("export", path, "--again").returncode == 0
    assert painted(tmp_path / "game" / "cave.cenote.bytes") == [3]
    assert "Forgot" in cenote("export", path, "--forget").stdout
    assert "no earlier export" in cenote("export", path, "--again").stderr


def test_an_export_that_a_later_release_remembered_is_kept_and_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("CENOTE_SETTINGS", str(tmp_path))
    path, file = add_world(tmp_path, "cave", 8, 8), tmp_path / "exports.json"
    later = {"identity": "a", "world": "b", "out": "c", "format": "png", "options": {"dither": True}}
    file.write_text(json.dumps({"exports": [later]}))
    assert cenote("export", path, tmp_path / "a.npz").stderr == ""
    assert (
        "a.npz" in cenote("export", path, "--again").stdout
        and later in json.loads(file.read_bytes())["exports"]
    )


def test_watching_follows_edits_and_outlives_a_missing_world(tmp_path):
    path, data = add_world(tmp_path, "cave", 8, 8), tmp_path / "game" / "cave.cenote.bytes"
    command = [sys.executable, "-m", "cenote", "export", path, data.parent, "--engine", "web", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:

        def wait_for(word):
            assert any(line.startswith(word) for line in watcher.stdout)

        deadline = threading.Timer(120, watcher.kill)  # Which ends a wait for a line that never comes.
        deadline.start()
        try:
            wait_for("Watching")
            paint(path, 2)
            wait_for("Wrote")
            assert painted(data) == [2]
            away = path.rename(tmp_path / "away.cenote")
            wait_for("Warning: there is no world")
            paint(away, 5)
            away.rename(path)
            wait_for("Wrote")
            assert painted(data) == [2, 5]
        finally:
            deadline.cancel()
            watcher.terminate()
    assert watcher.returncode == 0


def test_looking_at_a_world_that_has_just_gone_makes_no_file(tmp_path):
    with pytest.raises(CenoteError):
        glance(tmp_path / "gone.cenote")
    assert list(tmp_path.iterdir()) == []
