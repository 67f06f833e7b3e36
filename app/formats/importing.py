"""Making a world from another editor's file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..errors import Cancelled, CenoteError, StorageError
from ..progress import Progress, silent
from ..world.files import refuse_existing
from ..world.spec import ENTITIES
from ..world.world import World
from .readers import NotAMap, reader_of
from .reading import Choices, Import, ImportOptions, Report, counted
from .sources import Source, sources_in

_NO_OPTIONS = ImportOptions()
_LISTED = 12


def import_world(
    source: str | Path | Source,
    path: str | Path,
    options: ImportOptions = _NO_OPTIONS,
    progress: Progress = silent,
) -> Report:
    """Make a new world at `path` from a map, a sketch, a grid, one of our exports, or a zip that holds one.

    The report says what was chosen and what could not be kept. It never replaces a file, and leaves none if
    it fails or is cancelled.
    """
    path = Path(path)
    refuse_existing(path)
    source = source if isinstance(source, Source) else _source_at(Path(source), options.map)
    reader, report = reader_of(source), Report()
    for option in ("solid", "colours"):
        if getattr(options, option) and option != reader.option:
            raise CenoteError(f"{source.name} is a {reader.title}, which has no choice of {option}")
    if options.live_rules and ".ldtk" not in reader.endings:
        raise CenoteError(f"{source.name} is a {reader.title}; live rules are for LDtk projects")
    with _named(source):
        reader.read(Import(source, path, options, report, progress))
    if unused := source.unused():
        listed = ", ".join(unused[:_LISTED]) + ", ..." * (len(unused) > _LISTED)
        report.note(f"It was imported without {counted(len(unused), 'file')} that came with it: {listed}.")
    report.summary = f"Imported {source.name} ({reader.title}): {_contents(path)}."
    return report


def choices_for(source: Source) -> Choices:
    reader = reader_of(source)
    with _named(source):
        return reader.choices(source)


def _source_at(path: Path, member: str | None) -> Source:
    """A file, or the map in a zip. `member` says which, if there are several."""
    source = Source.on_disk(path)
    if source.ending == ".zip":
        return pick(sources_in({source.name: path}), member)
    if member:
        raise CenoteError(f"{source.name} is not a zip, so there is no file in it to choose")
    return source


def importable(sources: Sequence[Source]) -> list[Source]:
    """Of files that came together, those that the user may mean. Never empty."""
    if not sources:
        raise CenoteError("there are no files to import")
    ranked = [(_rank(source), source) for source in sources]
    best = min(rank for rank, _ in ranked)
    found = [source for rank, source in ranked if rank == best]
    reader_of(found[0])  # If even the likeliest has no reader, this says why.
    # Editors keep backups in subfolders, and an export's other layers have longer names than its main file.
    return sorted(found, key=lambda source: (source.path.count("/"), source.name.count("."), source.path))


def _rank(source: Source) -> float:
    try:
        return reader_of(source).rank
    except NotAMap as refusal:
        return refusal.rank
    except CenoteError:
        return 0.5  # Damaged JSON is likelier meant than the image beside it, and its refusal says why.


def pick(sources: Sequence[Source], wanted: str | None) -> Source:
    if exact := [source for source in sources if source.path == wanted]:
        return exact[0]
    found = importable(sources)
    if wanted is None:
        matches = [found[0], *(other for other in found[1:] if not other.is_part_of(found[0]))]
    else:
        matches = [each for each in found if f"/{each.path}".casefold().endswith(f"/{wanted}".casefold())]
    if len(matches) == 1:
        return matches[0]
    problem = "there are several maps" if matches else f"there is no map {wanted!r}"
    listed = ", ".join(source.path for source in (matches or found)[:_LISTED])
    raise CenoteError(f"{problem}; choose one with --map: {listed}")


@contextmanager
def _named(source: Source) -> Iterator[None]:
    """Have errors say which file they are about."""
    try:
        yield
    except (Cancelled, StorageError):
        raise
    except CenoteError as error:
        if str(error).startswith(source.name):
            raise
        raise CenoteError(f"{source.name}: {error}") from error


def _contents(path: Path) -> str:
    with World(path, writable=False) as world:
        spec, entities = world.spec, sum(len(here) for _, here in world.scan(ENTITIES))
    parts = (
        f"{spec.width:,} x {spec.height:,} cells of {spec.cell_size} px",
        counted(len(spec.layers), "layer"),
        counted(len(spec.blocks), "block"),
        counted(entities, "entity", "entities"),
    )
    return ", ".join(parts)
