"""A tile layer's gids as text, piece by piece, in each of Tiled's encodings."""

import base64
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import zstandard

from ...ahead import worked_ahead
from ...deflate import zlib
from ...world.grid import CHUNK, Cells, Rect
from ...world.spec import Layer
from ..digits import comma_separated
from ..writing import Encoding, Export
from .write_art import TiledArt

_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_Map = Callable[[Callable[[bytes], bytes], Iterable[bytes]], Iterator[bytes]]


def encoding_fields(encoding: Encoding) -> dict[str, str]:
    if encoding in ("csv", "base64"):
        return {"encoding": encoding}
    return {"encoding": "base64", "compression": encoding}


def whole_layer(job: Export, art: TiledArt, layer: Layer, encoding: Encoding) -> Iterator[bytes]:
    """One band is compressed while the next is resolved."""
    bands = (art.gids(layer.id, band) for band in job.bands(f"Writing {layer.name}"))
    return encoded(bands, encoding, worked_ahead)


def layer_chunks(
    job: Export, art: TiledArt, layer: Layer, encoding: Encoding
) -> Iterator[tuple[Rect, bytes]]:
    """Readers expect every chunk to have the same size, so those at the edges are filled up."""
    for rect in job.chunks(f"Writing {layer.name}", layer.id):
        gids = np.pad(art.gids(layer.id, rect), ((0, CHUNK - rect.height), (0, CHUNK - rect.width)))
        if gids.any():
            yield Rect(rect.x, rect.y, CHUNK, CHUNK), b"".join(encoded([gids], encoding))


def encoded(bands: Iterable[Cells], encoding: Encoding, in_order: _Map = map) -> Iterator[bytes]:
    if encoding == "csv":
        rows = (comma_separated(row) for band in bands for row in band)
        return (b",\n" + row if number else row for number, row in enumerate(rows))
    raw = (band.astype("<u4").tobytes() for band in bands)
    return _base64(raw if encoding == "base64" else _compressed(raw, encoding, in_order))


def _compressed(pieces: Iterable[bytes], encoding: Encoding, in_order: _Map) -> Iterator[bytes]:
    window = _GZIP_WINDOW if encoding == "gzip" else zlib.MAX_WBITS
    packer = (
        zstandard.ZstdCompressor().compressobj() if encoding == "zstd" else zlib.compressobj(2, wbits=window)
    )
    yield from in_order(packer.compress, pieces)
    yield packer.flush()


def _base64(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Only whole groups of three bytes can be encoded before the end."""
    rest = b""
    for piece in pieces:
        data = rest + piece
        whole = len(data) - len(data) % 3
        yield base64.b64encode(data[:whole])
        rest = data[whole:]
    yield base64.b64encode(rest)
