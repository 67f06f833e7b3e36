"""Exporting a world: choosing the format, and making its files appear whole or not at all."""

import filecmp
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import get_args

from ..errors import CenoteError, StorageError
from ..progress import Progress, silent
from ..world.files import scratch_beside
from ..world.history import History
from ..world.world import World
from .archive import open_member
from .baking import baked
from .game.engines import engine_named
from .registry import FORMATS, Format
from .writing import Encoding, Export, ExportOptions

_PIECE = 4 * 2**20
_DEFAULTS = ExportOptions()
_FOR_ALL = ("region", "parts", "as_designed")


def export_world(
    world: World,
    out: str | Path,
    format: str | None = None,
    options: ExportOptions = _DEFAULTS,
    progress: Progress = silent,
) -> list[Path]:
    """Write `out` and its companion files, such as the sheet. Returns them all, with `out` first.

    Unless `format` names it, the format follows from the ending. `cave.tmx.zip` gives one zip of all the
    files, and a folder gets files named after the world. A failed or cancelled export changes no file,
    and a file that would not change is left alone.
    """
    out = Path(out)
    chosen = chosen_format(out, format, options)
    if chosen.name == "game" and not out.name.lower().endswith((".zip", ".cenote", chosen.ending)):
        make_folder(out)
    if out.is_dir():
        out = out / f"{world.store.path.stem}{chosen.ending}"
    elif not out.suffix:
        out = out.with_suffix(chosen.ending)
    if out.suffix.lower() == ".cenote" or out.resolve() == world.store.path.resolve():
        raise CenoteError(f"{out.name} is the name of a world; an export would destroy it")
    into = None if _is_zip(out) else out.parent
    with scratch_beside(out) as folder, ExitStack() as stack:
        try:
            if options.as_designed:
                world = stack.enter_context(_design_of(world))
            if chosen.bakes(options) and any(layer.rules for layer in world.spec.layers):
                region = Export(world, out, options, progress).region
                world = stack.enter_context(baked(world, region, progress))
            job = Export(world, folder / _main_name(out, chosen), options, progress, into)
            chosen.write(job)
            drafts = [bundle(job.files, folder / out.name, progress)] if _is_zip(out) else job.files
            return _publish(drafts, folder, out)
        except OSError as error:
            raise StorageError(f"cannot write {out.name}: {error.strerror or error}") from error


@contextmanager
def _design_of(world: World) -> Iterator[World]:
    """A reader has a private copy, so going back in it changes nobody's world."""
    with World(world.store.path, writable=False) as design:
        History(design).reset()
        yield design
        world.chunks.damaged.update(design.chunks.damaged)  # The caller warns of them.


def chosen_format(out: Path, name: str | None, options: ExportOptions) -> Format:
    """The format that an export means, whose options it must keep to."""
    name = name or ("game" if options.engine else None)
    format = format_named(name) if name else _format_of(out)
    _check_options(format, options)
    return format


def format_named(name: str) -> Format:
    """Its ending will do too."""
    for format in FORMATS.values():
        if name.lower().lstrip(".") in (format.name, format.ending[1:]):
            return format
    raise CenoteError(f"unknown format {name[:80]!r}; choose from {', '.join(FORMATS)}")


def _format_of(out: Path) -> Format:
    """By its ending, which for `cave.tmx.zip` is `.tmx`."""
    by_ending = {format.ending: format for format in FORMATS.values() if format.name != "game"}
    ending = Path(out.stem if _is_zip(out) else out.name).suffix.lower()
    if ending not in by_ending:
        raise CenoteError(
            f"cannot tell the format of {out.name!r}; end it in {', '.join(by_ending)}, "
            f"or give --format {'|'.join(FORMATS)}"
        )
    return by_ending[ending]


def bundle(files: list[Path], target: Path, progress: Progress) -> Path:
    """Zip files that lie in the target's folder, or under it."""
    total, done = sum(path.stat().st_size for path in files), 0
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(files):
            name = path.relative_to(target.parent).as_posix()
            with path.open("rb") as file, open_member(archive, name, path.stat().st_size) as member:
                while piece := file.read(_PIECE):
                    progress("Zipping", done / total)
                    done += member.write(piece)
    return target


def _check_options(format: Format, options: ExportOptions) -> None:
    for field in ExportOptions.__struct_fields__:
        if field not in (*_FOR_ALL, *format.options) and getattr(options, field) != getattr(_DEFAULTS, field):
            takers = ", ".join(other.name for other in FORMATS.values() if field in other.options)
            raise CenoteError(f"the option {field.replace('_', '-')} is for {takers}, not for {format.name}")
    if "engine" in format.options:
        engine_named(options.engine)
    if options.encoding not in (None, *get_args(Encoding)):
        raise CenoteError(
            f"unknown encoding {options.encoding!r}; choose from {', '.join(get_args(Encoding))}"
        )


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def _main_name(out: Path, format: Format) -> str:
    if not _is_zip(out):
        return out.name
    return out.stem if out.stem.lower().endswith(format.ending) else out.stem + format.ending


def make_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CenoteError(f"cannot make the folder {folder}: a file has that name")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"cannot make the folder {folder}: {error.strerror}") from error


def _publish(drafts: list[Path], scratch: Path, out: Path) -> list[Path]:
    """Move the drafts into place. If one cannot be, as when Windows holds it open, all are put back."""
    targets = {out.parent / draft.relative_to(scratch): draft for draft in drafts}
    companions = [target for target in targets if target != out]
    for target in targets:
        if target.is_dir():
            raise CenoteError(f"cannot write {target.name}: a folder has that name")
    with ExitStack() as undo:
        # The main file arrives last, so a program that watches it finds its companions in place.
        for number, target in enumerate((*companions, out)):
            draft = targets[target]
            if target.is_file() and filecmp.cmp(draft, target, shallow=False):
                continue
            for folder in reversed(target.parents):
                if not folder.is_dir():
                    make_folder(folder)
                    undo.callback(folder.rmdir)
            old = scratch / f".replaced-{number}"
            if was_there := target != out and target.exists():
                shutil.copy2(target, old)
            draft.replace(target)
            undo.callback(partial(old.replace, target) if was_there else target.unlink)
        undo.pop_all()
    return [out, *companions]
