"""Exporting a world: choosing the format, and making its files appear whole or not at all."""

import zipfile
from pathlib import Path

import msgspec

from ..errors import CenoteError, StorageError
from ..progress import Progress, silent
from ..world.files import scratch_beside
from ..world.world import World
from .archive import open_member
from .registry import FORMATS, Format
from .writing import Export, ExportOptions

_PIECE = 4 * 2**20
_DEFAULTS = ExportOptions()


def export_world(
    world: World,
    out: Path,
    format: str | None = None,
    options: ExportOptions = _DEFAULTS,
    progress: Progress = silent,
) -> list[Path]:
    """Write `out` and its companion files, or one zip of them all, and return what was written."""
    chosen = choose_format(out, format)
    _check_options(chosen, options)
    if out.is_dir():
        out = out / f"{world.store.path.stem}{chosen.ending}"
    elif not out.suffix:
        out = out.with_suffix(chosen.ending)
    if out.suffix.lower() == ".cenote" or out.resolve() == world.store.path.resolve():
        raise CenoteError(f"{out.name} is the name of a world; an export would destroy it")
    with scratch_beside(out) as folder:
        try:
            job = Export(world, folder / _main_name(out, chosen), options, progress)
            chosen.write(job)
            drafts = [bundle(job.files, folder / out.name, progress)] if _is_zip(out) else job.files
            return _publish(drafts, out)
        except OSError as error:
            raise StorageError(f"cannot write {out.name}: {error.strerror or error}") from error


def choose_format(out: Path, name: str | None) -> Format:
    """By name if there is one, or else by the ending, which for `cave.tmx.zip` is `.tmx`."""
    ending = Path(out.stem if _is_zip(out) else out.name).suffix.lower()
    for format in FORMATS.values():
        if format.name == name.lower() if name else format.ending == ending:
            return format
    if name:
        raise CenoteError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    endings = ", ".join(format.ending for format in FORMATS.values())
    raise CenoteError(
        f"cannot tell the format of {out.name!r}; end it in {endings}, or give --format {'|'.join(FORMATS)}"
    )


def bundle(files: list[Path], target: Path, progress: Progress) -> Path:
    """Zip files that lie in one folder."""
    total, done = sum(path.stat().st_size for path in files), 0
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(files):
            with path.open("rb") as file, open_member(archive, path.name, path.stat().st_size) as member:
                while piece := file.read(_PIECE):
                    progress("Zipping", done / total)
                    done += member.write(piece)
    return target


def _check_options(format: Format, options: ExportOptions) -> None:
    for field in ExportOptions.__struct_fields__:
        if field not in ("region", *format.options) and getattr(options, field) != getattr(_DEFAULTS, field):
            takers = ", ".join(other.name for other in FORMATS.values() if field in other.options)
            raise CenoteError(f"the option {field.replace('_', '-')} is for {takers}, not for {format.name}")
    try:
        msgspec.convert(msgspec.structs.asdict(options), ExportOptions)
    except msgspec.ValidationError as error:
        raise CenoteError(f"an export option is out of range: {error}") from error


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def _main_name(out: Path, format: Format) -> str:
    if not _is_zip(out):
        return out.name
    return out.stem if out.stem.lower().endswith(format.ending) else out.stem + format.ending


def _publish(drafts: list[Path], out: Path) -> list[Path]:
    # The main file arrives last, so a program that watches it finds its companions in place.
    drafts = sorted(drafts, key=lambda draft: draft.name == out.name)
    for draft in drafts:
        if out.with_name(draft.name).is_dir():
            raise CenoteError(f"cannot write {draft.name}: a folder has that name")
    return [draft.replace(out.with_name(draft.name)) for draft in drafts][::-1]
