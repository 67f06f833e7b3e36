"""Personal undo: taking back one client's last edit, and leaving what others have done since."""

from itertools import chain

import numpy as np

from ..entities.records import rewrite
from ..errors import CenoteError
from ..progress import tracked
from ..world.entity import Entity
from ..world.history import History
from ..world.log import Entry
from ..world.patch import Patch, cells_of, content_of, displays_of
from ..world.spec import ENTITIES, Spec
from ..world.store import Slot
from ..world.world import World


def own_edits(history: History, client: str | None) -> tuple[list[Entry], list[Entry]]:
    """What a client can undo, and the personal undos that it can reverse. The next of each comes last."""
    standing: list[Entry] = []
    undos: list[Entry] = []
    for entry in history.done:
        if entry.client != client:
            continue
        if undos and entry.takes_back == undos[-1].id:
            undos.pop()
            standing.append(entry)
        elif entry.takes_back:
            standing = [other for other in standing if other.id != entry.takes_back]
            undos.append(entry)
        else:
            standing.append(entry)
            undos.clear()
    return standing, undos


def take_back(world: World, history: History, entry: Entry, verb: str = "Undo") -> None:
    """Reverse an edit that is done. Unless it is the last, that is a new edit."""
    if entry is history.done[-1]:
        history.undo()
        return
    log = history.log
    before, after = log.patch(entry), Patch()
    for later in log.present[log.present.index(entry) + 1 :]:
        after.absorb(log.patch(later))
    _refuse_if_built_on(world.spec, entry, before, after)
    name = entry.label.partition(": ")[2] if entry.takes_back else entry.label
    with history.edit(f"{verb}: {name}", client=entry.client, takes_back=entry.id):
        was, now = displays_of(after.spec_after(world.spec)), displays_of(world.spec)
        displays = {id_: shown for id_, shown in before.displays.items() if was.get(id_) == now.get(id_)}
        Patch(spec=before.spec, displays=displays).apply(world)
        # Liquids come last, once the blocks have made room for them.
        slots = sorted(before.blobs, reverse=True)
        made = {slot: after.blobs[slot] if slot in after.blobs else world.blob(*slot) for slot in slots}
        for slot in tracked([slot for slot in slots if slot[0] != ENTITIES], "Undoing", history.progress):
            _restore_cells(world, slot, before.blobs[slot], made[slot])
        _restore_entities(world, _entities_in(before.blobs), _entities_in(made))


def _refuse_if_built_on(spec: Spec, entry: Entry, before: Patch, after: Patch) -> None:
    then = after.spec or spec
    is_shared = then.bounds != spec.bounds
    if before.spec:
        takes_away = _ids(spec) - _ids(before.spec) or before.spec.bounds != spec.bounds
        is_shared = bool(after.spec and after.spec_after(spec) != spec) or bool(takes_away and after.blobs)
    if is_shared:
        raise CenoteError(
            f"later edits build on “{entry.label}”, so it cannot be undone alone; go back in the History tab"
        )


def _ids(spec: Spec) -> set[tuple[str, int]]:
    return {(table, row.id) for table in ("layers", "blocks", "liquids") for row in getattr(spec, table)}


def _restore_cells(world: World, slot: Slot, before: bytes | None, after: bytes | None) -> None:
    plane, spec = slot[0], world.spec
    if plane in spec.planes.values():
        old, new, now = cells_of(plane, before), cells_of(plane, after), world.cells(*slot)
        exists = np.isin(old, spec.values(plane))
        world.put(*slot, np.where((now == new) & exists, old, now))


def _entities_in(blobs: dict[Slot, bytes | None]) -> dict[int, Entity]:
    held = (content_of(plane, blob) or () for (plane, _), blob in blobs.items() if plane == ENTITIES)
    return {entity.id: entity for entity in chain.from_iterable(held)}


def _restore_entities(world: World, old: dict[int, Entity], new: dict[int, Entity]) -> None:
    if changed := {id_ for id_ in old.keys() | new.keys() if old.get(id_) != new.get(id_)}:
        now = {entity.id: entity for entity in world.all_entities() if entity.id in changed}
        # One that was placed goes wherever it has fallen to since.
        untouched = [id_ for id_ in now if id_ in new and (id_ not in old or now[id_] == new[id_])]
        rewrite(world, [(now[id_], old.get(id_)) for id_ in untouched])
        world.add_entities(old[id_] for id_ in changed if id_ not in new and id_ not in now)
