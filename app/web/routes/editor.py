"""The editor's page, its script and its styles."""

from pathlib import Path

from flask import Blueprint, Response, current_app, render_template, request

from ..context import library
from ..joining import joined_script, joined_styles

blueprint = Blueprint("editor", __name__)


@blueprint.get("/worlds/<name>/")
def editor_page(name: str) -> str:
    identity = request.args.get("world")
    store = (library().find(identity, name) if identity else library().live(name)).world.store
    query = "?files" if "files" in request.args else ""
    return render_template("editor.html", name=store.path.stem, identity=store.identity, query=query)


@blueprint.get("/static/js/main.js", defaults={"file": "js/main.js"})
@blueprint.get("/static/css/main.css", defaults={"file": "css/main.css"})
def joined(file: str) -> Response:
    if "files" in request.args:
        return current_app.send_static_file(file)
    join, kind = (joined_script, "text/javascript") if file.endswith(".js") else (joined_styles, "text/css")
    text = join(Path(str(current_app.static_folder), file))
    response = Response(text, mimetype=kind, headers={"Cache-Control": "no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response
