"""What git and file managers do to a world's file, also while it is open."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from cenote.errors import StorageError
from cenote.world.database import uri_of
from cenote.world.world import World
from tests.faults.harm import rocky
from tests.helpers import ROOT, cells, cenote, do, eventually, state
from tests.server import add_world

STROKE = {"value": 5, "points": [[0, 0], [199, 199]], "size": 9}


def by_overwriting(source, target):
    shutil.copyfile(source, target)


def as_git_does(source, target):
    target.unlink()
    shutil.copyfile(source, target)


def by_renaming(source, target):
    shutil.copyfile(source, draft := target.with_name("draft")).replace(target)
    assert not draft.exists()


WAYS = pytest.mark.parametrize("put", [by_overwriting, as_git_does, by_renaming])


def stored(path):
    with World(path, writable=False) as world:
        return state(world)


def with_waiting_log(path, folder):
    """Paints, and leaves in `folder` what a crash before the checkpoint would."""
    with closing(sqlite3.connect(path)) as reader, World(path) as world:
        reader.execute("BEGIN").execute("SELECT * FROM meta").fetchall()  # Holds the checkpoint back.
        world.write(1, world.spec.bounds, 7)
        world.commit()
        folder.mkdir()
        for ending in ("", "-wal"):
            shutil.copyfile(f"{path}{ending}", folder / f"{path.name}{ending}")
    assert (folder / f"{path.name}-wal").stat().st_size
    return folder / path.name


@pytest.mark.parametrize("old", [False, True], ids=["format 2", "format 1"])
def test_a_log_left_by_a_crash_is_applied_to_its_own_file(tmp_path, old):
    path = add_world(tmp_path)
    if old:
        shutil.copyfile(ROOT / "tests" / "fixtures" / "format-1.cenote", path)
    crashed = with_waiting_log(path, tmp_path / "crashed")
    for writable in (False, True, False):
        with World(crashed, writable=writable) as world:
            assert (cells(world) == 7).all()


@WAYS
@pytest.mark.parametrize("other", ["another world", "an earlier version", "format 1"])
def test_a_log_left_by_a_crash_is_never_applied_to_another_file(tmp_path, put, other):
    path, theirs = add_world(tmp_path), add_world(tmp_path, "other")
    if other != "another world":
        shutil.copyfile(
            ROOT / "tests" / "fixtures" / "format-1.cenote" if other == "format 1" else path, theirs
        )
    for _ in range(2):
        rocky(path)
    put(theirs, crashed := with_waiting_log(path, tmp_path / "crashed"))
    for writable in (False, True, False):
        with World(crashed, writable=writable) as world:
            assert state(world) == stored(theirs)
    assert crashed.read_bytes() == theirs.read_bytes()


def test_the_file_alone_becomes_whole_while_the_editor_has_it_open(server, tmp_path):
    path, socket = server.folder / "test.cenote", server.socket()
    with server.read():  # A reader holds nothing back.
        for value in (1, 2, 3):
            socket.do("paint", **STROKE | {"value": value})
        eventually(lambda: not path.with_name("test.cenote-wal").stat().st_size)
        assert stored(shutil.copyfile(path, tmp_path / "copy.cenote")) == stored(path)
    with server.read() as world:
        assert cells(world)[0, 0] == 3


@WAYS
def test_an_open_world_becomes_what_another_program_puts_in_its_file(server, tmp_path, put):
    path, socket = server.folder / "test.cenote", server.socket()
    blocks = rocky(theirs := shutil.copyfile(path, tmp_path / "theirs.cenote"))
    socket.do("camera", view=[0, 0, 200, 200])
    socket.do("paint", **STROKE)
    eventually(lambda: not path.with_name("test.cenote-wal").stat().st_size)
    put(theirs, path)
    socket.until(type="file", replacements=1, problem=None)
    assert socket.do("read", rect=[0, 0, 200, 200])["cells"] == blocks.tolist()
    assert path.read_bytes() == theirs.read_bytes()
    socket.do("paint", value=9, points=[[1, 1]])
    server.kill()
    blocks[1, 1] = 9
    with server.read() as world:
        assert (cells(world) == blocks).all()


@WAYS
def test_an_edit_meant_for_a_file_that_has_been_replaced_is_refused(make_editor, tmp_path, put):
    editor = make_editor()
    blocks = rocky(theirs := add_world(tmp_path, "theirs"))
    put(theirs, editor.world.store.path)
    with pytest.raises(StorageError, match="replaced by another program"):
        do(editor, "paint", **STROKE)
    assert (cells(editor.world) == blocks).all()


def test_touching_the_file_is_no_replacement(server):
    socket = server.socket()
    socket.do("paint", **STROKE)
    eventually(lambda: not (server.folder / "test.cenote-wal").stat().st_size)
    (server.folder / "test.cenote").touch()
    socket.do("undo")
    socket.send("camera", view=[0, 0, 9, 9])
    assert socket.until(type="file")["replacements"] == 0


@pytest.mark.parametrize("name", ["test", "rescued"])
@pytest.mark.parametrize("fate", ["deleted", "moved away", "made nonsense"])
def test_a_world_whose_file_is_gone_refuses_edits_and_can_be_saved_again(server, tmp_path, fate, name):
    path, socket = server.folder / "test.cenote", server.socket()
    socket.do("paint", **STROKE)
    painted = stored(path)
    path.rename(tmp_path / "away.cenote") if fate == "moved away" else path.unlink()
    if fate == "made nonsense":
        path.write_text("<<<<<<< a conflict")
    ack = socket.ask("paint", value=1, points=[[100, 5]])
    assert (ack["unsaved"], "test.cenote has been" in ack["error"]) == (True, True)
    if fate == "moved away":
        assert stored(tmp_path / "away.cenote") == painted
    path.unlink(missing_ok=True)
    assert server.request("/api/worlds/test/rescue", {"name": name})[0] == 200
    assert stored(server.folder / f"{name}.cenote") == painted
    eventually(lambda: name == "test" or server.request("/worlds/test/")[0] == 404)
    server.socket(name).do("undo")


def identity_of(server, name):
    socket = server.socket(name)
    socket.send("camera", view=[0, 0, 9, 9])
    return socket.until(type="file")["identity"]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_socket_that_names_an_identity_reaches_that_world_or_none(server, restarts):
    identity = identity_of(server, "test")
    server.request("/api/worlds/test/rename", {"name": "cave"})
    add_world(server.folder)
    if restarts:
        server.kill()
        server.start()
    server.socket(query=f"?world={identity}").do("paint", **STROKE)
    with server.read("cave") as cave, server.read("test") as newcomer:
        assert (cells(cave).any(), cells(newcomer).any()) == (True, False)
    job = json.loads(server.request("/api/worlds/cave/duplicate", {})[2])["job"]
    eventually(lambda: b"done" in server.request(f"/api/jobs/{job}")[2])
    assert identity_of(server, "cave copy") != identity
    server.request("/api/worlds/cave", method="DELETE")
    status, _, body = server.request(f"/worlds/test/?world={identity}")
    assert (status, b"has been deleted" in body) == (404, True)


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_opening_a_world_and_looking_round_leaves_its_bytes_alone(server, tmp_path, fixture):
    path = shutil.copyfile(ROOT / "tests" / "fixtures" / f"{fixture}.cenote", server.folder / "old.cenote")
    before, socket = path.read_bytes(), server.socket("old", "?client=tab")
    for view in ([0, 0, 64, 64], [60, 60, 200, 200]):
        socket.do("camera", view=view)
    for op in ("ledger", "list_entities", "list_snapshots", "pause"):
        socket.do(op)
    for route in ("tiles/blocks/0/0/0.png", "thumbnail.png", "download"):
        assert server.request(f"/worlds/old/{route}")[0] == 200
    assert cenote("info", path).returncode == cenote("export", path, tmp_path / "out.tmx").returncode == 0
    server.process.terminate()
    server.process.wait()
    assert path.read_bytes() == before
    assert sorted(file.name for file in server.folder.iterdir()) == ["old.cenote", "test.cenote"]


def test_a_windows_share_is_no_host_to_sqlite():
    assert (
        uri_of(PureWindowsPath(r"\\server\share\a #1?.cenote")) == "file:////server/share/a%20%231%3F.cenote"
    )
    assert uri_of(PureWindowsPath(r"C:\洞\a.cenote")) == "file:///C:/%E6%B4%9E/a.cenote"
