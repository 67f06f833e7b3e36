"""Recording from the page: a job writes the file, and the browser then fetches it."""

from collections.abc import Set
from pathlib import Path

from flask import Blueprint, Response

from ...lab.recording import Plan, record
from ...lab.run import Run
from ...live.live_world import LiveWorld
from ...progress import Progress
from ...world.grid import Key
from ..context import body, library, start_job
from .downloads import offered

blueprint = Blueprint("recordings", __name__)


@blueprint.post("/api/worlds/<name>/record")
def start_recording(name: str) -> Response:
    live, plan = library().live(name), body(Plan)

    def write(folder: Path, progress: Progress) -> Path:
        file = folder / f"{live.world.store.path.stem}.{plan.format}"
        run, active = live.submit(lambda: _as_it_stands(live)).result()
        with run.world:
            record(run, file, plan, active, progress)
        return file

    return start_job(lambda progress: offered(lambda folder: write(folder, progress)))


def _as_it_stands(live: LiveWorld) -> tuple[Run, Set[Key] | None]:
    """On the world's thread, so that the file and the timeline are of the same moment."""
    live.save()
    return live.editor.run.copy(), live.active()
