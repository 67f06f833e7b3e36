"""Writes the map that a world came from, with the edits made since."""

from xml.etree.ElementTree import Element

from ....errors import CenoteError
from ...sources import sources_in
from ...writing import Export
from ..documents import is_json, load_map
from ..layers import flatten
from .baseline import Since
from .cells import LayerCells
from .companions import Companions
from .document import Document
from .frame import Frame
from .gids import Gids
from .layer_tree import LayerTree
from .layers import TileLayers
from .markup import add_to, put
from .objects import edit_objects
from .tiles import edit_tiles


def write_as_imported(job: Export, *, as_json: bool) -> None:
    options, since = job.options, Since(job.world)
    if options.encoding or options.chunked or options.parts or job.region != since.now.bounds:
        raise CenoteError(
            "as imported, the whole map is written in its own form: give no region, encoding or chunks"
        )
    [source] = sources_in({"map.tmj" if is_json(since.baseline.name) else "map.tmx": since.baseline.document})
    tiled_map, document = load_map(source, job.progress), Document(source, "map")
    root, flats, frame = document.root, flatten(tiled_map), Frame(tiled_map, since)
    tree, gids, companions = LayerTree(root), Gids(job, since), Companions(job, since.baseline)
    _edit_map(root, since, frame)
    edit_tiles(root, since, frame.cell, companions)
    TileLayers(job, since, frame, tree, LayerCells(job, gids, root, tiled_map), companions).edit(flats)
    edit_objects(job, since, frame, root, tree, flats)
    gids.add_tileset(root, frame.cell, companions)
    with job.open(companions.beside_map + job.out.name) as file:
        companions.supply(root)
        file.write(document.saved(as_json=as_json))


def _edit_map(root: Element, since: Since, frame: Frame) -> None:
    was, now = since.was, since.now
    if frame.is_resized:
        put(root, "width", frame.size[0])
        put(root, "height", frame.size[1])
    if was.background != now.background:
        put(root, "backgroundcolor", now.background)
    if any(layer.parallax != (1, 1) for layer in now.layers):
        change = complex(*now.parallax_origin) - complex(*was.parallax_origin)
        change += frame.moved - frame.pixels(*since.moved)
        add_to(root, "parallaxoriginx", change.real)
        add_to(root, "parallaxoriginy", change.imag)
