"""docs/simulation.md, cell by cell. It shares no code with the product, never sleeps, and is slow."""

from . import pressure, rules
from .scene import Scene

__all__ = ["Scene", "phases", "step"]

FALL = [rules.fall, rules.sink, rules.rise]
SPREAD = [rules.slide, rules.drift]
PHASES = {
    "classic": {
        "fall": FALL,
        "drain": [rules.drain, rules.springs],
        "react": [rules.change],
        "spread": [*SPREAD, rules.spread],
    },
    "level": {
        "fall": [*FALL, rules.sort],
        "drain": [rules.drain, rules.springs],
        "react": [rules.change],
        "spread": [*SPREAD, pressure.layers, pressure.surfaces],
    },
}


def phases(scene):
    """Take one step, and yield each phase's name as it ends."""
    for name, its_rules in PHASES[scene.model].items():
        for rule in its_rules:
            rule(scene)
        yield name
    scene.marked.clear()
    scene.step += 1


def step(scene, count=1):
    for _ in range(count):
        list(phases(scene))
    return scene
