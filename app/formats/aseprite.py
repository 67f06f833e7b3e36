"""The first frame of an Aseprite file, flattened. LDtk and Tiled both take one as a tileset's image."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..errors import CenoteError
from ..tiles.sheets import Pixels

_HEADER = struct.Struct("<4xH2xHHHI10xB99x")
_FRAME = struct.Struct("<I12x")
_CHUNK = struct.Struct("<IH")
_LAYER = struct.Struct("<HHH4xHB")
_CEL = struct.Struct("<HhhBH7xHH")
_MAGIC = 0xA5E0
_OLD_PALETTE, _LAYER_CHUNK, _CEL_CHUNK, _PALETTE = 0x0004, 0x2004, 0x2005, 0x2019
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_RAW_CEL, _PACKED_CEL = 0, 2
_MAX_COVERINGS = 16
"""All the cels together may have this many times the pixels that one image may."""


class _Layer(NamedTuple):
    shown: bool
    background: bool
    blends_plainly: bool
    opacity: float


def is_aseprite(data: bytes) -> bool:
    return data[4:6] == _MAGIC.to_bytes(2, "little")


def read_aseprite(data: bytes, name: str, max_pixels: int) -> Pixels:
    try:
        return _Sprite(data, name, max_pixels).flattened()
    except (struct.error, zlib.error, ValueError, IndexError) as error:
        raise CenoteError(f"{name} is damaged, or is not an Aseprite file") from error


class _Sprite:
    def __init__(self, data: bytes, name: str, max_pixels: int) -> None:
        magic, width, height, self._bits, flags, self._clear = _HEADER.unpack_from(data)
        if magic != _MAGIC or self._bits not in (8, 16, 32) or not width * height:
            raise ValueError
        self._name, self._size = name, (width, height)
        self._palette = np.zeros((256, 4), np.uint8)
        self._layers: list[_Layer] = []
        self._shown_by_depth: list[bool] = []
        self._cels: list[memoryview] = []
        # Where both kinds of palette are there, the newer must win.
        for kind, body in sorted(_chunks(memoryview(data)[_HEADER.size :]), key=lambda chunk: chunk[0]):
            if kind == _LAYER_CHUNK:
                self._add_layer(body, has_opacity=bool(flags & 1))
            elif kind == _CEL_CHUNK:
                self._cels.append(body)
            elif kind == _PALETTE:
                self._read_palette(body)
            elif kind == _OLD_PALETTE:
                self._read_old_palette(body)
        areas = [width * height, *(w * h for *_, w, h in map(_CEL.unpack_from, self._cels))]
        if max(areas) > max_pixels or sum(areas) > _MAX_COVERINGS * max_pixels:
            raise CenoteError(f"{name} is too large: an image has at most {max_pixels:,} pixels")

    def flattened(self) -> Pixels:
        image = Image.new("RGBA", self._size)
        for cel in sorted(self._cels, key=lambda cel: _CEL.unpack_from(cel)[0]):
            place, x, y, opacity, kind, width, height = _CEL.unpack_from(cel)
            if not (layer := self._layers[place]).shown:
                continue
            if kind not in (_RAW_CEL, _PACKED_CEL) or not layer.blends_plainly:
                raise CenoteError(f"{self._name} has a tilemap layer or a blend mode; save a PNG beside it")
            data, length = cel[_CEL.size :], width * height * self._bits // 8
            raw = data[:length] if kind == _RAW_CEL else zlib.decompressobj().decompress(data, length or 1)
            pixels = self._rgba(np.frombuffer(raw, np.uint8).reshape(height, width, -1), layer)
            pixels[..., 3] = np.rint(pixels[..., 3] * np.float32(layer.opacity * opacity / 255))
            image.alpha_composite(Image.fromarray(pixels), (x, y))
        return np.asarray(image)

    def _rgba(self, values: Pixels, layer: _Layer) -> Pixels:
        if self._bits > 8:
            return values.take([0, 1, 2, 3] if self._bits == 32 else [0, 0, 0, 1], axis=2)
        palette = self._palette.copy()
        palette[self._clear] *= layer.background
        return palette.take(values[..., 0], axis=0)

    def _add_layer(self, body: memoryview, *, has_opacity: bool) -> None:
        flags, _, depth, blend, opacity = _LAYER.unpack_from(body)
        self._shown_by_depth[depth:] = [bool(flags & _VISIBLE) and not flags & _REFERENCE]
        shown, background = all(self._shown_by_depth), bool(flags & _BACKGROUND)
        self._layers.append(_Layer(shown, background, not blend, opacity / 255 if has_opacity else 1))

    def _read_palette(self, body: memoryview) -> None:
        first, last = struct.unpack_from("<4xII", body)
        at = 20
        for index in range(first, min(last + 1, 256)):
            has_name, *self._palette[index] = struct.unpack_from("<H4B", body, at)
            at += 6 + (2 + struct.unpack_from("<H", body, at + 6)[0] if has_name & 1 else 0)

    def _read_old_palette(self, body: memoryview) -> None:
        at, index = 2, 0
        for _ in range(struct.unpack_from("<H", body)[0]):
            index, count = index + body[at], body[at + 1] or 256
            colours = np.frombuffer(body, np.uint8, 3 * count, at + 2).reshape(count, 3)
            self._palette[index : index + count] = np.pad(colours, ((0, 0), (0, 1)), constant_values=255)
            at, index = at + 2 + 3 * count, index + count


def _chunks(frames: memoryview) -> Iterator[tuple[int, memoryview]]:
    (end,), at = _FRAME.unpack_from(frames), _FRAME.size
    while at < end:
        size, kind = _CHUNK.unpack_from(frames, at)
        if size < _CHUNK.size:
            raise ValueError
        yield kind, frames[at + _CHUNK.size : at + size]
        at += size
