"""Exporting from the page: a job writes the files, and the browser then fetches them as one download."""

import secrets
import tempfile
import threading
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, send_file

from ...errors import NotFound
from ...formats.exporting import bundle, export_world, format_named
from ...formats.game.data_file import ENDING
from ...formats.game.write import ENGINES
from ...formats.registry import FORMATS
from ...formats.writing import ExportOptions
from ...progress import Progress
from ..context import body, json_response, library, start_job

blueprint = Blueprint("exports", __name__)

KEPT_SECONDS = 600
"""How long a finished export waits for its download to begin."""

_finished: dict[str, Path] = {}


class ExportRequest(ExportOptions, frozen=True, kw_only=True):
    format: str


@blueprint.get("/api/export/formats")
def list_formats() -> Response:
    facts = ("name", "ending", "title", "summary", "usage", "options")
    engines = [{"value": name, "label": each.title, "usage": each.usage} for name, each in ENGINES.items()]
    return json_response(
        [
            {fact: getattr(format, fact) for fact in facts}
            | {"engines": engines if "engine" in format.options else []}
            for format in FORMATS.values()
        ]
    )


@blueprint.post("/api/worlds/<name>/export")
def start_export(name: str) -> Response:
    worlds, wanted = library(), body(ExportRequest)
    format = format_named(wanted.format)
    filename = worlds.path(name).stem + format.ending

    def work(progress: Progress) -> dict[str, Any]:
        scratch = tempfile.TemporaryDirectory(prefix="cenote-export-", ignore_cleanup_errors=True)
        try:
            with worlds.read(name) as world:
                files = export_world(world, Path(scratch.name, filename), format.name, wanted, progress)
                damaged = world.damaged()
            file = _one_file(files, progress)
        except BaseException:
            scratch.cleanup()
            raise
        url = f"/api/exports/{_keep(file, scratch)}"
        return {"url": url, "name": file.name, "bytes": file.stat().st_size, "damaged": damaged}

    return start_job(work)


@blueprint.get("/api/exports/<export_id>")
def download_export(export_id: str) -> Response:
    if (file := _finished.get(export_id)) is None:
        raise NotFound("that export is no longer kept; export the world again")
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=file.name)


def _one_file(files: list[Path], progress: Progress) -> Path:
    main, *companions = files
    if not companions:
        return main
    zipped = bundle(files, main.with_name(f"{main.name.removesuffix(ENDING)}.zip"), progress)
    for file in files:
        file.unlink()
    return zipped


def _keep(file: Path, scratch: tempfile.TemporaryDirectory[str]) -> str:
    export_id = secrets.token_hex(16)
    _finished[export_id] = file

    def forget() -> None:
        del _finished[export_id]
        scratch.cleanup()

    timer = threading.Timer(KEPT_SECONDS, forget)
    timer.daemon = True
    timer.start()
    return export_id
