"""The server is killed at random moments. Its file is then compared with a twin that was never killed."""

import contextlib
import json
import os
import random
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from pathlib import Path

import numpy as np
import pytest
from websocket import WebSocketException
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.world.files import scratch_beside
from cenote.world.world import World
from tests.helpers import cells, do, state

KILLS_EACH = 250 if os.environ.get("CENOTE_LONG_TESTS") else 2
IN_FLIGHT = 4


def scatter(dice, layer, values):
    """A stroke across several chunks, so that half of one would show."""
    points = [[dice.randrange(200), dice.randrange(200)] for _ in range(3)]
    return {
        "op": "paint",
        "layer": layer,
        "value": dice.choice(values),
        "points": points,
        "size": dice.randint(1, 9),
    }


def painting(dice):
    while True:
        yield scatter(dice, dice.choice(["blocks", "walls", "liquids"]), [0, 0, 1, 2, 3])


def undoing(dice):
    while True:
        yield from (scatter(dice, "blocks", [0, 0, 1]), scatter(dice, "liquids", [1, 2, 6]))
        yield {"op": "step", "count": dice.randint(1, 9)}
        yield from ({"op": dice.choice(["undo", "undo", "redo"])} for _ in range(4))


def decorating(dice):
    """Edits that save a playing world at random steps, and have no effect on how it plays."""
    while True:
        yield scatter(dice, "walls", [0, 1, 2, 3])


def send_until_killed(server, socket, commands, dice):
    """Returns the commands that were sent, and how many of them were acknowledged."""
    sent, acknowledged = [], 0
    killer = threading.Timer(dice.uniform(0, 0.3), server.process.kill)
    with contextlib.suppress(WebSocketException, OSError):
        while True:
            while len(sent) < acknowledged + IN_FLIGHT:
                sent.append(next(commands))
                socket.ws.send(json.dumps(sent[-1]))
            ack = socket.receive()
            assert "error" not in ack or "nothing to" in ack["error"]
            acknowledged += 1
            if acknowledged == 1:
                killer.start()
    killer.join()
    server.kill()
    return sent, acknowledged


def remains(server, folder, name="test"):
    """Opens a copy, so that the restarted server has to recover the real file by itself."""
    folder.mkdir()
    for file in server.folder.glob(f"{name}.cenote*"):
        shutil.copy(file, folder)
    world = World(folder / f"{name}.cenote")
    assert world.store.query("PRAGMA integrity_check") == [("ok",)]
    return world


def replay(twin, command):
    with contextlib.suppress(CenoteError):  # There may be nothing to undo or redo.
        do(twin, command["op"], **{name: value for name, value in command.items() if name != "op"})


def kill_repeatedly(server, tmp_path, script, *, plays=False):
    dice, before = random.Random(script.__name__), remains(server, tmp_path / "start")
    for round in range(KILLS_EACH):
        socket, twin = server.socket(), Editor(before)
        opening = [scatter(dice, "liquids", [1, 2, 3]) for _ in range(3)]
        opening.append(
            {
                "op": "place_entity",
                "kind": dice.choice(["crate", "creature"]),
                "at": [3 * round % 170 + 20, 9],
            }
        )
        for command in opening:
            socket.do(command["op"], **command)
            replay(twin, command)
        if plays:
            socket.do("speed", steps_per_second=1000)
            socket.do("play")
        sent, acknowledged = send_until_killed(server, socket, script(dice), dice)

        after = remains(server, tmp_path / str(round))
        if plays:
            do(twin, "step", count=after.step - before.step)
        for command in sent[:acknowledged]:
            replay(twin, command)
        possible = [state(before)]
        for command in sent[acknowledged:]:
            replay(twin, command)
            possible.append(state(before))
        matches = state(after) in possible
        assert matches, f"kill {round}, after {acknowledged} acks, left a world that never was"
        before.close()
        before = after
        server.start()
    with before, server.read() as recovered:
        assert state(recovered) == state(before)
        return before.step


def test_kills_while_painting(server, tmp_path):
    kill_repeatedly(server, tmp_path, painting)


def test_kills_while_stepping_undoing_and_redoing(server, tmp_path):
    kill_repeatedly(server, tmp_path, undoing)


def test_kills_while_the_simulation_plays(server, tmp_path):
    assert kill_repeatedly(server, tmp_path, decorating, plays=True) > 0


def start_import(server, source, name):
    with source.open("rb") as stream:
        boundary, form = encode_multipart({"name": name, "files": FileStorage(stream, source.name)})
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    with urllib.request.urlopen(
        urllib.request.Request(f"{server.url}/api/import", form, headers)
    ) as response:
        return json.load(response)["job"]


def is_done(server, job):
    status = json.loads(server.request(f"/api/jobs/{job}")[2])
    assert status["state"] in ("running", "done"), status
    return status["state"] == "done"


def test_kills_while_importing_leave_a_whole_world_or_none(server, tmp_path):
    blocks, dice = np.random.default_rng(1).integers(0, 4, (1024, 1024), np.uint16), random.Random(1)
    np.savez_compressed(source := tmp_path / "big.npz", blocks=blocks)
    job, started = start_import(server, source, "measure"), time.monotonic()
    while not is_done(server, job):
        time.sleep(0.01)
    takes, outcomes = time.monotonic() - started, []
    server.kill()  # What is reported done must outlast a kill at once.
    server.start()
    with server.read("measure") as world:
        assert (cells(world) == blocks).all()
    for round in range(KILLS_EACH + 20):
        if round >= KILLS_EACH and any(outcomes):
            break
        before = set(server.folder.iterdir())
        job = start_import(server, source, name := f"import {round}")
        time.sleep(dice.uniform(0, 1.2 * takes))
        # A busy server may answer only when the import is over, so it is not asked before.
        was_done = (server.folder / f"{name}.cenote").exists() and is_done(server, job)
        server.kill()
        # Only an import that has begun and not ended has a half-made world in a folder of its own.
        outcomes.append(any(new.is_dir() for new in set(server.folder.iterdir()) - before))
        server.start()
        listed = {world["name"] for world in json.loads(server.request("/api/worlds")[2])["worlds"]}
        assert all(other in ("test", "measure") or other.startswith("import") for other in listed)
        if was_done or name in listed:
            with server.read(name) as world:
                assert (cells(world) == blocks).all()
        takes *= 0.7 if name in listed else 1.05  # So that most kills land inside, however busy the machine.
    assert any(outcomes), "no kill landed inside an import"


@pytest.mark.parametrize("making", ["scratch_beside(Path(sys.argv[1], 'a'))", "scratch_folder()"])
def test_a_killed_program_s_scratch_is_cleared_away_and_a_running_one_s_is_not(tmp_path, making):
    script = (
        "import sys; from pathlib import Path; from cenote.world.files import *\n"
        f"with {making} as folder: print(folder, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as program:
        left = Path(program.stdout.readline().strip())
        os.utime(left, (0, time.time() - 120))
        with scratch_beside(tmp_path / "b"):
            assert left.is_dir()
        program.kill()
        program.wait()
    with scratch_beside(tmp_path / "b") as own:
        assert list(tmp_path.iterdir()) == [own]
