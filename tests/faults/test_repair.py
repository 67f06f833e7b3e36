"""Damage anywhere in the file: that it is found, that the remedies work, and what `cenote repair` keeps."""

import json
import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

import cenote as api
from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.world.repair import repair
from cenote.world.world import World
from tests.faults.harm import flip_a_bit, rocky, spoil
from tests.helpers import cells, cenote, do, state
from tests.server import add_world

PAGE_BYTES = 4096
FLIPS = 2000 if os.environ.get("CENOTE_LONG_TESTS") else 100


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A world with something in every table."""
    rocky(path := add_world(tmp_path_factory.mktemp("sound")))
    with api.open_world(path) as world:
        world.do("place_entity", kind="crate", at=[5, 5])
        world.do("save_stamp", name="rock", selection=[{"box": [0, 0, 9, 9]}])
        world.do("step", count=3)
        world.do("take_snapshot", name="sound")
    return path


def rows_of(path):
    """All that the file says, by a reader that is not the product's."""
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: db.execute(f'SELECT * FROM "{table}"').fetchall() for table in tables}


def is_called_sound(path):
    try:
        with api.open_world(path, read_only=True) as world:
            facts = world.info()
    except CenoteError:
        return False
    return not (facts["damaged_chunks"] or facts["damaged_parts"])


def test_a_flipped_bit_that_changes_anything_is_found(sound, tmp_path):
    whole, rows, dice, found = sound.read_bytes(), rows_of(sound), random.Random(1), 0
    with World(sound, writable=False) as world:
        original = state(world)
    used = [place for place, byte in enumerate(whole) if byte]
    # By page, since most bytes are chunks, and most kinds of page are not.
    pages = [
        [place for place in used if place // PAGE_BYTES == page] for page in range(len(whole) // PAGE_BYTES)
    ]
    for number in range(FLIPS):
        place, flipped = dice.choice(pages[number % len(pages)] or used), bytearray(whole)
        flipped[place] ^= 1 << dice.randrange(8)
        (path := tmp_path / "flipped.cenote").write_bytes(flipped)
        if not is_called_sound(path):
            found += 1
        elif (now := rows_of(path)) != rows:
            # zstd has spare bits, so a chunk's bytes can differ while its cells do not.
            assert {table for table in rows if now.get(table) != rows[table]} <= {"chunks", "snapshot_chunks"}
            with World(path, writable=False) as world:
                assert state(world) == original
    assert found > FLIPS / 2


@pytest.mark.parametrize("remedy", ["restore", "paint"])
def test_with_any_page_wiped_a_world_that_opens_takes_the_remedies(sound, tmp_path, remedy):
    whole, mended = sound.read_bytes(), 0
    for start in range(PAGE_BYTES, len(whole), PAGE_BYTES):
        path = tmp_path / f"{start}.cenote"
        path.write_bytes(whole[:start] + bytes(PAGE_BYTES) + whole[start + PAGE_BYTES :])
        try:
            world = World(path)
        except CenoteError as refusal:
            assert "damaged" in str(refusal)
            continue
        with world:
            editor = Editor(world)
            if remedy == "paint":
                do(editor, "rectangle", value=1, box=[0, 0, 200, 200])
                assert (cells(world) == 1).all()
                continue
            try:
                lost = do(editor, "restore_snapshot", name="sound")["damaged"]
            except CenoteError as refusal:
                assert "snapshot" in str(refusal)  # The wiped page held its name or its tables.
                continue
            assert lost or cells(world).all()
            mended += not lost
    assert remedy == "paint" or mended > len(whole) / PAGE_BYTES / 2


def test_with_any_page_wiped_repair_gives_a_sound_world_and_names_what_differs(sound, tmp_path):
    whole, repaired = sound.read_bytes(), 0
    with World(sound, writable=False) as world:
        original = state(world)
    for start in range(PAGE_BYTES, len(whole), PAGE_BYTES):
        (path := tmp_path / "wiped.cenote").write_bytes(
            whole[:start] + bytes(PAGE_BYTES) + whole[start + PAGE_BYTES :]
        )
        losses = repair(path, out := tmp_path / f"{start}.cenote")
        assert is_called_sound(out)
        with World(out) as world:
            assert losses or state(world) == original
            repaired += cells(world).all()
    assert repaired > len(whole) / PAGE_BYTES / 2


def test_the_command_line_names_the_damage_and_repair_leaves_the_source_alone(sound, tmp_path):
    spoil(path := shutil.copyfile(sound, tmp_path / "cave.cenote"), flip_a_bit)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE meta SET value = 7 WHERE name = 'step'")
        db.execute(
            "UPDATE assets SET data = x'00' WHERE length(data) = (SELECT min(length(data)) FROM assets)"
        )
    before, info = path.read_bytes(), cenote("info", path, "--json")
    assert json.loads(info.stdout)["damaged_parts"] == ["the world's settings", "the stamp 'rock'"]
    assert "the stamp 'rock'" in info.stderr
    done = cenote("repair", path, tmp_path / "out.cenote")
    for loss in ("blocks of chunk (2, 1), from cell (128, 64)", "the stamp 'rock'", "the step number"):
        assert loss in done.stdout
    assert (path.read_bytes(), is_called_sound(tmp_path / "out.cenote")) == (before, True)
    assert "already exists" in cenote("repair", path, tmp_path / "out.cenote").stderr
