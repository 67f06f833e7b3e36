"""The game export: the data file, an engine's runtime, and its example game where there is no game yet."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ...errors import CenoteError
from ..writing import Export
from .data_file import ENDING, data_file

_SOURCE = Path(__file__).parents[2] / "runtimes"
_NAME_IN_EXAMPLE = b"world.cenote.bytes"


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


def write_game(job: Export) -> None:
    engine, source = engine_named(job.options.engine), _SOURCE / str(job.options.engine)
    with job.open(job.out.name) as file:
        file.write(data_file(job, job.out.name.removesuffix(ENDING)).content)
    files = {
        path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*")) if path.is_file()
    }
    runtime = {name: path for name, path in files.items() if name.startswith(f"{engine.runtime}/")}
    example = {name.removeprefix("example/"): path for name, path in files.items() if name not in runtime}
    for name, path in runtime.items():
        with job.open(name) as file:
            file.write(path.read_bytes())
    if job.folder is None or not _holds_a_game(job.folder, engine, list(example)):
        for name, path in example.items():
            with job.open(name) as file:
                file.write(path.read_bytes().replace(_NAME_IN_EXAMPLE, engine.quoted(job.out.name).encode()))


def _holds_a_game(folder: Path, engine: Engine, example: list[str]) -> bool:
    """The example comes whole and once, so it never replaces a file or mixes with the user's."""
    above = (folder, *folder.resolve().parents)
    in_project = any((parent / name).exists() for parent in above for name in engine.projects)
    return in_project or any((folder / Path(name).parts[0]).exists() for name in (*example, engine.runtime))
