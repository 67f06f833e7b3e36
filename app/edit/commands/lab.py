"""Looking into a run: what a step did and why, a drop's trail, the ledger and breakpoints."""

import base64
import time
from typing import Annotated

import numpy as np
from msgspec import Meta

from ...errors import CenoteError
from ...lab.breakpoints import MAX_REGIONS, Mark
from ...lab.ledger import Amounts, added
from ...lab.reasons import sentence
from ...lab.run import Run
from ...world.fields import Box, Point, Record
from ...world.grid import Cells, Rect
from ...world.spec import LIQUIDS
from .. import results
from ..command import Query, command
from ..editor import Editor
from ..results import Phase

MAX_EVENTS = 20_000
MAX_PHASE_CELLS = 2048 * 2048
_BRIEF_SECONDS = 0.015


@command
class LastStep(Query, tag="trace"):
    """What the last step did inside `box`: `counts` by phase, and its `moves`, `drains`, `reactions` and
    the `gifts` of springs.

    With a `phase`, `cells` has the box's liquid ids as they were just after it, a byte each, in base64.
    """

    box: Box
    phase: Phase | None = None

    def apply(self, editor: Editor) -> results.Trace | results.NoTrace:
        rect = Rect(*self.box)
        if self.phase and rect.size > MAX_PHASE_CELLS:
            raise CenoteError(f"a phase is shown for at most {MAX_PHASE_CELLS:,} cells")
        trace = editor.run.last_trace()
        if trace is None:
            return {"step": None}
        moves, drains, reactions = trace.moves(rect), trace.drains(rect), trace.reactions(rect)
        fell = int(np.count_nonzero(moves[:, 5] == 0))
        return {
            "step": editor.world.step,
            "counts": {
                "fall": fell,
                "drain": len(drains),
                "react": len(reactions),
                "spread": len(moves) - fell,
            },
            "moves": moves[:MAX_EVENTS].tolist(),
            "drains": drains[:MAX_EVENTS].tolist(),
            "gifts": trace.gifts(rect)[:MAX_EVENTS].tolist(),
            "reactions": reactions[:MAX_EVENTS].tolist(),
            "cells": self.phase and _encoded(trace.liquids_after(self.phase, rect)),
        }


def _encoded(cells: Cells) -> str:
    return base64.b64encode(cells.tobytes()).decode()


@command
class Explain(Query, tag="explain"):
    """Why the last step did what it did to the cell `at`, phase by phase.

    With a `phase`, it is about the drop that was there just after that phase, and ends with it.
    """

    at: Point
    phase: Phase | None = None

    def apply(self, editor: Editor) -> results.Story:
        world, trace = editor.world, editor.run.last_trace()
        if not world.spec.bounds.contains(*self.at):
            reasons = [("", "outside the world")]
        elif trace is None:
            reasons = [("", "no step led to this moment; take one")]
        else:
            story = trace.explain(*self.at, self.phase or "spread")
            reasons = [(phase, sentence(reason, trace.spec)) for phase, reason in story]
        cell = Rect(*self.at, 1, 1)
        liquids = trace.liquids_after(self.phase, cell) if trace and self.phase else world.read(LIQUIDS, cell)
        return {
            "liquid": liquids.item(),
            "reasons": [{"phase": phase, "text": text} for phase, text in reasons],
        }


@command
class Follow(Query, tag="follow"):
    """Follow the drop of liquid `at` a cell through later steps. Without `at`, stop following."""

    at: Point | None = None

    def apply(self, editor: Editor) -> None:
        editor.run.inspector.follow(self.at)


@command
class FollowedTrail(Query, tag="trail"):
    """The `places` of the followed drop from step `first` until now, and its `fate` if it is gone."""

    def apply(self, editor: Editor) -> results.Trail:
        trail, step = editor.run.inspector.trail, editor.world.step
        if trail is None:
            return {"first": None, "places": [], "fate": None}
        places = trail.places[: max(0, step - trail.first + 1)]
        return {"first": trail.first, "places": places, "fate": trail.fate if step > trail.last else None}


class MarkedRegion(Record, frozen=True):
    box: Box
    liquid: int | str = 0


@command
class PauseWhen(Query, tag="pause_when"):
    """Replace the breakpoints: pause when liquid reaches one of `regions`, or on any `reaction`.

    A region is a `box`, and optionally the one `liquid` that it waits for.
    """

    regions: Annotated[tuple[MarkedRegion, ...], Meta(max_length=MAX_REGIONS)] = ()
    reaction: bool = False

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        marks = [Mark(Rect(*region.box), spec.value(LIQUIDS, region.liquid)) for region in self.regions]
        editor.run.breakpoints.set(marks, on_reaction=self.reaction)


@command
class Ledger(Query, tag="ledger"):
    """For each liquid, `start` + `painted` + `converted` + `given` - `taken` - `drained`, and cells `now`.

    `samples` adds a chart of the timeline. Without `wait`, it may answer only the share `counted`.
    """

    samples: Annotated[int, Meta(ge=0, le=10_000)] = 0
    wait: bool = True

    def apply(self, editor: Editor) -> results.Accounts | results.Counting:
        run, deadline = editor.run, time.monotonic() + _BRIEF_SECONDS
        while run.census.share < 1:
            if not self.wait and time.monotonic() > deadline:
                return {"counted": run.census.share}
            editor.progress("Counting liquids", run.census.share)
            run.census.count_row()
        start, now, totals = run.opening(), run.census.amounts(), run.timeline.totals
        rows: list[results.Account] = [
            {
                "id": liquid.id,
                "start": start.get(liquid.id, 0),
                "painted": totals.painted.get(liquid.id, 0),
                "drained": totals.drained.get(liquid.id, 0),
                "converted": totals.converted.get(liquid.id, 0),
                "given": totals.given.get(liquid.id, 0),
                "taken": totals.taken.get(liquid.id, 0),
                "now": now.get(liquid.id, 0),
            }
            for liquid in editor.world.spec.liquids
        ]
        balanced = added(start, totals.net()) == now
        return {
            "counted": 1,
            "liquids": rows,
            "balanced": balanced,
            "chart": _chart(run, start, self.samples),
        }


def _chart(run: Run, start: Amounts, samples: int) -> results.Chart:
    everything = run.timeline.samples()
    picks = np.unique(np.linspace(0, len(everything) - 1, samples).round().astype(int))
    moments = [everything[index] for index in picks]
    amounts = [added(start, moment.totals.net()) for moment in moments]
    return {
        "steps": [moment.step for moment in moments],
        "moving": [moment.moved for moment in moments],
        "amounts": [[row.get(liquid.id, 0) for row in amounts] for liquid in run.world.spec.liquids],
    }
