"""A world's art: its palette icons and sheets, and templates to draw over."""

from flask import Blueprint, Response, request

from ...errors import NotFound
from ...tiles.cutting import SheetCell
from ...tiles.layouts import Terrain
from ...tiles.samples import palette_png
from ...tiles.sheets import to_png
from ...tiles.template import template
from ..context import library
from ..pictures import checked, png_response

blueprint = Blueprint("tilesets", __name__)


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


@blueprint.get("/templates/<layout>.png")
def template_sheet(layout: str) -> Response:
    cell_size = checked("cell_size", SheetCell, request.args.get("cell_size", "16"))
    return png_response(to_png(template(checked("layout", Terrain, layout), cell_size)))
