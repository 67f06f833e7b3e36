"""Importing uploaded files. Nothing is kept between requests, so the page sends the files with each."""

import filecmp
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec
from flask import Blueprint, Response, request

from ...checking import checked, parsed
from ...errors import CenoteError
from ...formats.importing import choices_for, import_world, importable, pick
from ...formats.readers import reader_of
from ...formats.reading import ImportOptions
from ...formats.sources import Source, sources_in
from ...live.names import checked_name
from ...progress import Progress
from ...world.files import scratch_folder
from ..context import json_response, library, start_job

blueprint = Blueprint("imports", __name__)


@blueprint.post("/api/import/choices")
def import_choices() -> Response:
    """The maps among the files, and what can be chosen for one of them."""
    with scratch_folder() as folder:
        maps = importable(_uploaded(folder))
        source = next((each for each in maps if each.path == request.form.get("map")), maps[0])
        answer = {
            "maps": [each.path for each in maps],
            "map": source.path,
            "format": reader_of(source).title,
            "name": _suggested_name(source),
        }
        try:
            return json_response(answer | msgspec.to_builtins(choices_for(source)))
        except CenoteError as error:
            # The user may still want another of the maps.
            return json_response(answer | {"refusal": str(error)})


@blueprint.post("/api/import")
def start_import() -> Response:
    with ExitStack() as request_end:
        source = pick(_uploaded(request_end.enter_context(scratch_folder())), request.form.get("map"))
        path = library().new_path(request.form.get("name", _suggested_name(source)))
        options = checked(parsed(request.form.get("options", "{}")), ImportOptions)
        job_end = request_end.pop_all()

    def work(progress: Progress) -> dict[str, Any]:
        with job_end:
            report = import_world(source, path, options, progress)
        return {"name": path.stem, "summary": report.summary, "facts": report.facts, "notes": report.notes}

    try:
        return start_job(work)
    except BaseException:
        job_end.close()
        raise


def _uploaded(folder: Path) -> list[Source]:
    """Saved under numbers: a name from outside never becomes a path."""
    files: dict[str, Path] = {}
    for number, upload in enumerate(request.files.getlist("files")):
        name, place = upload.filename or "", folder / str(number)
        upload.save(place)
        if files.setdefault(name, place) != place and not filecmp.cmp(files[name], place, shallow=False):
            raise CenoteError(f"two different files are called {name}; send the whole folder, or a zip of it")
    return sources_in(files)


def _suggested_name(source: Source) -> str:
    try:
        return library().free_name(checked_name(source.stem))
    except CenoteError:
        return library().free_name("imported")
