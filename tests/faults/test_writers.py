"""One program writes a world at a time, and any may read it meanwhile."""

import io
import itertools
import json
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import numpy as np
import pytest

from cenote.world.world import World
from tests.helpers import cells, cenote

PAINT = '{"op": "paint", "layer": "blocks", "value": 1, "points": [[5, 5]]}'
RIVAL = """
import sys, time
from pathlib import Path
from cenote.errors import CenoteError
from cenote.world.writer import writer_lock

world, token, turns = Path(sys.argv[1]), Path(sys.argv[1] + ".token"), 0
print(flush=True), sys.stdin.read()
while turns < 150:
    try:
        with writer_lock(world):
            token.mkdir()  # Which fails if another is in here too.
            time.sleep(0.0002)
            token.rmdir()
            turns += 1
    except CenoteError:
        pass
"""


def test_a_second_writer_is_refused_while_the_editor_writes_and_not_after_it_is_killed(server):
    path = server.folder / "test.cenote"
    server.socket().do("ping")
    refused = cenote("compact", path)
    assert (refused.returncode, "open for writing in another program" in refused.stderr) == (1, True)
    server.kill()
    assert cenote("edit", path, "-", stdin=PAINT).returncode == 0
    assert [file.name for file in server.folder.iterdir()] == ["test.cenote"]
    server.start()


def test_the_editor_is_refused_while_a_script_writes_under_any_name(server, tmp_path):
    (link := tmp_path / "link.cenote").symlink_to(server.folder / "test.cenote")
    with World(link):
        for path, method in (("/worlds/test/", "GET"), ("/api/worlds/test", "DELETE")):
            status, _, body = server.request(path, method=method)
            assert (status, b"open for writing in another program" in body) == (400, True)
    server.socket().do("paint", layer="blocks", value=1, points=[[5, 5]])


def test_programs_that_race_for_the_lock_never_share_it(tmp_path):
    command = [sys.executable, "-c", RIVAL, tmp_path / "world.cenote"]
    rivals = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        rival.stdin.close()
    assert [rival.wait(120) for rival in rivals] == [0, 0, 0]


@contextmanager
def in_use(server):
    """Liquid sloshes about the top half, while the whole bottom half is repainted over and over."""
    socket, stop = server.socket(), threading.Event()
    socket.do("rectangle", layer="blocks", value=1, box=[0, 100, 200, 100])
    socket.do("rectangle", layer="liquids", value=1, box=[30, 0, 70, 70])
    socket.do("speed", steps_per_second=200)
    socket.do("play")

    def repaint():
        blocks = itertools.cycle(range(1, 10))
        while not stop.is_set():
            socket.do("rectangle", layer="blocks", value=next(blocks), box=[0, 100, 200, 100])

    painter = threading.Thread(target=repaint)
    painter.start()
    try:
        yield
    finally:
        stop.set()
        painter.join()


def downloaded(server, folder):
    (copy := folder / "copy.cenote").write_bytes(server.request("/worlds/test/download")[2])
    with World(copy) as world:
        assert world.store.query("PRAGMA integrity_check") == [("ok",)]
        return {layer: cells(world, layer) for layer in world.spec.planes}


def exported_by_the_page(server, folder):
    job = json.loads(server.request("/api/worlds/test/export", {"format": "npz"})[2])["job"]
    while (status := json.loads(server.request(f"/api/jobs/{job}")[2]))["state"] == "running":
        time.sleep(0.01)
    return np.load(io.BytesIO(server.request(status["result"]["url"])[2]))


def exported_by_the_command_line(server, folder):
    assert cenote("export", server.folder / "test.cenote", folder / "out.npz").returncode == 0
    return np.load(folder / "out.npz")


@pytest.mark.parametrize("take", [downloaded, exported_by_the_page, exported_by_the_command_line])
def test_a_copy_of_a_world_in_use_is_of_one_moment(server, tmp_path, take):
    with in_use(server):
        for _ in range(2):
            layers = take(server, tmp_path)
            assert len(np.unique(layers["blocks"][100:])) == 1
            assert np.count_nonzero(layers["liquids"]) == 70 * 70


def test_a_reader_does_not_see_what_is_saved_after_it_has_opened(server):
    socket = server.socket()
    socket.do("paint", layer="blocks", value=1, points=[[5, 5]])
    with server.read() as reader:
        socket.do("paint", layer="blocks", value=2, points=[[5, 5], [195, 195]])
        assert cells(reader).sum() == 1
