"""Files that a job has written, such as exports and recordings, until the browser fetches them."""

import secrets
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, send_file

from ...errors import NotFound
from ...world.files import scratch_folder

blueprint = Blueprint("downloads", __name__)

KEPT_SECONDS = 600
"""How long a file waits for its download to begin."""

_waiting: dict[str, Path] = {}


def offered(write: Callable[[Path], Path]) -> dict[str, Any]:
    """Have a file written in a scratch folder, and return what the page needs to fetch it."""
    download_id = secrets.token_hex(16)
    with ExitStack() as stack:
        file = _waiting[download_id] = write(stack.enter_context(scratch_folder()))
        stack.callback(_waiting.pop, download_id)
        timer = threading.Timer(KEPT_SECONDS, stack.pop_all().close)
    timer.daemon = True
    timer.start()
    return {"url": f"/api/downloads/{download_id}", "name": file.name, "bytes": file.stat().st_size}


@blueprint.get("/api/downloads/<download_id>")
def download(download_id: str) -> Response:
    if (file := _waiting.get(download_id)) is None:
        raise NotFound("that file is no longer kept; make it again")
    return send_file(file, as_attachment=True)
