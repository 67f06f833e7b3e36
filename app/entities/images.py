"""The pixels of sprites, icons and tiles."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..checking import checked
from ..errors import CenoteError
from ..world.entity import Entity
from ..world.grid import Cells
from ..world.kinds import Field, Image, Kind, Picture
from ..world.spec import Spec
from ..world.values import check_picture, items
from ..world.world import World
from .kinds import found, new_id


def add_image(world: World, name: str, pixels: Cells) -> Image:
    """From RGBA bytes. The same pixels are stored once."""
    from PIL import Image as Pillow  # Here, so that commands which draw nothing start sooner.

    Pillow.fromarray(pixels).save(png := io.BytesIO(), "PNG")
    asset = world.add_asset(png.getvalue())
    for image in world.spec.images:
        if image.asset == asset:
            return image
    image = Image(new_id(world), name, asset, pixels.shape[1], pixels.shape[0])
    world.set_spec(replace(world.spec, images=(*world.spec.images, image)))
    return image


def source_of(picture: Picture, spec: Spec) -> tuple[str, tuple[int, int, int, int]]:
    """Its asset, and its x, y, width and height there in pixels. `check_picture` says whether it has any."""
    if picture.image:
        image = found("image", spec.images, picture.image)
        return image.asset, (0, 0, image.width, image.height)
    sheet = next(sheet for sheet in spec.sheets if sheet.id == picture.sheet)
    size = sheet.cell_size
    return sheet.asset, (
        picture.column * size,
        picture.row * size,
        picture.columns * size,
        picture.rows * size,
    )


def pictures_of(entity: Entity, kinds: Mapping[str, Kind]) -> list[Picture]:
    """Its own sprite, and those in its tile fields."""
    tiles = tiles_in(kinds[entity.kind].fields, entity.properties) if entity.kind in kinds else []
    return [entity.sprite, *tiles] if entity.sprite else tiles


def tiles_in(fields: Iterable[Field], values: Mapping[str, Any]) -> list[Picture]:
    with_tiles = (field for field in fields if field.item in ("tile", "record"))
    found = (as_picture(item) for _, field, item in items(with_tiles, values) if field.item == "tile")
    return [picture for picture in found if picture]


def as_picture(value: Any) -> Picture | None:
    try:
        return checked(value, Picture)
    except CenoteError:
        return None


class Pictures:
    """Gives each picture's RGBA bytes, decoding each asset once."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._decoded: dict[str, Cells] = {}

    def __call__(self, picture: Picture) -> Cells | None:
        """None if its sheet is gone, or has shrunk."""
        try:
            check_picture(picture, self._world.spec)
        except CenoteError:
            return None
        asset, (x, y, width, height) = source_of(picture, self._world.spec)
        if asset not in self._decoded:
            from PIL import Image as Pillow

            with Pillow.open(io.BytesIO(self._world.asset(asset)), formats=("PNG",)) as image:
                self._decoded[asset] = np.asarray(image.convert("RGBA"))
        return self._decoded[asset][y : y + height, x : x + width]
