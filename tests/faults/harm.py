"""Ways to harm a world's file. The full disk and the read-only file stop even the superuser."""

import ctypes
import os
import sqlite3
import sys
import time
from contextlib import closing, contextmanager

import numpy as np
import psutil
import pytest

from cenote.world.spec import BLOCKS
from cenote.world.world import World

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits on a process")


@contextmanager
def full_disk(server, room=0):
    """Once the world's log is empty, no file of the server's may be written past its first `room` bytes."""
    while (server.folder / "test.cenote-wal").stat().st_size:
        time.sleep(0.01)
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (room, limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


def obey_file_modes():
    """Makes the program that this process is about to run give up the superuser's right to ignore them."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) == 0


def rocky(path):
    """Fills a world with random blocks, which it returns."""
    with World(path) as world:
        blocks = np.random.default_rng(1).integers(1, 4, (world.spec.height, world.spec.width), np.uint16)
        world.write(BLOCKS, world.spec.bounds, blocks)
        world.commit()
    return blocks


def spoil(path, change, plane=BLOCKS):
    """Changes what the file has for chunk (2, 1)."""
    with closing(sqlite3.connect(path)) as db, db:
        [(blob,)] = db.execute("SELECT data FROM chunks WHERE plane = ? AND x = 2 AND y = 1", [BLOCKS])
        db.execute("INSERT OR REPLACE INTO chunks VALUES (?, 1, 2, ?)", [plane, change(blob)])


def flip_a_bit(blob):
    return blob[:500] + bytes([blob[500] ^ 4]) + blob[501:]
