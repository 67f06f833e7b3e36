"""The editor's page."""

from flask import Blueprint, render_template, request

from ..context import library

blueprint = Blueprint("editor", __name__)


@blueprint.get("/worlds/<name>/")
def editor_page(name: str) -> str:
    identity = request.args.get("world")
    store = (library().find(identity, name) if identity else library().live(name)).world.store
    return render_template("editor.html", name=store.path.stem, identity=store.identity)
