"""A .cenote file as an import: it is checked and copied."""

import shutil

from ..world.files import new_world_file
from ..world.spec import check_spec
from ..world.world import World
from .reading import Import


def read_world_file(job: Import) -> None:
    with new_world_file(job.target) as draft:
        original = job.source.local_path
        if original is None:
            original = draft.parent / "received" / "world.cenote"
            original.parent.mkdir()
            with job.source.open() as stream, original.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
        job.progress(f"Copying {job.source.name}", 0.5)
        # Through SQLite, so that a world in use comes whole, with the edits that are still in its log.
        with World(original, writable=False) as world:
            check_spec(world.spec)
            world.store.copy_to(draft)
