"""The game export: the data file, an engine's runtime, and its example game where there is no game yet."""

from pathlib import Path

from ..writing import Export
from .data_file import data_file
from .engines import ENDING, Engine, engine_named

_SOURCE = Path(__file__).parents[2] / "runtimes"
_NAME_IN_EXAMPLE = b"world.cenote.bytes"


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
