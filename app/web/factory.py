"""Builds the Flask app."""

import atexit
import mimetypes
import os
import secrets
import sys
from pathlib import Path

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException

from ..discover import modules_of
from ..errors import CenoteError, NotFound, StorageError
from ..live.jobs import Jobs
from ..live.library import Library
from ..live.linked_folders import LinkedFolders
from .context import json_response, wants_page
from .guard import install_guard
from .wire import SERVER_OPTIONS

MAX_UPLOAD_BYTES = 2**30
MAX_UPLOAD_FILES = 10_000

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the page inside the package; a checkout has it beside.
_PAGE = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent


def create_app(worlds: str | Path = "worlds", token: str | None = None) -> Flask:
    """With no token, it answers only this machine."""
    app = Flask("cenote", static_folder=_PAGE / "static", template_folder=_PAGE / "templates")
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES,
        MAX_FORM_PARTS=MAX_UPLOAD_FILES,
        SOCK_SERVER_OPTIONS=SERVER_OPTIONS,
        SHARED=bool(token),
    )
    app.extensions.update(library=Library(Path(worlds)), jobs=Jobs())
    # Whoever reaches a shared server must not choose folders on its machine.
    app.extensions["linked_folders"] = None if token else LinkedFolders(app.extensions["library"])
    atexit.register(close_app, app)
    # Windows's registry can call these text/plain, which browsers refuse to run, apply or draw.
    for ending, mime in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(mime, ending)
    # A thread that serves a tile should not wait 5 ms behind the simulation at every turn.
    sys.setswitchinterval(0.001)
    install_guard(app, token)
    for module in modules_of(f"{__package__}.routes"):
        app.register_blueprint(module.blueprint)
    for kind in (CenoteError, HTTPException, OSError):
        app.register_error_handler(kind, _error_response)
    return app


def create_shared_app(worlds: str | Path = "worlds") -> Flask:
    """For a production server. It prints the token that every request needs."""
    token = sharing_token()
    print(f"Open the server's address with /?token={token}", flush=True)
    return create_app(worlds, token)


def sharing_token() -> str:
    return os.environ.get("CENOTE_TOKEN") or secrets.token_urlsafe(24)


def close_app(app: Flask) -> None:
    """Stop long work, and save and close every world."""
    app.extensions["jobs"].close()
    if folders := app.extensions["linked_folders"]:
        folders.close()
    app.extensions["library"].close()


def _error_response(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
    else:
        status = (
            404 if isinstance(error, NotFound) else 507 if isinstance(error, StorageError | OSError) else 400
        )
        message = str(error)
    if wants_page():
        return Response(render_template("error.html", message=message, status=status), status)
    return json_response({"error": message}, status)
