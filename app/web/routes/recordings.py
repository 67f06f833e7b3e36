"""Recording from the page: a job writes the file, and the browser then fetches it."""

from pathlib import Path

from flask import Blueprint, Response

from ...lab.player import Past
from ...lab.recording import Plan, record
from ...live.live_world import LiveWorld
from ...progress import Progress
from ...world.world import World
from ..context import body, library, start_job
from .downloads import offered

blueprint = Blueprint("recordings", __name__)


@blueprint.post("/api/worlds/<name>/record")
def start_recording(name: str) -> Response:
    live, plan = library().live(name), body(Plan)

    def write(folder: Path, progress: Progress) -> Path:
        file = folder / f"{live.world.store.path.stem}.{plan.format}"
        world, past = live.submit(lambda: _as_it_stands(live)).result()
        with world:
            record(world, file, plan, past, progress)
        return file

    return start_job(lambda progress: offered(lambda folder: write(folder, progress)))


def _as_it_stands(live: LiveWorld) -> tuple[World, Past]:
    """On the world's thread, so that the file and the timeline are of the same moment."""
    live.save()
    past = Past.of(live.editor.run.timeline.sync(), live.active())
    return World(live.world.store.path, writable=False), past
