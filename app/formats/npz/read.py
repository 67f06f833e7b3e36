"""Reads a NumPy archive band by band. Nothing in it is ever unpickled."""

import io
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from ...errors import CenoteError
from ...progress import tracked
from ...tiles.builtin import with_builtin_tileset
from ...world.grid import CHUNK, Rect
from ...world.spec import BLOCKS, LIQUIDS, MAX_LAYERS, WALLS, Layer, Spec, check_size
from ...world.world import World
from ..manifest import CellWriter, restore_entities, world_from
from ..reading import Import
from .extras import read_extras

MAX_BYTES = 8 * 2**30
"""Of all the arrays together, unpacked."""
_MAX_HEADER_BYTES = 2**14
_USUAL_PLANES = {"blocks": BLOCKS, "walls": WALLS, "liquids": LIQUIDS}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, SyntaxError, tokenize.TokenError)
_UNSUPPORTED = (NotImplementedError, RuntimeError)


class _Array(NamedTuple):
    name: str
    member: zipfile.ZipInfo
    shape: tuple[int, ...]
    by_columns: bool
    dtype: np.dtype[Any]
    header_bytes: int


def read_npz(job: Import) -> None:
    try:
        with job.source.open() as file, zipfile.ZipFile(file) as archive:
            _read(job, archive, file)
    except (*_DAMAGE, *_UNSUPPORTED) as error:
        raise CenoteError(f"it is not a whole, valid .npz archive: {error}") from error


def _read(job: Import, archive: zipfile.ZipFile, file: IO[bytes]) -> None:
    arrays = _arrays(job, archive)
    height, width = arrays[0].shape
    if extras := read_extras(archive, file):
        planes, draft = extras.arrays, world_from(extras, job.target)
        if extras.world.bounds != (0, 0, width, height) or planes.keys() != {a.name for a in arrays}:
            raise CenoteError("its arrays were changed in place; save them again with numpy")
    else:
        planes = _planes(arrays)
        draft = _bare_world(job.target, width, height, planes)
    with draft as world:
        if not set(planes.values()) <= set(world.spec.planes.values()):
            raise CenoteError("it has an array that belongs to no layer")
        writer = CellWriter(world, job.report)
        for array in arrays:
            _copy(job, archive, array, planes[array.name], writer)
        restore_entities(world, extras.entities if extras else ())


def _arrays(job: Import, archive: zipfile.ZipFile) -> list[_Array]:
    """The grids, with `blocks` first."""
    members = archive.infolist()
    if len(members) > MAX_LAYERS + 1 or sum(member.file_size for member in members) > MAX_BYTES:
        raise CenoteError(
            f"it is too large: the limits are {MAX_LAYERS} layers and {MAX_BYTES >> 30} GB unpacked"
        )
    found = []
    for member in members:
        array = None
        if member.filename.endswith(".npy"):
            array = _header(archive, member)
        if array and (len(array.shape) == 2 or array.name.lower() in _USUAL_PLANES):
            found.append(array)
        else:
            job.report.note(f"{member.filename!r} is not a two-dimensional array, and was left out.")
    found.sort(key=lambda array: array.name.lower() != "blocks")
    if not found or found[0].name.lower() != "blocks":
        names = ", ".join(member.filename.removesuffix(".npy") for member in members) or "nothing"
        raise CenoteError(f"it needs an array called 'blocks', and holds {names}")
    for array in found:
        _check(array, found[0].shape)
    return found


def _header(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> _Array:
    if member.header_offset < 0:
        raise zipfile.BadZipFile("its directory points outside it")
    # Of the zip's methods, only deflate can be unpacked a bounded piece at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CenoteError(f"{member.filename!r} is compressed in a way that numpy does not write")
    with archive.open(member) as stream:
        start = io.BytesIO(stream.read(_MAX_HEADER_BYTES))
    npy = np.lib.format
    read = npy.read_array_header_1_0 if npy.read_magic(start) == (1, 0) else npy.read_array_header_2_0
    return _Array(member.filename.removesuffix(".npy"), member, *read(start), start.tell())


def _check(array: _Array, wanted: tuple[int, ...]) -> None:
    if array.dtype.kind not in "buif":
        raise CenoteError(f"{array.name!r} holds {array.dtype.name} values, and needs whole numbers")
    if len(array.shape) != 2:
        raise CenoteError(f"{array.name!r} has the shape {array.shape}, and needs (height, width)")
    if array.shape != wanted:
        raise CenoteError(f"{array.name!r} has the shape {array.shape}, but 'blocks' has {wanted}")
    height, width = array.shape
    check_size(width, height)
    if array.member.file_size - array.header_bytes < width * height * array.dtype.itemsize:
        raise CenoteError(f"{array.name!r} is cut short: it has too few bytes for the shape {array.shape}")


def _planes(arrays: list[_Array]) -> dict[str, int]:
    planes = {a.name: _USUAL_PLANES.get(a.name.lower(), WALLS + place) for place, a in enumerate(arrays)}
    if len(set(planes.values())) < len(arrays):
        raise CenoteError("two of its arrays have the same name")
    if not all(0 < len(name) <= 120 for name in planes):
        raise CenoteError("an array's name must be 1 to 120 characters long")
    return planes


@contextmanager
def _bare_world(path: Path, width: int, height: int, planes: dict[str, int]) -> Iterator[World]:
    """Further layers lie between `walls` and `blocks`."""
    further = (Layer(plane, name) for name, plane in planes.items() if plane > WALLS)
    layers = (Layer(WALLS, "walls"), *further, Layer(BLOCKS, "blocks"))
    with World.create(path, Spec(width, height, layers=layers)) as world:
        with_builtin_tileset(world)
        yield world


def _copy(job: Import, archive: zipfile.ZipFile, array: _Array, plane: int, writer: CellWriter) -> None:
    lines, length = array.shape[::-1] if array.by_columns else array.shape
    with archive.open(array.member) as stream:
        stream.read(array.header_bytes)
        for start in tracked(range(0, lines, CHUNK), f"Reading {array.name}", job.progress):
            count = min(CHUNK, lines - start)
            data = stream.read(count * length * array.dtype.itemsize)
            band = np.frombuffer(data, array.dtype).reshape(count, length)
            if array.by_columns:
                writer.write(plane, Rect(start, 0, count, length), band.T)
            else:
                writer.write(plane, Rect(0, start, length, count), band)
