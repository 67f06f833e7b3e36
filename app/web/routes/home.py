"""The home page, and what it does to whole worlds."""

import functools
import io
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file

from ...errors import CenoteError
from ...generate.preview import portrait
from ...live.library import ENDING
from ...progress import Progress
from ...world.fields import Record
from ...world.files import scratch_folder
from ...world.store import glance
from ...world.world import World, size_in
from ..context import body, json_response, library, start_job

blueprint = Blueprint("home", __name__)

_THUMBNAILS_KEPT = 128


class Naming(Record, frozen=True):
    name: str


@blueprint.get("/")
def home_page() -> str:
    return render_template("home.html")


@blueprint.get("/api/worlds")
def list_worlds() -> Response:
    worlds = []
    for path in library().paths():
        with suppress(FileNotFoundError):  # It was renamed or deleted a moment ago.
            changed, size = _state(path)
            listing = {"name": path.stem, "changed": changed / 1e9, "bytes": size}
            worlds.append(listing | _measure(path, (changed, size)))
    deleted = [world._asdict() for world in library().deleted()]
    return json_response({"worlds": worlds, "deleted": deleted})


@blueprint.get("/worlds/<name>/thumbnail.png")
def thumbnail(name: str) -> Response:
    path = library().path(name)
    state = _state(path)
    tag = "{}-{}".format(*state)
    response = Response(status=304) if tag in request.if_none_match else Response(_thumbnail(path, state))
    response.mimetype, response.cache_control.no_cache = "image/png", True
    response.set_etag(tag)
    return response


@blueprint.get("/worlds/<name>/download")
def download(name: str) -> Response:
    filename = library().path(name).stem + ENDING
    with ExitStack() as stack:
        copy = Path(stack.enter_context(scratch_folder()), f"copy{ENDING}")
        library().copy(name, copy)
        response = send_file(copy, "application/octet-stream", as_attachment=True, download_name=filename)
        response.direct_passthrough = False  # Otherwise the server would never close the response itself.
        response.call_on_close(stack.pop_all().close)
        return response


@blueprint.post("/api/worlds/<name>/rename")
def rename(name: str) -> Response:
    return json_response({"name": library().rename(name, body(Naming).name)})


@blueprint.post("/api/worlds/<name>/rescue")
def rescue(name: str) -> Response:
    return json_response({"name": library().rescue(name, body(Naming).name)})


@blueprint.post("/api/worlds/<name>/duplicate")
def duplicate(name: str) -> Response:
    worlds = library()
    target = worlds.new_path(worlds.free_name(worlds.path(name).stem, " copy"))

    def work(progress: Progress) -> dict[str, str]:
        worlds.duplicate(name, target, progress)
        return {"name": target.stem}

    return start_job(work)


@blueprint.delete("/api/worlds/<name>")
def delete(name: str) -> Response:
    return json_response({"id": library().delete(name)})


@blueprint.post("/api/trash/<deleted_id>/restore")
def restore(deleted_id: str) -> Response:
    return json_response({"name": library().restore(deleted_id)})


@blueprint.delete("/api/trash/<deleted_id>")
def purge(deleted_id: str) -> Response:
    library().purge(deleted_id)
    return json_response({})


def _state(path: Path) -> tuple[int, int]:
    """When a world last changed, in nanoseconds, and its bytes. While open, it changes in its log."""
    stats = [path.stat()]
    with suppress(FileNotFoundError):
        stats += [log] if (log := Path(f"{path}-wal").stat()).st_size else []
    return max(stat.st_mtime_ns for stat in stats), sum(stat.st_size for stat in stats)


def _measure(path: Path, state: tuple[int, int]) -> dict[str, Any]:
    try:
        return _size(path, state)
    except CenoteError as error:
        return {"error": str(error)}


@functools.lru_cache(maxsize=4096)
def _size(path: Path, state: tuple[int, int]) -> dict[str, Any]:
    width, height = size_in(glance(path).spec)
    return {"width": width, "height": height}


@functools.lru_cache(maxsize=_THUMBNAILS_KEPT)
def _thumbnail(path: Path, state: tuple[int, int]) -> bytes:
    png = io.BytesIO()
    with World(path, writable=False) as world:
        portrait(world).save(png, "PNG", compress_level=3)
    return png.getvalue()
