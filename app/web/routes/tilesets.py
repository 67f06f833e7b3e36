"""A world's art: its palette icons, sheets and layers' images, and templates to draw over."""

from typing import Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta

from ...edit.linked_sheets import FollowFile
from ...errors import NotFound
from ...tiles.cutting import SheetCell
from ...tiles.layouts import Terrain
from ...tiles.samples import palette_png
from ...tiles.sheets import to_png
from ...tiles.template import template
from ...world.fields import Record
from ..context import body, is_shared, json_response, library
from ..pictures import checked, png_response

blueprint = Blueprint("tilesets", __name__)


class _Link(Record, frozen=True):
    path: Annotated[str, Meta(min_length=1, max_length=4096)]


@blueprint.get("/worlds/<name>/palette.png")
def palette(name: str) -> Response:
    return png_response(palette_png(library().live(name).tiles.look))


@blueprint.get("/worlds/<name>/sheets/<int:sheet_id>.png")
def sheet(name: str, sheet_id: int) -> Response:
    world = library().live(name).world
    for known in world.spec.sheets:
        if known.id == sheet_id:
            return png_response(world.asset(known.asset), known.asset)
    raise NotFound(f"there is no sheet {sheet_id}")


@blueprint.post("/worlds/<name>/sheets/<int:sheet_id>/link")
def link_sheet(name: str, sheet_id: int) -> Response:
    if is_shared():
        abort(403, "a sheet can follow a file only while the server is not shared")
    # Explorer's "Copy as path" adds quotes.
    live, edit = library().live(name), FollowFile(sheet=sheet_id, path=body(_Link).path.strip().strip('"'))
    live.submit(lambda: live.editor.execute(edit)).result()
    return json_response({})


@blueprint.get("/worlds/<name>/images/<int:layer_id>.png")
def layer_image(name: str, layer_id: int) -> Response:
    world = library().live(name).world
    for layer in world.spec.layers:
        if layer.id == layer_id and layer.image:
            return png_response(world.asset(layer.image.asset), layer.image.asset)
    raise NotFound(f"there is no image layer {layer_id}")


@blueprint.get("/worlds/<name>/pictures/<int:image_id>.png")
def entity_image(name: str, image_id: int) -> Response:
    world = library().live(name).world
    for known in world.spec.images:
        if known.id == image_id:
            return png_response(world.asset(known.asset), known.asset)
    raise NotFound(f"there is no image {image_id}")


@blueprint.get("/templates/<layout>.png")
def template_sheet(layout: str) -> Response:
    cell_size = checked("cell_size", SheetCell, request.args.get("cell_size", "16"))
    return png_response(to_png(template(checked("layout", Terrain, layout), cell_size)))
