"""The image that a map's tileset names."""

import posixpath

from ..errors import CenoteError
from ..tiles.sheets import Pixels, read_image
from .aseprite import read_aseprite
from .missing import MissingFiles
from .sources import Source

# More than a world's own sheet may have: of a very large tileset, only the tiles in use are taken.
MAX_SIDE = 65_536
MAX_PIXELS = 8192 * 8192


def find_image(source: Source, reference: str) -> None:
    """Refuse an image that `image_beside` would not find."""
    try:
        source.beside(reference, "image")
    except MissingFiles:
        image_beside(source, reference)


def image_beside(source: Source, reference: str) -> Pixels:
    stem, ending = posixpath.splitext(reference)
    if ending.lower() not in (".aseprite", ".ase"):
        file = source.beside(reference, "image")
        return read_image(file.read(), file.name, max_side=MAX_SIDE, max_pixels=MAX_PIXELS)
    try:
        file = source.beside(reference, "image")
        return read_aseprite(file.read(), file.name, MAX_PIXELS)
    except CenoteError as refusal:
        try:
            return image_beside(source, f"{stem}.png")
        except CenoteError:
            raise refusal from None
