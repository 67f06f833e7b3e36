"""From an edit in the editor to the file in a linked folder."""

import json
import os
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from cenote.world.wal import signature
from tests.server import Server

from .generate import LARGE, generated_world
from .harness import Figure, benchmark

_EDITS = 5


def _seconds(world: Path, folder: Path) -> float:
    data, times = folder / f"{world.stem}.cenote.bytes", []
    wanted = {"folder": str(folder), "format": "game", "options": {"engine": "web", "as_designed": True}}
    with Server(world.parent) as server, closing(server.socket(world.stem)) as editor:
        job = json.loads(server.request(f"/api/worlds/{world.stem}/links", wanted)[2])["job"]
        while json.loads(server.request(f"/api/jobs/{job}")[2])["state"] == "running":
            time.sleep(0.05)
        for number in range(_EDITS):
            time.sleep(2)
            before, started = signature(data), time.perf_counter()
            editor.do("paint", layer="blocks", value=20, points=[[100 + 9 * number, 100]], size=5)
            while signature(data) == before:
                time.sleep(0.005)
            times.append(time.perf_counter() - started)
    return statistics.median(times)


@benchmark
def linked_folder(folder: Path) -> Iterator[Figure]:
    with patch.dict(os.environ, CENOTE_SETTINGS=str(folder / "settings")):
        for name, size in (("default", (1024, 1024)), ("8400 x 2400", LARGE)):
            (own := folder / name).mkdir()
            seconds = _seconds(generated_world(own, size), own / "game")
            yield Figure(f"an edit to the game's file, {name} world", seconds, "s", "under 1", seconds < 1)
