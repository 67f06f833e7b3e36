"""The pixels of sprites, icons and tiles."""

import io

import numpy as np
from msgspec.structs import replace
from PIL import Image as Pillow

from ..world.grid import Cells
from ..world.kinds import Image, Picture
from ..world.spec import Spec
from ..world.world import World
from .kinds import found, new_id


def add_image(world: World, name: str, pixels: Cells) -> Image:
    """From RGBA bytes. The same pixels are stored once."""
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


class Pictures:
    """Gives each picture's RGBA bytes, decoding each asset once."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._decoded: dict[str, Cells] = {}

    def __call__(self, picture: Picture) -> Cells:
        asset, (x, y, width, height) = source_of(picture, self._world.spec)
        if asset not in self._decoded:
            with Pillow.open(io.BytesIO(self._world.asset(asset)), formats=("PNG",)) as image:
                self._decoded[asset] = np.asarray(image.convert("RGBA"))
        return self._decoded[asset][y : y + height, x : x + width]
