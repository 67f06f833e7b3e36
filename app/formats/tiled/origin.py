"""What our Tiled export carries in a map property, so that importing it gives the same world back.

Cells are not part of it. They are always read from the layers, so what was painted in Tiled counts.
"""

import base64
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from ...errors import CenoteError
from ...world.codec import pack, unpack
from ...world.entity import Entity
from ...world.grid import Cells
from ...world.liquid_table import Liquid
from ..manifest import Manifest, assets_of
from ..writing import Export

PROPERTY = "cenote"
"""On the map it holds the `Origin`; on a tile layer, its plane; on the tileset and the colliders, a mark."""
OUR_TILESET, OUR_LARGE_TILES, OUR_COLLIDERS = "tiles", "large tiles", "colliders"
ART_DIGEST = "cenote art"
"""A tileset's property that tells whether its animations, or the pixels of its large tiles, have changed."""
_TILED_PRECISION = 1e-5
"""Tiled keeps six digits of a number."""


class TileOrigin(msgspec.Struct, array_like=True):
    is_liquid: bool
    id: int
    sprite: tuple[int, int, int]
    """Sheet, index and flip."""


class Origin(Manifest, kw_only=True):
    tiles: list[TileOrigin]
    columns: int
    terrain: int
    """The `wang_digest` of the tileset."""
    entities: list[Entity]
    """Exact, since Tiled rounds positions and has no place for speeds or nested properties."""


def embed(job: Export, terrain: int) -> str:
    origin = Origin(
        world=job.spec,
        step=job.world.step,
        assets=assets_of(job),
        tiles=[TileOrigin(isinstance(tile.of, Liquid), tile.of.id, tile.sprite) for tile in job.sheet.tiles],
        columns=job.sheet.columns,
        terrain=terrain,
        entities=job.entities,
    )
    return base64.b64encode(pack(msgspec.json.encode(origin))).decode()


def extract(text: str) -> Origin:
    try:
        return msgspec.json.decode(unpack(base64.b64decode(text)), type=Origin)
    except (ValueError, RecursionError) as error:
        raise CenoteError(
            f"the map's property {PROPERTY!r} is damaged; delete it in Tiled to import the map as plain tiles"
        ) from error


def wang_digest(tiles: Iterable[tuple[str, int, list[int]]]) -> int:
    """From each Wang tile's set name, tile id and Wang id."""
    return zlib.crc32(msgspec.json.encode(sorted(tiles)))


def art_digest(animations: Mapping[int, list[tuple[int, int]]], image: Cells | None) -> str:
    """Empty if there is nothing to digest."""
    if not animations and image is None:
        return ""
    pixels = b"" if image is None else (image * (image[..., 3:] > 0)).tobytes()
    return f"{zlib.crc32(pixels, zlib.crc32(msgspec.json.encode(sorted(animations.items())))):08x}"


def as_tiled_value(value: Any) -> bool | int | float | str:
    """What Tiled has no type for becomes JSON text."""
    if isinstance(value, float | str) or (isinstance(value, int) and -(2**31) <= value < 2**31):
        return value
    return msgspec.json.encode(value).decode()


def same_value(exported: Any, found: Any) -> bool:
    if isinstance(exported, float) and isinstance(found, int | float):
        return abs(exported - found) <= _TILED_PRECISION * (1 + abs(exported))
    return bool(exported == found)
