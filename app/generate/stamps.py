"""Structures that are stamps saved in the world's art, or in another world."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ..entities.shipping import followed, taken_in
from ..errors import CenoteError
from ..world.blocks import Block, Sprite
from ..world.clip import Clip
from ..world.liquid_table import MAX_LIQUIDS
from ..world.spec import BLOCKS, Layer
from ..world.world import World
from .drawings import Shape
from .recipe import MAX_SHAPE_SIDE, Recipe, StampSource


def locate_stamps(recipe: Recipe, locate: Callable[[str], Path]) -> Recipe:
    """The recipe with each world that it names turned into a path. `locate` may refuse a name."""
    structures = list(recipe.structures)
    for number, structure in enumerate(structures):
        if (stamp := structure.stamp) and stamp.world:
            try:
                structures[number] = replace(structure, stamp=replace(stamp, world=str(locate(stamp.world))))
            except CenoteError as error:
                raise CenoteError(f"structures[{number}].stamp: {error}") from error
    return replace(recipe, structures=tuple(structures))


def stamp_shape(stamp: StampSource, world: World) -> Shape:
    """Read a stamp, and give `world` the blocks, liquids, layers and kinds of it that it lacks."""
    with World(Path(stamp.world), writable=False) if stamp.world else nullcontext(world) as source:
        saved = {saved.name.casefold(): saved for saved in source.spec.stamps}.get(
            stamp.name.strip().casefold()
        )
        if saved is None:
            names = ", ".join(other.name for other in source.spec.stamps) or "none"
            owner = Path(stamp.world).name if stamp.world else "the world's art"
            raise CenoteError(f"{owner} has no stamp {stamp.name!r}; it has {names}")
        if max(saved.width, saved.height) > MAX_SHAPE_SIDE:
            raise CenoteError(f"the stamp {saved.name!r} is more than {MAX_SHAPE_SIDE} cells a side")
        clip = Clip.of_stamp(source, saved)
        _bring_blocks(clip, source, world)
        _bring_liquids(clip, source, world)
        _bring_layers(clip, source, world)
        cargo = taken_in(followed(clip.cargo, source.spec), world)
    planes, _, missing = clip.matched(world.spec)
    if missing:
        raise CenoteError(f"the stamp {saved.name!r} uses the {missing[0]}, which its world no longer has")
    # A stamp's empty cells clear the rock, so that a room is hollow, but leave the other layers alone.
    written = {plane: clip.mask if plane == BLOCKS else cells != 0 for plane, cells in planes.items()}
    return Shape(
        {plane: (np.asarray(cells), written[plane]) for plane, cells in planes.items()}, clip.mask, cargo
    )


def _bring_blocks(clip: Clip, source: World, world: World) -> None:
    ours = {block.name.casefold(): block.id for block in world.spec.blocks}
    wanted = {name.casefold() for name in clip.blocks.values()} - ours.keys()
    blocks = list({b.name.casefold(): b for b in source.spec.blocks if b.name.casefold() in wanted}.values())
    ours |= {block.name.casefold(): n for n, block in enumerate(blocks, max(ours.values(), default=0) + 1)}
    ids = {b.id: ours[b.name.casefold()] for b in source.spec.blocks if b.name.casefold() in ours}

    def moved(sprites: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        return tuple(replace(sprite, sheet=_bring_sheet(sprite.sheet, source, world)) for sprite in sprites)

    def brought(block: Block) -> Block:
        rules = tuple(replace(rule, sprites=moved(rule.sprites)) for rule in block.rules)
        connects = tuple(ids[other] for other in block.connects if other in ids)
        return replace(
            block, id=ids[block.id], sprites=moved(block.sprites), rules=rules, connects=connects, turned=None
        )

    if added := tuple(map(brought, blocks)):
        world.set_spec(replace(world.spec, blocks=world.spec.blocks + added))


def _bring_sheet(source_id: int, source: World, world: World) -> int:
    sheet = next(sheet for sheet in source.spec.sheets if sheet.id == source_id)
    for own in world.spec.sheets:
        if (own.asset, own.cell_size) == (sheet.asset, sheet.cell_size):
            return own.id
    new_id = max((own.id for own in world.spec.sheets), default=0) + 1
    sheet = replace(sheet, id=new_id, asset=world.add_asset(source.asset(sheet.asset)))
    world.set_spec(replace(world.spec, sheets=(*world.spec.sheets, sheet)))
    return new_id


def _bring_liquids(clip: Clip, source: World, world: World) -> None:
    """With those that they fade to."""
    ids = {liquid.name.casefold(): liquid.id for liquid in world.spec.liquids}
    free = sorted(set(range(1, MAX_LIQUIDS + 1)) - set(ids.values()), reverse=True)
    wanted, added = [liquid for liquid in source.spec.liquids if liquid.name in clip.liquids.values()], []
    for liquid in wanted:  # It grows meanwhile.
        if liquid.name.casefold() not in ids:
            if not free:
                raise CenoteError("the stamps use more liquids than a world can hold")
            ids[liquid.name.casefold()] = free.pop()
            added.append(liquid)
            wanted += [source.spec.liquid(liquid.fades_to)] if liquid.fades_to else []

    def here(own: int) -> int:
        return ids[source.spec.liquid(own).name.casefold()]

    brought = (replace(one, id=here(one.id), fades_to=one.fades_to and here(one.fades_to)) for one in added)
    world.set_spec(replace(world.spec, liquids=(*world.spec.liquids, *brought)))


def _bring_layers(clip: Clip, source: World, world: World) -> None:
    """Each goes on the side of `blocks` on which it lay."""
    behind = True
    for layer in source.spec.layers:
        behind = behind and layer.id != BLOCKS
        ours = list(world.spec.layers)
        if clip.layers.get(layer.name) is not None and all(
            o.name.casefold() != layer.name.casefold() for o in ours
        ):
            place = [own.id for own in ours].index(BLOCKS) if behind else len(ours)
            ours.insert(place, Layer(max(own.id for own in ours) + 1, layer.name, opacity=layer.opacity))
            world.set_spec(replace(world.spec, layers=tuple(ours)))
