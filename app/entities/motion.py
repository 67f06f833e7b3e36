"""Ticks the entities of the active chunks.

All that decides a body's future is in its `Entity`; what is kept here is a cache. A body sleeps when
a tick leaves it as it was, and wakes when anything that the tick looked at changes. One that walks a
level floor sleeps too: it coasts, and its position is brought up to date when it is next needed.
"""

from collections import defaultdict
from collections.abc import Iterable, Set

from ..world.grid import CHUNK, Key, Rect, chunk_at
from ..world.spec import BLOCKS, ENTITIES, LIQUIDS
from ..world.world import ChunkUpdate, World
from .colliders import Colliders
from .forces import LiquidAt, immersion, liquids_by_id, stored_liquids
from .ground import Ground, firm_materials
from .kinds import kind_of
from .movers import MOVERS, Crate
from .records import rewrite

_NEVER = -1

Groups = defaultdict[Key, set[Crate]]


class Motion:
    def __init__(self, world: World) -> None:
        self.world = world
        self.colliders = Colliders(world)
        self._saving = False
        self._forget()
        world.chunk_updated.connect(self._note)
        world.spec_changed.connect(self._forget)
        world.reloaded.connect(self._forget)

    def tick(self, active: Set[Key] | None) -> None:
        """The tick of the step numbered `world.step`, which it leaves as it is."""
        self.run(1, active)

    def run(self, count: int, active: Set[Key] | None, first_step: int | None = None) -> None:
        """`count` ticks among liquids that stay as they are, from `world.step` unless told otherwise."""
        step = self.world.step if first_step is None else first_step
        end, liquid_at = step + count, stored_liquids(self.world)
        while step < end:
            self.tick_unsaved(step, active, liquid_at, ())
            step += 1
            if step < end and not self._awake:
                step = self._next_step = min(end, min(self._alarms, default=end))
        self.save()

    def tick_unsaved(
        self, step: int, active: Set[Key] | None, liquid_at: LiquidAt, stirred: Iterable[Key]
    ) -> None:
        """One tick of a long run whose liquids are not in the world yet. `save` must follow the last.

        `stirred` has every chunk whose liquid differs from the tick before.
        """
        self._catch_up(step, active)
        flowed = self._wake_the_disturbed(step, liquid_at, stirred)
        table, seed = self._table, self.world.spec.seed
        solids = Ground(self.colliders, liquid_at, self._firm) if self._firm else self.colliders
        for body in tuple(self._awake):
            before = body.x, body.y, body.vx, body.vy, body.facing
            body.clear = body.clear or body.escape(self.colliders)
            if body.clear:
                body.wet = immersion(body, liquid_at, table)
                body.tick(solids, step, seed)
            if before == (body.x, body.y, body.vx, body.vy, body.facing):
                self._lull(body, body.alarm(step))
                continue
            self._unsaved.add(body)
            if (body.x // CHUNK, body.y // CHUNK) != body.key:
                self._migrate(body)
            elif (
                body.clear and body.key not in flowed and (ticks := body.plain_ticks(solids, liquid_at, step))
            ):
                self._coasting[body] = step + 1
                self._lull(body, step + 1 + ticks)
        self._next_step = step + 1

    def save(self) -> None:
        """Write the bodies that have moved into the world."""
        for body in self._coasting:
            self._bring_up_to_date(body)
        changes = []
        for body in self._unsaved:
            old, body.record = body.record, body.entity()
            changes.append((old, body.record))
        self._unsaved.clear()
        self._saving = True
        try:
            rewrite(self.world, changes)
        finally:
            self._saving = False

    @property
    def awake(self) -> int:
        """How many bodies the next tick will move, if nothing disturbs the others."""
        return len(self._awake)

    @property
    def movers(self) -> Set[Crate]:
        return self._awake

    def _forget(self, *specs: object) -> None:
        self._table = liquids_by_id(self.world)
        self._firm = firm_materials(self.world.spec)
        self._active: Set[Key] | None = frozenset()
        self._next_step = _NEVER
        self._bodies: Groups = defaultdict(set)
        self._awake: set[Crate] = set()
        self._unsaved: set[Crate] = set()
        self._sleepers: dict[Key, set[Crate]] = {}
        """By the chunks whose liquid they feel."""
        self._coasting: dict[Crate, int] = {}
        """The sleepers that move, each with the first step that its position lacks."""
        self._alarms: defaultdict[int, set[Crate]] = defaultdict(set)
        self._changed: dict[int, set[Key]] = {ENTITIES: set(), LIQUIDS: set(), BLOCKS: set()}

    def _note(self, update: ChunkUpdate) -> None:
        if self._next_step != _NEVER and not self._saving and update.plane in self._changed:
            self._changed[update.plane].add(update.key)

    def _catch_up(self, step: int, active: Set[Key] | None) -> None:
        """Follow rewinds, edits and the window."""
        if step != self._next_step:
            self._forget()
            self._next_step = step
        stale = self._changed[ENTITIES]
        if active is not self._active and active != self._active:
            stale |= self._bodies.keys() - active if active is not None else set()
            stale |= (self.world.keys(ENTITIES) if active is None else active) - self._bodies.keys()
            self._active = None if active is None else frozenset(active)
        while stale:
            self._reload(stale.pop())

    def _reload(self, key: Key) -> None:
        for body in self._bodies.pop(key, ()):
            self._wake(body)
            self._awake.discard(body)
        if self._active is None or key in self._active:
            for entity in self.world.entities(key):
                if mover := MOVERS.get(kind_of(entity.kind, self.world.spec).behaviour):
                    body = mover(entity)
                    self._bodies[key].add(body)
                    self._awake.add(body)

    def _migrate(self, body: Crate) -> None:
        self._bodies[body.key].discard(body)
        body.key = chunk_at(body.x, body.y)
        if self._active is None or body.key in self._active:
            self._bodies[body.key].add(body)
        else:
            self._awake.discard(body)

    def _wake_the_disturbed(self, step: int, liquid_at: LiquidAt, stirred: Iterable[Key]) -> set[Key]:
        """Returns the chunks whose liquid may have changed."""
        rebuilt, flowed = self._changed[BLOCKS], self._changed[LIQUIDS]
        self._changed[BLOCKS], self._changed[LIQUIDS] = set(), set()
        for key in {near for x, y in rebuilt for near in Rect(x - 1, y - 1, 3, 3).positions()}:
            for body in self._bodies.get(key, ()):
                body.clear = False
                self._wake(body)
        for body in self._alarms.pop(step, ()):
            if body in self._bodies.get(body.key, ()):
                self._wake(body)
        if self._sleepers or self._awake:
            flowed.update(stirred)
            for body in [body for key in flowed for body in self._sleepers.get(key, ())]:
                is_unsure = self._firm or body in self._coasting
                if is_unsure or immersion(body, liquid_at, self._table) != body.wet:
                    self._wake(body)
        return flowed

    def _lull(self, body: Crate, alarm: int | None) -> None:
        self._awake.discard(body)
        if body.clear:  # Only a change of blocks can free a buried body.
            for key in self._felt_chunks(body):
                self._sleepers.setdefault(key, set()).add(body)
            if alarm is not None:
                self._alarms[alarm].add(body)

    def _bring_up_to_date(self, body: Crate) -> None:
        if ticks := self._next_step - self._coasting[body]:
            body.coast(ticks)
            self._coasting[body] = self._next_step
            self._unsaved.add(body)

    def _wake(self, body: Crate) -> None:
        if body in self._coasting:
            self._bring_up_to_date(body)
            del self._coasting[body]
        self._awake.add(body)
        for key in self._felt_chunks(body) & self._sleepers.keys():
            self._sleepers[key].discard(body)
            if not self._sleepers[key]:
                del self._sleepers[key]

    def _felt_chunks(self, body: Crate) -> set[Key]:
        top, bottom = body.y - body.half_height, body.y + body.half_height
        if not self._firm:
            return {chunk_at(body.x, top), chunk_at(body.x, bottom)}
        # All in which powder could bear it or stand in its way, wherever in its own chunk it coasts to.
        (column, first), (_, last) = chunk_at(body.x, top - 2), chunk_at(body.x, bottom + 1)
        return set(Rect.between(column - 1, first, column + 2, last + 1).positions())
