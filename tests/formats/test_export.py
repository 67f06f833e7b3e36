"""What holds for every format, and the command line."""

import zipfile
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from cenote import open_world
from cenote.errors import Cancelled, CenoteError
from cenote.formats.exporting import export_world
from cenote.formats.registry import FORMATS
from cenote.formats.writing import ExportOptions, distinct
from cenote.world.entity import Entity
from cenote.world.grid import CHUNK, Rect
from cenote.world.spec import BLOCKS
from cenote.world.springs import Spring
from cenote.world.world import World
from tests.formats.export_scene import export, pixels, scene
from tests.helpers import cenote
from tests.server import add_world

FLAT = {name: format for name, format in FORMATS.items() if name != "game"}
"""The game export writes folders, and has tests of its own."""
every_format = pytest.mark.parametrize("format", FLAT.values(), ids=FLAT)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@every_format
def test_another_process_writes_the_same_bytes(make_world, out, tmp_path, format):
    world, name = scene(make_world), f"my 洞窟{format.ending}"
    export(world, out / name)
    result = cenote("export", world.store.path, tmp_path / f"{name}.zip")
    assert result.returncode == 0, result.stderr
    with zipfile.ZipFile(tmp_path / f"{name}.zip") as archive:
        assert {member: archive.read(member) for member in archive.namelist()} == files_in(out)
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


@every_format
def test_a_cancelled_export_leaves_the_earlier_one_as_it_was(make_world, out, format):
    export(make_world(1, 1), out / f"cave{format.ending}")
    before, world, reports = files_in(out), scene(make_world), []
    export_world(world, out.parent / "all", format.name, progress=lambda label, share: reports.append(share))
    assert reports and all(0 <= share <= 1 for share in reports)

    def cancel_at_the_last_report(label, share):
        reports.pop()
        if not reports:
            raise Cancelled

    with pytest.raises(Cancelled):
        export_world(world, out / f"cave{format.ending}", progress=cancel_at_the_last_report)
    assert files_in(out) == before


@pytest.mark.parametrize("ending", ["tmx", "tmj", "ldtk", "png", "csv"])
def test_a_world_too_big_is_refused_and_a_region_of_it_is_not(make_world, out, ending):
    world = make_world(32_768, 32_768)
    with pytest.raises(CenoteError, match=r"too big .* export a region"):
        export(world, out / f"huge.{ending}")
    assert not files_in(out)
    assert export(world, out / f"part.{ending}", region=(32_700, 32_700, 500, 500)).exists()


@pytest.mark.parametrize(("ending", "chunks"), [("tscn", 4097), ("bytes", 16_385)])
def test_engines_count_only_the_chunks_in_use(make_world, out, ending, chunks):
    world = make_world(32_768, 32_768)
    world.write(BLOCKS, world.spec.bounds._replace(width=1, height=1), 1)
    assert export(world, out / f"sparse.{ending}").stat().st_size < 2**20
    for number in range(1, chunks):
        world.replace(BLOCKS, divmod(number, 512), world.cells(BLOCKS, (0, 0)))
    with pytest.raises(CenoteError, match=r"too big .* export a region"):
        export(world, out / f"full.{ending}")
    assert export(world, out / f"part.{ending}", region=(0, 0, CHUNK, CHUNK)).exists()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("cave.docx", {}, "cannot tell the format of 'cave.docx'"),
        ("cave.zip", {}, "cannot tell the format"),
        ("cave.tmx", {"format": "unreal"}, "unknown format 'unreal'"),
        ("other.cenote", {"format": "png"}, "the name of a world"),
        ("missing/cave.tmx", {}, "cannot write to"),
        ("cave.tmx", {"region": (200, 0, 5, 5)}, "holds no cell"),
        ("cave.tmx", {"region": (5, 5, -3, 5)}, "holds no cell"),
        ("cave.tmx", {"parts": ((200, 0, 5, 5), (5, 5, 0, 0))}, "hold no cell"),
        ("cave.tmx", {"parts": ()}, "hold no cell"),
        ("cave.tmx", {"scale": 2}, "scale is for png, not for tmx"),
        ("cave.tmx", {"encoding": "lzma"}, "unknown encoding 'lzma'"),
        ("cave.png", {"scale": 0.3}, "2.4 pixels wide"),
        ("cave.png", {"scale": float("nan")}, "whole number"),
        ("cave.png", {"scale": float("inf")}, "whole number"),
        ("cave.png", {"scale": 2, "one_pixel": True}, "either a scale or"),
        ("cave.png", {"layers": ("sky",)}, "unknown layer 'sky'"),
        ("cave.png", {"layers": ()}, "at least one layer"),
    ],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(make_world, out, name, options, cause):
    with pytest.raises(CenoteError, match=cause):
        export(make_world(), out / name, **options)
    assert not files_in(out)


