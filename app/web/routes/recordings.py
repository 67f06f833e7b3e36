"""Recording from the page: a job writes the file, and the browser then fetches it."""

import secrets
import tempfile
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, send_file

from ...errors import NotFound
from ...lab.player import Past
from ...lab.recording import Plan, record
from ...live.live_world import LiveWorld
from ...progress import Progress
from ...world.world import World
from ..context import body, library, start_job

blueprint = Blueprint("recordings", __name__)

_KEPT = 8
_finished: dict[str, tuple[Path, tempfile.TemporaryDirectory[str]]] = {}


@blueprint.post("/api/worlds/<name>/record")
def start_recording(name: str) -> Response:
    live, plan = library().live(name), body(Plan)

    def work(progress: Progress) -> dict[str, Any]:
        scratch = tempfile.TemporaryDirectory(prefix="cenote-recording-", ignore_cleanup_errors=True)
        file = Path(scratch.name, f"{live.world.store.path.stem}.{plan.format}")
        world, past = live.submit(lambda: _as_it_stands(live)).result()
        with world:
            record(world, file, plan, past, progress)
        _finished[recording_id := secrets.token_hex(16)] = file, scratch
        for old in list(_finished)[:-_KEPT]:
            _finished.pop(old)[1].cleanup()
        return {"url": f"/api/recordings/{recording_id}", "name": file.name, "bytes": file.stat().st_size}

    return start_job(work)


@blueprint.get("/api/recordings/<recording_id>")
def download_recording(recording_id: str) -> Response:
    if recording_id not in _finished:
        raise NotFound("that recording is no longer kept; record it again")
    return send_file(_finished[recording_id][0], as_attachment=True)


def _as_it_stands(live: LiveWorld) -> tuple[World, Past]:
    """On the world's thread, so that the file and the timeline are of the same moment."""
    live.save()
    past = Past.of(live.editor.run.timeline.sync(), live.active())
    return World(live.world.store.path, writable=False), past
