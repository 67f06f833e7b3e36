"""Makes a world from a game's data file, or from a save laid over the data file that it names."""

from typing import NamedTuple, TypeVar

import msgspec

from ...errors import CenoteError
from ...progress import tracked
from ...world.entity import Entity
from ...world.fields import Seed, Side
from ...world.grid import Key, Rect, chunk_rect
from ...world.spec import ENTITIES, LIQUIDS
from ...world.world import World
from ..manifest import CellWriter, Manifest, restore_entities, world_from
from ..reading import Import, counted
from ..sources import Source
from .engines import ENDING
from .envelope import GAME, SAVE, damaged, sections, unseal
from .planes import cells_of, read_plane

T = TypeVar("T")


class _Head(msgspec.Struct):
    name: str
    edition: str
    width: Side
    height: Side
    seed: Seed
    step: Seed


class _Contents(NamedTuple):
    head: _Head
    planes: dict[int, dict[Key, bytes]]
    manifest: bytes


def read_game(job: Import) -> None:
    game = _contents(job.source, GAME)
    _make_world(job, game, game.head.step)


def read_save(job: Import) -> None:
    save = _contents(job.source, SAVE)
    source = job.source.beside(save.head.name + ENDING, "game's data file")
    try:
        game = _contents(source, GAME)
    except CenoteError as error:
        raise CenoteError(f"{source.name} cannot be read: {error}") from error
    if any(getattr(save.head, fact) != getattr(game.head, fact) for fact in ("width", "height", "seed")):
        raise CenoteError(f"it is a save of another world than {source.name}")
    if save.head.edition != game.head.edition:
        job.report.note(f"It was saved in another edition of {source.name}, so unsaved chunks may differ.")
    for plane, records in save.planes.items():
        if plane in game.planes:
            game.planes[plane].update(records)
        else:
            job.report.note("A layer that the game no longer has was left out.")
    _make_world(job, game, save.head.step)
    changed = counted(len({key for records in save.planes.values() for key in records}), "chunk")
    job.report.facts.append(f"Play had changed {changed} of {source.name} by step {save.head.step:,}.")


def _contents(source: Source, mark: bytes) -> _Contents:
    found = list(sections(unseal(mark, source.read())))
    by_tag = dict(found)
    head = _decoded(by_tag.get(b"HEAD", b""), _Head)
    columns = Rect(0, 0, head.width, head.height).chunks().width
    planes = dict(read_plane(content, columns) for tag, content in found if tag == b"PLAN")
    return _Contents(head, planes, by_tag.get(b"EDIT", b""))


def _decoded(text: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind, strict=False)
    except (ValueError, RecursionError) as error:
        raise damaged(str(error)) from error


def _make_world(job: Import, game: _Contents, step: int) -> None:
    with world_from(_decoded(game.manifest, Manifest), job.target) as world:
        world.step = step
        _write_cells(job, world, game.planes)
        records = game.planes.get(ENTITIES, {}).values()
        restore_entities(world, [e for record in records for e in _decoded(record, list[Entity])])


def _write_cells(job: Import, world: World, planes: dict[int, dict[Key, bytes]]) -> None:
    writer, spec = CellWriter(world, job.report), world.spec
    in_order = sorted(spec.planes.values(), key=lambda plane: plane == LIQUIDS)
    chunks = [(plane, key) for plane in in_order for key in planes.get(plane, ())]
    for plane, key in tracked(chunks, "Reading chunks", job.progress):
        if not (rect := chunk_rect(key).clip(spec.bounds)).size:
            raise damaged(f"chunk {key} is outside the world")
        writer.write(plane, rect, cells_of(planes[plane][key])[: rect.height, : rect.width])
