"""One plane of one chunk as compressed bytes, for the file and the history."""

import threading
from typing import Any

import msgspec
import numpy as np
import zstandard

from .entity import Entity
from .grid import CHUNK, Cells
from .spec import ENTITIES, LIQUIDS

Content = Any
"""Read-only `Cells`, or for the entity plane a tuple of `Entity`. None when there is nothing."""

_MAX_UNPACKED_BYTES = 256 * 2**20
_entities = msgspec.json.Decoder(tuple[Entity, ...])


class _Zstd(threading.local):
    """Contexts are costly to make, and cannot be shared between threads."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_zstd = _Zstd()


def dtype_of(plane: int) -> np.dtype[Any]:
    return np.dtype("u1" if plane == LIQUIDS else "<u2")


def pack(data: bytes) -> bytes:
    # Copied, since the result holds on to room for the worst case, which no memory bound would count.
    return memoryview(_zstd.compress(data)).tobytes()


def unpack(blob: bytes) -> bytes:
    """Raises ValueError if the blob is damaged."""
    try:
        if zstandard.frame_content_size(blob) > _MAX_UNPACKED_BYTES:
            raise ValueError("it claims an impossible size")
        return _zstd.decompress(blob)
    except (zstandard.ZstdError, TypeError) as error:
        raise ValueError(str(error)) from error


def encode(plane: int, content: Content) -> bytes | None:
    if content is None:
        return None
    return pack(msgspec.json.encode(content) if plane == ENTITIES else content.tobytes())


def decode(plane: int, blob: bytes | None) -> Content:
    """Raises ValueError if the blob is damaged."""
    if blob is None:
        return None
    if plane == ENTITIES:
        return _entities.decode(unpack(blob))
    cells: Cells = np.frombuffer(unpack(blob), dtype_of(plane)).reshape(CHUNK, CHUNK)
    return cells
