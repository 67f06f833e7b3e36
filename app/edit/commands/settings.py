"""A world's size and settings."""

from typing import Literal

import numpy as np
from msgspec.structs import asdict, replace

from ...entities.reframing import reframe
from ...progress import tracked
from ...world.fields import CellSize, Colour, Side
from ...world.grid import Rect, chunk_rect
from ...world.looks import CellShape, Offset
from ...world.spec import Depth, HistoryEdits, HistoryMegabytes, Model, Spec
from ...world.springs import springs_within
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor

Anchor = Literal[
    "top_left", "top", "top_right", "left", "centre", "right", "bottom_left", "bottom", "bottom_right"
]


@command
class SetWorld(Edit, tag="set_world"):
    """Change the settings that are given: the liquid `model`, `drain_depth`, `background` colour,
    `sky_rows`, the `cell_size` in pixels, and the most that the history keeps: `history_edits` and
    `history_megabytes`. `cell_shape` is a cell's width to its height, of which `cell_size` is the longer.
    With the pixel `parallax_origin` in the middle of the view, parallax moves no layer."""

    model: Model | None = None
    drain_depth: Depth | None = None
    background: Colour | None = None
    sky_rows: Depth | None = None
    cell_size: CellSize | None = None
    cell_shape: CellShape | None = None
    parallax_origin: Offset | None = None
    history_edits: HistoryEdits | None = None
    history_megabytes: HistoryMegabytes | None = None

    def apply(self, editor: Editor) -> None:
        given = {
            name: value for name, value in asdict(self).items() if value is not None and name != "stroke"
        }
        editor.world.set_spec(replace(editor.world.spec, **given))

    def label(self) -> str:
        return "World settings"


@command
class Resize(Edit, tag="resize"):
    """Grow or crop the world, keeping its `anchor` in place. Cells, entities and springs left outside are
    removed."""

    width: Side
    height: Side
    anchor: Anchor = "top_left"

    def apply(self, editor: Editor) -> None:
        dx, dy = _offset(editor.world.spec, self.width, self.height, self.anchor)
        reframe(editor.world, Rect(-dx, -dy, self.width, self.height), editor.progress)

    def label(self) -> str:
        return f"Resize to {self.width} × {self.height}"


@command
class PreviewResize(Query, tag="preview_resize"):
    """Answer with what `resize` would remove: the number of `cells` over all layers and the liquids, of
    `entities` and of `springs`."""

    width: Side
    height: Side
    anchor: Anchor = "top_left"

    def apply(self, editor: Editor) -> results.ResizePreview:
        world, spec = editor.world, editor.world.spec
        dx, dy = _offset(spec, self.width, self.height, self.anchor)
        kept, cells = Rect(-dx, -dy, self.width, self.height), 0
        for name, plane in spec.planes.items():
            cut = [key for key in world.keys(plane) if chunk_rect(key).clip(kept) != chunk_rect(key)]
            for key in tracked(cut, f"Counting {name}", editor.progress):
                chunk, inside = world.cells(plane, key), chunk_rect(key).clip(kept)
                cells += int(np.count_nonzero(chunk))
                if inside.size:
                    cells -= int(np.count_nonzero(chunk[inside.within(chunk_rect(key))]))
        return {
            "cells": cells,
            "entities": sum(not kept.contains(entity.x, entity.y) for entity in world.all_entities()),
            "springs": len(spec.springs) - len(springs_within(spec.springs, kept)),
        }


def _offset(old: Spec, width: int, height: int, anchor: Anchor) -> tuple[int, int]:
    return (
        _shift(width - old.width, "left" in anchor, "right" in anchor),
        _shift(height - old.height, "top" in anchor, "bottom" in anchor),
    )


def _shift(growth: int, from_start: bool, from_end: bool) -> int:
    return 0 if from_start else growth if from_end else int(growth / 2)
