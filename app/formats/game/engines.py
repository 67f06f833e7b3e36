"""The engines that have a runtime."""

import json
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

from ...errors import CenoteError

ENDING = ".cenote.bytes"
"""Of the data file, which is the same for them all."""


class Engine(NamedTuple):
    title: str
    runtime: str
    """The folder that every export writes. What lies beside it in the source is the example."""
    usage: str
    projects: tuple[str, ...] = ()
    """A folder that holds one of these, or lies under one that does, is in a project already."""
    quoted: Callable[[str], str] = str
    """The data file's name, as the example must spell it."""


ENGINES = {
    "web": Engine(
        "Web",
        "cenote",
        "To play, run python -m http.server in the folder, and open the address that it prints.",
        quoted=quote,
    ),
    "godot": Engine(
        "Godot 4",
        "addons",
        "Open the folder in Godot 4 and press Play. In a project of your own, add a CenoteWorld node.",
        ("project.godot",),
        lambda name: json.dumps(name, ensure_ascii=False)[1:-1],
    ),
    "unity": Engine(
        "Unity",
        "Cenote",
        "With the folder in Assets, add Cenote's component to an empty GameObject, and set its Data.",
    ),
}


def engine_named(name: str | None) -> Engine:
    if name not in ENGINES:
        problem = f"unknown engine {name[:80]!r}" if name else "a game export needs an engine"
        raise CenoteError(f"{problem}; give --engine {'|'.join(ENGINES)}")
    return ENGINES[name]
