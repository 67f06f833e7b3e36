"""Cavity fill, and its preview."""

import itertools
from typing import Annotated

from msgspec import Meta

from ...liquids.cavity import pour, preview
from ...world.fields import Point
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor

DEFAULT_MAX_FILL = 5000
MAX_PREVIEW_RUNS = 20_000

MaxFill = Annotated[int, Meta(ge=1, le=4096 * 4096)]


@command
class Pour(Edit, tag="pour"):
    """Fill the free cells that can be reached from `at` by moving left, right or down with the liquid
    `value`. If there are more than `max_fill`, nothing changes."""

    at: Point
    value: int | str
    max_fill: MaxFill = DEFAULT_MAX_FILL

    def apply(self, editor: Editor) -> None:
        liquid = editor.world.spec.liquid(self.value)
        pour(editor.world, self.at, liquid.id, self.max_fill, editor.progress)


@command
class PreviewPour(Query, tag="preview_pour"):
    """What `pour` would fill: the number of `cells`, their `runs` as y, x, length and so on, whether they
    are `over` the limit, and the `reason` if it would change nothing."""

    at: Point
    max_fill: MaxFill = DEFAULT_MAX_FILL

    def apply(self, editor: Editor) -> results.PourPreview:
        region, refusal = preview(editor.world, self.at, self.max_fill, editor.progress)
        runs = itertools.islice((run for band in region.runs() for run in band.tolist()), MAX_PREVIEW_RUNS)
        return {
            "cells": len(region),
            "over": len(region) > self.max_fill,
            "runs": [number for y, left, right in runs for number in (y, left, right - left)],
            "reason": refusal,
        }
