"""The entities and points that go with a selection's cells."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..entities.kinds import kind_of
from ..entities.placement import Placement
from ..entities.records import rewrite
from ..entities.references import Retargeting, pointing_near, points_of
from ..world.entity import Entity
from ..world.grid import CHUNK, Cells, Key, Rect, chunk_at
from ..world.region import Region
from ..world.world import World
from .landings import Company, Landing


class _Cover:
    """Says whether a region has a place."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._masks: dict[Key, Cells] = {}

    def __call__(self, x: float, y: float) -> bool:
        if (key := chunk_at(x, y)) not in self._region.parts:
            return False
        if key not in self._masks:
            self._masks[key] = self._region.mask(key)
        return bool(self._masks[key][int(y % CHUNK), int(x % CHUNK)])


def entities_in(world: World, region: Region) -> list[Entity]:
    """Those whose centres lie in its cells, by id."""
    covers, near = _Cover(region), world.all_entities(region.bounds().chunks()) if region.parts else ()
    return sorted((entity for entity in near if covers(entity.x, entity.y)), key=lambda entity: entity.id)


def carry(
    world: World,
    region: Region,
    riders: Sequence[Entity],
    placement: Placement,
    last: Landing | None,
    *,
    with_cells: bool,
) -> Company:
    """Move some entities, and their points in a region, or `with_cells` everyone's. None leaves the world.

    A piece that moves on from its `last` landing takes what it brought, and leaves what it came down on.
    """
    spec, covers = world.spec, _Cover(region)
    points: set[tuple[int, int, int]] = set()
    brought, stay = (last.passengers, last.bystanders) if last else (Company(), Company())
    ids = {entity.id for entity in riders} - stay.entities

    def moved(x: int, y: int) -> tuple[int, int]:
        is_aboard = covers(x, y) and (with_cells or old.id in ids) and (old.id, x, y) not in stay.points
        if is_aboard or (old.id, x, y) in brought.points:
            x, y = placement.cell(x, y)
            points.add((old.id, x, y))
        return x, y

    follow, changes = Retargeting(spec.kinds, point=moved), []
    for old in {e.id: e for e in (*riders, *pointing_near(world, placement.source))}.values():
        new = old
        if old.id in ids:
            new = placement.entity(old, kind_of(old.kind, spec))
            new = replace(new, x=_inside(new.x, spec.width), y=_inside(new.y, spec.height))
        if (new := follow(new)) is not old:
            changes.append((old, new))
    rewrite(world, changes)
    return Company(ids, points)


def company_of(world: World, entities: Iterable[Entity]) -> Company:
    listed = list(entities)
    points = {(entity.id, x, y) for entity in listed for x, y in points_of(entity, world.spec)}
    return Company({entity.id for entity in listed}, points)


def bystanders(world: World, rect: Rect, passengers: Company) -> Company:
    """All else that lies in a rectangle."""
    near = [*world.all_entities(rect.chunks()), *pointing_near(world, rect)]
    points = {point for point in company_of(world, near).points if rect.contains(*point[1:])}
    return Company(
        {e.id for e in near if rect.contains(e.x, e.y)} - passengers.entities, points - passengers.points
    )


def _inside(place: float, side: int) -> float:
    return place if 0 <= place < side else min(max(place, 0.5), side - 0.5)
