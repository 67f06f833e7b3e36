"""What an exported .npz holds besides its arrays.

Scripts may count on every member being a (height, width) array. So the rest lies between the last member
and the zip's directory, where zip readers pass over it, and the zip's comment says where.
"""

import re
import zipfile
from typing import IO

import msgspec

from ...errors import CenoteError
from ...world.codec import pack, unpack
from ...world.entity import Entity
from ..manifest import Manifest


class Extras(Manifest, kw_only=True):
    entities: list[Entity]
    arrays: dict[str, int]
    """The plane of each array."""


def write_extras(archive: zipfile.ZipFile, file: IO[bytes], extras: Extras) -> None:
    """Call it after the last member."""
    start = file.tell()
    length = file.write(pack(msgspec.json.encode(extras)))
    archive.start_dir = start + length
    archive.comment = b"cenote %d %d" % (start, length)


def read_extras(archive: zipfile.ZipFile, file: IO[bytes]) -> Extras | None:
    place = re.fullmatch(rb"cenote (\d{1,15}) (\d{1,9})", archive.comment)
    if not place:
        return None
    file.seek(int(place[1]))
    try:
        return msgspec.json.decode(unpack(file.read(int(place[2]))), type=Extras)
    except (ValueError, RecursionError) as error:
        raise CenoteError("its tileset and tables are damaged; save the arrays again with numpy") from error
