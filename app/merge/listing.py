"""A world as lines of text, for `git log -p` and `git show`, which compare texts."""

import zlib
from collections.abc import Iterator

import msgspec

from ..entities.kinds import title
from ..formats.reading import counted
from ..world.grid import chunk_rect
from ..world.snapshots import snapshots
from ..world.world import World
from .conflicts import tables_of
from .naming import row_title
from .places import where

_LONGEST_ROW = 300


def listing(world: World) -> Iterator[str]:
    spec, tables = world.spec, tables_of(world.spec)
    yield f"step: {world.step}"
    for name, value in msgspec.structs.asdict(spec).items():
        if name in tables:
            yield from (f"{row_title(name, row, spec)}: {_brief(row)}" for row in value)
        elif name != "lineage":
            yield f"{name}: {_brief(value)}"
    yield from (f"the snapshot {snapshot.name!r}" for snapshot in snapshots(world))
    for entity in sorted(world.all_entities(), key=lambda entity: entity.id):
        yield f"{title(entity)}: {_brief(entity)}"
    for name, plane in spec.planes.items():
        for key, cells in world.scan(plane):
            filled = counted(int((cells != 0).sum()), "cell")
            yield f"{name} {where(chunk_rect(key))}: {filled}, checksum {zlib.crc32(cells):08x}"


def _brief(value: object) -> str:
    text = msgspec.json.encode(value)
    return text.decode() if len(text) <= _LONGEST_ROW else f"checksum {zlib.crc32(text):08x}"
