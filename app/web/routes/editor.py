"""The editor's page."""

import secrets
from pathlib import Path

from flask import Blueprint, current_app, g, render_template, request

from ..context import library
from ..modules import import_map

blueprint = Blueprint("editor", __name__)


@blueprint.get("/worlds/<name>/")
def editor_page(name: str) -> str:
    identity = request.args.get("world")
    store = (library().find(identity, name) if identity else library().live(name)).world.store
    g.nonce = secrets.token_urlsafe(16)
    scripts = Path(str(current_app.static_folder)) / "js"
    modules = (
        None if "files" in request.args else import_map(scripts, f"{request.host_url}static/js", "main.js")
    )
    return render_template("editor.html", name=store.path.stem, identity=store.identity, modules=modules)
