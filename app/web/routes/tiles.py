"""A world's pictures: tiles, pieces of them, and the overview."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta
from werkzeug.routing import BaseConverter

from ...errors import CenoteError, NotFound
from ...tiles.encode import encode_pixels
from ...tiles.overview import overview
from ...world.fields import Box, CellSize
from ...world.grid import Rect
from ...world.spec import LIQUIDS
from ...world.world import World
from ..context import library
from ..pictures import checked, png_response


class _AnyText(BaseConverter):
    """A layer's name may hold slashes, even at its start, which `path` would refuse."""

    regex, part_isolating = r"[\s\S]+?", False


blueprint = Blueprint("tiles", __name__)
blueprint.record_once(lambda state: state.app.url_map.converters.update(text=_AnyText))

_OverviewSize = Annotated[int, Meta(ge=1, le=1024)]


@blueprint.get("/worlds/<name>/tiles/<text:layer>/<int:level>/<int:x>/<int:y>.png", merge_slashes=False)
def tile(name: str, layer: str, level: int, x: int, y: int) -> Response:
    live = library().live(name)
    return png_response(*live.tiles.tile(_plane(live.world, layer), level, x, y))


@blueprint.get("/worlds/<name>/patch/<text:layer>.png", merge_slashes=False)
def piece(name: str, layer: str) -> Response:
    live = library().live(name)
    rect = Rect(*checked("rect", Box, request.args.get("rect", "").split(",")))
    size = checked("size", CellSize, request.args["size"]) if "size" in request.args else None
    return png_response(live.tiles.piece(_plane(live.world, layer), rect, size))


@blueprint.get("/worlds/<name>/overview.png")
def overview_picture(name: str) -> Response:
    size = checked("size", _OverviewSize, request.args.get("size", "256"))
    with library().read(name) as world:
        return png_response(encode_pixels(overview(world, size)))


def _plane(world: World, layer: str) -> int:
    try:
        plane = world.spec.plane(layer)
    except CenoteError as error:
        raise NotFound(str(error)) from error
    if plane == LIQUIDS:
        raise NotFound("only tile layers have tiles")
    return plane
