"""The editor's page."""

from flask import Blueprint, render_template

from ..context import library

blueprint = Blueprint("editor", __name__)


@blueprint.get("/worlds/<name>/")
def editor_page(name: str) -> str:
    world = library().live(name).world
    return render_template("editor.html", name=world.store.path.stem)