def test_no_file_is_replaced_unless_all_can_be(make_world, out):
    (out / "cave.tmx.tiles.png").mkdir()
    with pytest.raises(CenoteError, match="a folder has that name"):
        export(make_world(), out / "cave.tmx")
    assert [path.name for path in out.iterdir()] == ["cave.tmx.tiles.png"]


@pytest.mark.parametrize("held", ["cave.csv", "cave.entities.csv"])
def test_a_file_that_another_program_holds_leaves_all_as_they_were(make_world, out, monkeypatch, held):
    export(make_world(3, 3), out / "cave.csv")
    before, replace = files_in(out), Path.replace

    def as_on_windows(source, target):
        if target.name == held:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(CenoteError, match="Access is denied"):
        export(scene(make_world), out / "cave.csv", tiles=True)
    assert files_in(out) == before


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_what_lies_between_the_parts_is_left_out(make_world, tmp_path, format):
    def written(name, has_more):
        world = make_world(200, 100)
        world.write(BLOCKS, Rect(10, 10, 9, 9), 2)
        world.write(BLOCKS, Rect(150, 70, 9, 9), 1)
        world.add_entities([Entity(1, "crate", 11.5, 11.5)])
        if has_more:
            for plane in world.spec.planes.values():
                world.write(plane, Rect(30, 12 + plane, 100, 1), 3)
            world.add_entities([Entity(2, "crate", 50, 50)])
            world.set_spec(replace(world.spec, springs=(Spring(1, 60, 60, liquid=1),)))
        (tmp_path / name).mkdir()
        options = {
            "parts": ((8, 8, 12, 12), (148, 68, 12, 12)),
            "engine": "web" * (format.name == "game") or None,
        }
        files = export_world(
            world, tmp_path / name / f"a{format.ending}", format.name, ExportOptions(**options)
        )
        return [file.read_bytes() for file in files]

    assert written("more", True) == written("plain", False)


def test_the_design_is_exported_on_request_and_the_world_stays_as_it_has_run(tmp_path, out):
    path = add_world(tmp_path, "cave", 3, 20)

    def depth(**options):
        return np.load(world.export(out / "a.npz", **options)[0])["liquids"].nonzero()[0].tolist()

    with open_world(path) as world:
        world.do("paint", layer="liquids", value=1, points=[[1, 2]])
        world.do("step", count=5)
        assert [depth(as_designed=True), depth()] == [[2], [7]]
    cenote("export", path, out / "b.npz", "--as-designed")
    assert np.load(out / "b.npz")["liquids"].nonzero()[0].tolist() == [2]


def test_the_command_takes_several_regions(make_world, out):
    world = make_world(20, 20)
    world.write(BLOCKS, world.spec.bounds, 1)
    world.commit()
    cenote("export", world.store.path, out / "a.npz", "--region", "5,5,1,2", "--region", "7,6,1,1")
    assert np.load(out / "a.npz")["blocks"].tolist() == [[1, 0, 0], [1, 0, 1]]


def test_the_name_follows_from_a_folder_or_a_format(make_world, out):
    world = make_world(4, 4)
    assert export_world(world, out, "godot")[0] == export_world(world, out, "tscn")[0] == out / "world-0.tscn"
    assert export_world(world, out / "level", "UNITY")[0] == out / "level.bytes"
    assert export_world(world, out / "map.json", "tmj")[0].read_bytes().startswith(b'{"type":"map"')
    assert export_world(world, out / "LOUD.PNG")[0].read_bytes().startswith(b"\x89PNG")


def test_names_that_would_clash_are_numbered():
    assert distinct(["a/b", "a_b", "A?b", "../x"]) == ["a_b_2", "a_b", "A_b_3", "___x"]


def test_the_command_takes_options_and_makes_a_folder(make_world, out):
    world = scene(make_world)
    options = ["--format", "png", "--region", "10,10,20,5", "--scale", "2", "--layer", "Blocks"]
    result = cenote("export", world.store.path, f"{out}/new/", *options)
    assert result.stdout.strip() == f"Wrote {out / 'new' / 'world-0.png'}"
    assert pixels(out / "new" / "world-0.png").shape == (80, 320, 4)


def test_the_command_reports_an_error_plainly(out):
    (out / "notes.cenote").write_text("not a world")
    result = cenote("export", out / "notes.cenote", out / "cave.tmx")
    assert (result.returncode, result.stderr) == (1, "Error: notes.cenote is not a Cenote world\n")


def test_edits_made_during_an_export_are_not_in_it(make_world, out):
    world = scene(make_world)
    before = export(world, out / "before.npz").read_bytes()

    def edit(label, share):
        world.write(BLOCKS, world.spec.bounds, 2)
        world.commit()

    with World(world.store.path, writable=False) as reader:
        export_world(reader, out / "during.npz", options=ExportOptions(), progress=edit)
    assert (out / "during.npz").read_bytes() == before
