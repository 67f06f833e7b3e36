"""One version of a world, as a merge or a comparison sees it."""

from functools import cached_property
from typing import Any

from ..world.entity import Entity
from ..world.spec import ENTITIES
from ..world.store import Slot
from ..world.wal import mark_on_disk
from ..world.world import World
from .renumbering import Ids, Renumbering


class Version:
    def __init__(self, world: World) -> None:
        self.world = world
        self.entities: dict[int, Entity] = {entity.id: entity for entity in world.all_entities()}

    @cached_property
    def fingerprint(self) -> str:
        """The same in every copy of its file."""
        return self.world.store.mark or mark_on_disk(self.world.store.path.resolve())

    def rows(self, table: str) -> dict[int, Any]:
        return (
            self.entities if table == "entities" else {row.id: row for row in getattr(self.world.spec, table)}
        )

    def last_id(self, table: str) -> int:
        """The highest that it has ever given, where it counts them."""
        counter = {"entities": "last_entity_id"} | dict.fromkeys(
            ("images", "enums", "kinds", "entity_layers"), "last_kind_id"
        )
        return int(self.world.store.meta(counter[table]) or 0) if table in counter else 0

    def renumber(self, ids: Ids) -> None:
        """For a reader's world. Its entities change here alone, and not in its chunks."""
        ids = {table: {old: new for old, new in each.items() if old != new} for table, each in ids.items()}
        if not any(ids.values()):
            return
        world, renumbering = self.world, Renumbering.by(ids)
        renumbered = (renumbering.entity(entity, world.spec.all_kinds) for entity in self.entities.values())
        self.entities = {entity.id: entity for entity in renumbered}
        moved = {}
        for plane in world.spec.planes.values():
            changing = list(ids["blocks" if plane else "liquids"])
            is_moving = renumbering.plane(plane) != plane
            for key, cells in world.scan(plane) if changing or is_moving else ():
                if is_moving or cells.max() >= min(changing):
                    moved[plane, key] = renumbering.cells(plane, cells)
        for slot in moved:
            world.replace(*slot, None)
        for (plane, key), cells in moved.items():
            world.replace(renumbering.plane(plane), key, cells)
        world.set_spec(renumbering.spec(world.spec))


def differing_slots(one: World, other: World) -> set[Slot]:
    """Of cells. They are compared as they are stored, so a few may hold the same after all."""
    return {slot for slot, _ in _blobs(one) ^ _blobs(other)}


def _blobs(world: World) -> set[tuple[Slot, bytes]]:
    with world.lock:
        world.chunks.flush()
        rows = world.store.query("SELECT plane, x, y, data FROM chunks WHERE plane != ?", ENTITIES)
    return {((plane, (x, y)), data) for plane, x, y, data in rows}
