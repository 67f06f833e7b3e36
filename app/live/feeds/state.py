"""The world's tables, its file and its clock."""

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec.structs import asdict

from ...tiles.look import appearance
from ...world.block_shapes import shape_of
from ...world.blocks import Block
from ...world.spec import SKY_COLOURS, Spec
from ..feed import Feed, Message, feed
from ..messages import BlockSummary, Busy, DamagedChunks, FileNews, SpecForPage, SpecNews, State


@feed
class SpecFeed(Feed):
    order = 0

    def messages(self) -> Iterator[Message]:
        spec = self.world.spec
        store, watch = self.world.store, self.live.editor.file
        file = FileNews(store.path.stem, store.identity, watch.replacements, watch.problem)
        if self.is_new("file", file):
            yield file
        if self.is_new("spec", spec):
            yield SpecNews(asdict(spec) | asdict(_for_page(spec)))
        if self.is_new("damaged", damaged := self.world.damaged()):
            yield DamagedChunks(damaged)


@feed
class StateFeed(Feed):
    order = 90

    def messages(self) -> Iterator[Message]:
        clock, busy, history = self.live.clock, self.live.busy, self.live.editor.history
        state = State(
            step=self.world.step,
            playing=clock.playing,
            speed=clock.speed,
            stopped_because=clock.stopped_because,
            moved_on=history.has_moved_on,
            busy=Busy(*busy) if busy else None,
        )
        if self.is_new("state", state):
            yield state


def _for_page(spec: Spec) -> SpecForPage:
    tables = ("layers", "sheets", "liquids", "reactions", "stamps")
    return SpecForPage(
        **{table: [asdict(row) for row in getattr(spec, table)] for table in tables},
        blocks=[_summary(block) for block in spec.blocks],
        overhang=spec.overhang,
        cell_pixels=spec.cell_pixels,
        sky_colours=SKY_COLOURS,
        look=hashlib.sha256(msgspec.json.encode(appearance(spec))).hexdigest()[:16],
    )


def _summary(block: Block) -> BlockSummary:
    shape = None if block.shape == "solid" else (shape_of(block).name, shape_of(block).outline)
    return BlockSummary(block.id, block.name, block.group, block.turned, _tile(block), shape)


def _tile(block: Block) -> tuple[int, int] | None:
    return (block.sprites[0].sheet, block.sprites[0].index) if block.sprites and not block.rules else None
