"""The two models, each a record of its phases."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from .changes import change
from .levelling import ROUND, layers, surfaces
from .sideways import drift, slide, spread
from .step import Step
from .supply import drain, springs
from .vertical import fall, rise, sink, sort

Rule = Callable[[Step], None]


class Phases(NamedTuple):
    fall: tuple[Rule, ...]
    drain: tuple[Rule, ...]
    react: tuple[Rule, ...]
    spread: tuple[Rule, ...]


class Model(NamedTuple):
    phases: Phases
    steps_to_sleep: int
    """In this many steps, every rule has had its turn."""
    has_pressure: bool
    """Whether a body of liquid acts as one, and comes to a stop. If not, its surface jitters for ever."""


PHASES = Phases._fields
_CLASSIC = Phases((fall, sink, rise), (drain, springs), (change,), (slide, drift, spread))
_LEVEL = _CLASSIC._replace(fall=(fall, sink, rise, sort), spread=(slide, drift, layers, surfaces))
MODELS: Mapping[str, Model] = {
    "classic": Model(_CLASSIC, steps_to_sleep=1, has_pressure=False),
    "level": Model(_LEVEL, steps_to_sleep=ROUND, has_pressure=True),
}


def run_rules(step: Step) -> None:
    step.board.stirred[:] = False
    for name, rules in zip(PHASES, MODELS[step.board.rules.model].phases, strict=True):
        for rule in rules:
            rule(step)
        if step.journal:
            step.journal.end_phase(name)
