"""The outside of a data file or a save: a mark, a version, and a checksummed series of sections."""

import struct
from collections.abc import Iterator

from ...deflate import zlib
from ...errors import CenoteError

GAME, SAVE = b"CENOTEGM", b"CENOTESV"
VERSION = 1
MAX_BODY = 2**30

_HEADER, _SECTION = struct.Struct("<8sII"), struct.Struct("<4sI")
_LEVEL, _GZIP = 2, 31


def section(tag: bytes, content: bytes) -> bytes:
    return _SECTION.pack(tag, len(content)) + content


def seal(mark: bytes, body: bytes) -> bytes:
    return _HEADER.pack(mark, VERSION, len(body)) + zlib.compress(body, _LEVEL, _GZIP)


def unseal(mark: bytes, data: bytes) -> bytes:
    if len(data) < _HEADER.size or not data.startswith(mark):
        raise CenoteError(f"it is not a Cenote {'save' if mark == SAVE else 'game file'}")
    _, version, length = _HEADER.unpack_from(data)
    if version > VERSION:
        raise CenoteError(f"it was made by a newer Cenote (version {version}; this one reads {VERSION})")
    stream = zlib.decompressobj(_GZIP)
    try:
        body: bytes = stream.decompress(data[_HEADER.size :], min(length, MAX_BODY) + 1)
    except zlib.error as error:
        raise damaged("its checksum is wrong") from error
    if len(body) != length or not stream.eof:
        raise damaged("it is not as long as it says")
    return body


def sections(body: bytes) -> Iterator[tuple[bytes, bytes]]:
    end = 0
    while end < len(body):
        tag, length = _SECTION.unpack(body[end : end + _SECTION.size].ljust(_SECTION.size, b"\0"))
        start, end = end + _SECTION.size, end + _SECTION.size + length
        if end > len(body):
            raise damaged("a section is cut short")
        yield tag, body[start:end]


def damaged(why: str) -> CenoteError:
    return CenoteError(f"it is damaged: {why}")
