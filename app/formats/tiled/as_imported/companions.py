"""The tilesets, templates and images that a map refers to: kept at its import, and supplied where lacking."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from xml.etree.ElementTree import Element

from ....errors import CenoteError
from ...reading import Report
from ...sources import Source, sources_in
from ...writing import Export
from .. import model
from ..documents import load_template, load_tileset
from ..layers import FlatLayer
from .baseline import Baseline
from .document import Document

MAX_BYTES = 128 * 2**20
_ENDINGS = (
    *(".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"),
    *(".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".ase", ".aseprite"),
)
_REFERENCES = {"tileset": "source", "image": "source", "object": "template"}


class Collection:
    """Copies of a map's files. One that is missing, or has an absolute path, is only referred to."""

    def __init__(
        self, tiled_map: model.Map, layers: Sequence[FlatLayer], source: Source, report: Report
    ) -> None:
        self.files: dict[str, bytes] = {}
        self._room, self._report = MAX_BYTES, report
        references = [each for tileset in tiled_map.tilesets for each in _named_by(tileset)]
        references += [("image", flat.layer.image) for flat in layers]
        references += [("template", each.template) for flat in layers for each in flat.layer.objects]
        self.needs = {
            name: paths
            for what, name in dict.fromkeys(references)
            if (paths := self._take(source, "", name, what))
        }
        depth = max((path.split("/").count("..") for path in self.files), default=0)
        names = ["maps"] * depth + source.path.split("/")[:-1]
        self.folders = [name if _is_plain(name) else "maps" for name in names[len(names) - depth :]]

    def _take(self, owner: Source, folder: str, reference: str, what: str) -> list[str]:
        path = posixpath.normpath(posixpath.join(folder, reference.replace("\\", "/")))
        if not _is_companion(path):
            return []
        paths = []
        with suppress(CenoteError):
            file = owner.beside(reference, what)
            if path not in self.files:
                if file.size > self._room:
                    self._report.note(
                        f"The world keeps no copy of {path!r}, since the map's files are so large."
                    )
                    return []
                self.files[path], self._room = file.read(), self._room - file.size
            paths.append(path)
            tileset = (
                None
                if what == "image"
                else load_tileset(file)
                if what == "tileset"
                else load_template(file).tileset
            )
            for inner, name in _named_by(tileset) if tileset else ():
                if inner != what:
                    paths += self._take(file, posixpath.dirname(path), name, inner)
        return paths


def _named_by(tileset: model.Tileset) -> Iterator[tuple[str, str]]:
    tiles = tileset.tiles.values() if isinstance(tileset.tiles, dict) else tileset.tiles
    yield "tileset", tileset.source
    yield from (("image", each.image) for each in (tileset, *tiles) if each.image)


def _is_companion(path: str) -> bool:
    """Whether it is a file of a map's kind, at a path that can lead nowhere else on any system."""
    parts = path.split("/")
    return path.lower().endswith(_ENDINGS) and all(map(_is_plain, parts[parts.count("..") :]))


def _is_plain(name: str) -> bool:
    return bool(name.strip(". ")) and not set(name) & set(":/\\\0")


class Companions:
    """A file that is where the map expects it is the user's own, and is left alone unless edited here."""

    def __init__(self, job: Export, baseline: Baseline) -> None:
        self._job, self._baseline = job, baseline
        self._files, self._edited = dict(baseline.files), set[str]()
        self._nest = "".join(f"{name}/" for name in baseline.folders)
        # A world may come from anyone, and must not choose where else files are written.
        depth = len(baseline.folders)
        inside = (_is_companion(path) and path.split("/").count("..") <= depth for path in self._files)
        if not (all(inside) and all(map(_is_plain, baseline.folders))):
            raise CenoteError(f"the world's copy of {baseline.name} is damaged; export it plainly")
        self.beside_map = self._nest if job.folder is None else ""
        """A zip holds the folders that the map's references climb through."""

    def tileset(self, reference: str) -> Document:
        """As it is now, if it lies where the map is going."""
        paths = self._baseline.needs.get(reference)
        if not paths or paths[0] not in self._files:
            raise CenoteError(f"tiles of {reference} were edited, and the world has no copy of that file")
        source = self._on_disk(paths[0]) or sources_in({paths[0]: self._files[paths[0]]})[0]
        load_tileset(source)
        return Document(source, "tileset")

    def replace(self, reference: str, tileset: Document) -> None:
        if tileset.is_edited:
            self._edited.add(path := self._baseline.needs[reference][0])
            self._files[path] = tileset.saved(as_json=tileset.is_json)

    def add(self, name: str, picture: bytes) -> str:
        """Write a new PNG beside the map, and return the reference to it."""
        stem, taken = self._job.out.stem, {path.casefold() for path in self._files}
        names = (f"{stem}.{name}{number or ''}.png" for number in range(len(taken) + 1))
        free = next(each for each in names if each.casefold() not in taken)
        self._write(self.beside_map + free, picture)
        return free

    def supply(self, root: Element) -> None:
        """Write what the map lacks. If any of it lies above the map, all goes into a new folder."""
        users = [(each, key) for each in root.iter() if (key := _REFERENCES.get(each.tag)) in each.attrib]
        needs = {
            name: self._baseline.needs.get(name) for name in (each.attrib[key] for each, key in users if key)
        }
        lacking = {name: paths for name, paths in needs.items() if paths and self._is_due(paths[0])}
        paths = sorted({path for each in lacking.values() for path in each if path in self._files})
        folder, due = self.beside_map, [path for path in paths if self._is_due(path)]
        if self._job.folder is not None and any(path.startswith("../") for path in due):
            folder, due = f"{self._job.out.stem}.files/{self._nest}", paths
            for element, key in users:
                if key and (found := lacking.get(element.attrib[key])):
                    element.set(key, posixpath.normpath(folder + found[0]))
        for target, path in {posixpath.normpath(folder + path): path for path in due}.items():
            self._write(target, self._files[path])

    def _is_due(self, path: str) -> bool:
        return path in self._edited or not self._on_disk(path)

    def _on_disk(self, path: str) -> Source | None:
        with suppress(CenoteError):
            return Source.on_disk(self._job.folder / path) if self._job.folder else None
        return None

    def _write(self, name: str, data: bytes) -> None:
        with self._job.open(name) as file:
            file.write(data)
