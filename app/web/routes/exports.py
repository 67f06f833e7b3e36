"""Exporting from the page: a job writes the files, and the browser then fetches them as one download."""

from pathlib import Path
from typing import Any

from flask import Blueprint, Response

from ...formats.exporting import bundle, export_world, format_named
from ...formats.game.engines import ENDING, ENGINES
from ...formats.registry import FORMATS
from ...formats.writing import ExportOptions
from ...progress import Progress
from ..context import body, json_response, library, start_job
from .downloads import offered

blueprint = Blueprint("exports", __name__)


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
    # Only a zip can hold the folders above the map that its tilesets may lie in.
    filename += ".zip" * wanted.as_imported

    def work(progress: Progress) -> dict[str, Any]:
        with worlds.read(name) as world:

            def write(folder: Path) -> Path:
                files = export_world(world, folder / filename, format.name, wanted, progress)
                return _one_file(files, progress)

            return offered(write) | {"damaged": world.damaged()}

    return start_job(work)


def _one_file(files: list[Path], progress: Progress) -> Path:
    main, *companions = files
    if not companions:
        return main
    zipped = bundle(files, main.with_name(f"{main.name.removesuffix(ENDING)}.zip"), progress)
    for file in files:
        file.unlink()
    return zipped
