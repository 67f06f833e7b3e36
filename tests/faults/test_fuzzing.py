"""Every command in the registry, with seeded random fields, through a real socket with its feeds on."""

import hashlib
import json
import os
import threading
import time

import psutil
import pytest

from cenote.world.grid import MAX_SIDE
from cenote.world.snapshots import snapshots
from cenote.world.spec import ENTITIES
from tests.faults.invention import COMMANDS, WORDS, Inventor
from tests.helpers import cenote

RUNS = [(0, 200, 6)]
if os.environ.get("CENOTE_LONG_TESTS"):
    RUNS += [(seed, 200, 8) for seed in range(1, 16)] + [(seed, MAX_SIDE, 4) for seed in range(4)]
TRIES = 4
"""A command that is refused is tried again with other fields."""
PATIENCE_SECONDS = 30
MAX_MEMORY = 600 * 2**20


def furnish(socket):
    socket.do("rectangle", layer="blocks", value=1, box=[20, 60, 120, 70], outline=3)
    socket.do("rectangle", layer="liquids", value=1, box=[30, 70, 50, 30])
    socket.do("rectangle", layer="liquids", value=2, box=[60, 105, 50, 10])
    for kind in WORDS["kind"]:
        socket.do("place_entity", kind=kind, at=[64, 64])
    socket.do("watch", topics=WORDS["topics"])
    socket.do("camera", view=[0, 0, 200, 200])


def answer(socket, text, number):
    """Long work is cancelled as soon as it shows progress. Either way an ack must come in good time."""
    socket.ws.send(text)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        message = socket.receive()
        if isinstance(message, dict) and message.get("ack", ...) == number:
            socket.news.clear()
            return message
        if isinstance(message, dict) and message.get("busy"):
            socket.send("cancel")
    raise TimeoutError


def is_accepted(server, socket, inventor, op):
    """Sends one command of a kind, and checks what comes of it."""
    text = json.dumps({"id": "fuzz", "op": op, **inventor.command(op)})
    print(text[:500])
    if inventor.random.random() < 0.03:
        assert "error" in answer(socket, inventor.garbled(text), None)
    before = fingerprint(server)
    inventor.side = max(before[0].width, before[0].height)
    ack = answer(socket, text, "fuzz" if is_json(text) else None)
    assert "fault in Cenote" not in ack.get("error", "")
    assert "unsaved" not in ack
    if "error" in ack:
        assert fingerprint(server) == before, f"it was refused, yet changed the world: {ack}"
    inventor.learn(ack)
    return "error" not in ack


def tidy_up(socket, inventor, op):
    """Keeps the world still between commands, and mostly as big and as full as it was."""
    if op in ("play", "start_playtest", "end_playtest"):
        assert "error" not in answer(socket, '{"id": "tidy", "op": "pause"}', "tidy")
    if op in ("resize", "delete_entity", "set_layer") and inventor.random.random() < 0.8:
        assert "fault in Cenote" not in answer(socket, '{"id": "tidy", "op": "undo"}', "tidy").get(
            "error", ""
        )


def fingerprint(server):
    with server.read() as world:
        digest = hashlib.sha256()
        for plane in (ENTITIES, *world.spec.planes.values()):
            digest.update(
                repr(world.store.query("SELECT * FROM chunks WHERE plane = ? ORDER BY y, x", plane)).encode()
            )
        return world.spec, world.step, snapshots(world), digest.digest()


@pytest.fixture
def memory_guard(server):
    """Stops a server that runs away before it troubles the machine, and fails the test."""
    process, is_over, peak = psutil.Process(server.process.pid), threading.Event(), 0

    def watch():
        nonlocal peak
        while not is_over.wait(0.02) and peak < MAX_MEMORY:
            peak = max(peak, process.memory_info().rss)
        if peak >= MAX_MEMORY:
            process.kill()

    watcher = threading.Thread(target=watch)
    watcher.start()
    yield
    is_over.set()
    watcher.join()
    assert peak < MAX_MEMORY


@pytest.mark.usefixtures("memory_guard")
@pytest.mark.parametrize(("seed", "side", "rounds"), RUNS)
def test_no_command_causes_a_fault_a_hang_or_runaway_memory(server, seed, side, rounds):
    socket, inventor = server.socket(), Inventor(seed, side)
    socket.ws.settimeout(PATIENCE_SECONDS)
    socket.do("resize", width=side, height=side)
    furnish(socket)
    ops, accepted = [*COMMANDS] * rounds, set()
    inventor.random.shuffle(ops)
    for op in ops:
        if any(is_accepted(server, socket, inventor, op) for _ in range(TRIES)):
            accepted.add(op)
            tidy_up(socket, inventor, op)
    never = COMMANDS.keys() - accepted
    assert len(never) < len(COMMANDS) / 5, f"too many commands never got past their checks: {never}"
    assert server.request("/worlds/test/tiles/blocks/0/0/0.png")[0] == 200
    checked = cenote("info", server.folder / "test.cenote")
    assert (checked.returncode, checked.stderr) == (0, "")


def is_json(text):
    """If it is not, the ack cannot carry its id."""
    return "NaN" not in text and "\\ud800" not in text
