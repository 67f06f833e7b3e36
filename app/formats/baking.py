"""Rule layers as plain tiles, for editing by hand and for programs that have no rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from msgspec.structs import replace

from ..progress import Progress, tracked
from ..tiles.cell_pictures import CellPictures
from ..tiles.look import Look
from ..tiles.sheets import Pixels
from ..world.blocks import Block, Sprite
from ..world.files import scratch_folder
from ..world.grid import CHUNK, Cells, Key, Rect, chunk_rect
from ..world.looks import UNTINTED
from ..world.spec import ENTITIES, Layer
from ..world.world import World
from .palette import Palette


def bake(world: World, layers: Sequence[Layer], region: Rect, progress: Progress) -> None:
    """Each picture that a cell of the region shows becomes a block."""
    look, palette = Look(world), Palette(world)
    for layer in layers:
        blocks = _Blocks(look, palette, layer.name)
        for key in tracked(_drawn_chunks(look, layer.id, region.chunks()), f"Baking {layer.name}", progress):
            world.replace(layer.id, key, blocks.of(look.stack(layer.id, chunk_rect(key))))
    palette.save()
    plain = (replace(each, rules=None) if each in layers else each for each in world.spec.layers)
    world.set_spec(replace(world.spec, layers=tuple(plain)))


@contextmanager
def baked(world: World, region: Rect, progress: Progress) -> Iterator[World]:
    """A copy of what lies in and around the region, with no rule layers."""
    area = region.grow(CHUNK).chunks()
    with scratch_folder() as folder, World.create(folder / world.store.path.name, world.spec) as copy:
        copy.step = world.step
        for asset in world.spec.assets:
            copy.add_asset(world.asset(asset))
        for plane in tracked([*world.spec.planes.values(), ENTITIES], "Copying", progress):
            for key, content in world.scan(plane, area):
                copy.replace(plane, key, content)
        bake(copy, [layer for layer in world.spec.layers if layer.rules], region, progress)
        yield copy


def _drawn_chunks(look: Look, plane: int, area: Rect) -> list[Key]:
    matcher = look.matchers[plane]
    if matcher.draws_on_nothing():
        near = [area.box.chunks() for area in matcher.plan.areas]
    else:
        near = [Rect(*key, 1, 1).grow(1) for key in look.world.keys(matcher.plan.source)]
    return sorted({key for rect in near for key in rect.clip(area).positions()})


class _Blocks:
    def __init__(self, look: Look, palette: Palette, name: str) -> None:
        self._look, self._palette, self._name = look, palette, name[:100]
        self._by_stack: dict[tuple[int, ...], int] = {(): 0}
        self._by_pixels: dict[bytes, Sprite] = {}
        self._by_sprite: dict[Sprite, int] = {}

    def of(self, stack: list[Cells]) -> Cells:
        pictures = CellPictures(self._look, stack, None, UNTINTED)
        stacks = (tuple(filter(None, numbers)) for numbers in pictures.stacks.T.tolist())
        blocks = [self._block(*each) for each in zip(stacks, pictures.sprites, strict=True)]
        return np.array(blocks, np.uint16).take(pictures.places)

    def _block(self, numbers: tuple[int, ...], picture: Pixels) -> int:
        if numbers not in self._by_stack:
            sprite = self._sprite(numbers, picture)
            if sprite and sprite not in self._by_sprite:
                block = Block(0, f"{self._name} {len(self._by_sprite) + 1}", (sprite,), group=self._name)
                self._by_sprite[sprite] = self._palette.add(block)
            self._by_stack[numbers] = self._by_sprite[sprite] if sprite else 0
        return self._by_stack[numbers]

    def _sprite(self, numbers: tuple[int, ...], picture: Pixels) -> Sprite | None:
        """A lone whole tile stays on its sheet, and so stays animated."""
        key = self._look.sprites[numbers[0]]
        if len(numbers) == 1 and key.sheet >= 0 and numbers[0] not in self._look.oversized:
            return Sprite(*key)
        if not picture[..., 3].any():
            return None
        if (pixels := picture.tobytes()) not in self._by_pixels:
            self._by_pixels[pixels] = self._palette.add_picture(picture.copy())
        return self._by_pixels[pixels]
