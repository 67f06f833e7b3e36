"""A .cenote file as an import: it is checked and copied."""

import shutil

from ..errors import CenoteError
from ..world.checkup import faults
from ..world.files import new_world_file
from ..world.grid import Key
from ..world.spec import ENTITIES, check_spec
from ..world.world import World
from .reading import Import, counted

_LISTED = 8


def read_world_file(job: Import) -> None:
    with new_world_file(job.target) as draft:
        original = job.source.local_path
        if original is None:
            original = draft.parent / "received" / "upload.cenote"
            original.parent.mkdir()
            with job.source.open() as stream, original.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
        job.progress(f"Copying {job.source.name}", 0.5)
        try:
            # Through SQLite, so that a world in use comes whole.
            with World(original, writable=False) as world:
                check_spec(world.spec)
                world.store.copy_to(draft)
                damaged, others = _damaged(world, job), faults(world, job.progress)
        except CenoteError as error:
            error.args = (str(error).replace(original.name, job.source.name),)
            raise
    if damaged:
        listed = ", ".join(f"({x}, {y})" for x, y in damaged[:_LISTED]) + ", ..." * (len(damaged) > _LISTED)
        job.report.note(f"What was in {counted(len(damaged), 'damaged chunk')} is lost: {listed}.")
    if others:
        job.report.note(f"It is damaged in {', '.join(others)}; `cenote repair` copies all that is readable.")


def _damaged(world: World, job: Import) -> list[Key]:
    for name, plane in (world.spec.planes | {"entities": ENTITIES}).items():
        for (_, y), _ in world.scan(plane):
            job.progress(f"Checking {name}", y / world.spec.area.height)
    return world.damaged()
