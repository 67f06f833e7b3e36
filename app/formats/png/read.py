"""A sketch with one pixel a cell, whose colours stand for blocks and liquids."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
from PIL import Image, PngImagePlugin

from ...errors import CenoteError
from ...progress import Progress, silent, tracked
from ...tiles.builtin import builtin_tileset, with_builtin_tileset
from ...tiles.sheets import as_rgba, averaged
from ...world.grid import CHUNK, Cells, Rect
from ...world.liquid_table import DEFAULT_LIQUIDS
from ...world.spec import BLOCKS, LIQUIDS, Spec, check_size
from ...world.world import World
from ..reading import Choices, Import, SketchColour, counted
from ..sources import Source

MAX_PIXELS = 8192 * 8192
MAX_COLOURS = 65_536
EMPTY = "empty"
_LISTED = 24
_CLEAR = -1

# A colour becomes the nearest of these.
_USUAL = {
    EMPTY: "#ffffff #87ceeb",
    "stone": "#000000 #404040 #808080 #b0b0b0",
    "dirt": "#8b4513 #5c4033 #b97a57",
    "grass": "#00ff00 #008000 #22b14c",
    "sand": "#ffff00 #e6d296",
    "brick": "#880015",
    "groundwater": "#0000ff #000080 #00a2e8",
    "glowing algae": "#00ffff",
    "oil": "#800080 #ff00ff",
    "sap": "#ffa500",
    "magma": "#ff0000",
}
_DEFAULTS = {int(colour[1:], 16): name for name, colours in _USUAL.items() for colour in colours.split()} | {
    int(liquid.colour[1:], 16): liquid.name for liquid in DEFAULT_LIQUIDS
}


def sketch_choices(source: Source) -> Choices:
    counts = _count_colours(_open(source), silent)
    materials = (
        [block.name for block in builtin_tileset().blocks],
        [liquid.name for liquid in DEFAULT_LIQUIDS],
    )
    return Choices(
        colours=_commonest(counts, _meanings(counts, {})),
        materials={"blocks": materials[0], "liquids": materials[1]},
    )


def read_sketch(job: Import) -> None:
    image = _open(job.source)
    counts = _count_colours(image, job.progress)
    chosen = {_colour(text): name.strip() for text, name in job.options.colours.items()}
    meanings = _meanings(counts, chosen)
    with World.create(job.target, Spec(*image.size)) as world:
        with_builtin_tileset(world)
        contents = {name: _content(world.spec, name) for name in {*chosen.values(), *meanings.values()}}
        colours = np.array([_CLEAR, *meanings])
        blocks, liquids = np.array([(0, 0), *(contents[name] for name in meanings.values())], np.uint16).T
        for rect, band in _bands(image, "Importing the sketch", job.progress):
            places = np.searchsorted(colours, band)
            world.write(BLOCKS, rect, blocks[places])
            world.write(LIQUIDS, rect, liquids[places])
    for each in _commonest(counts, meanings):
        job.report.facts.append(f"{each.colour} became {each.becomes} ({counted(each.cells, 'cell')}).")
    if len(counts) > _LISTED:
        job.report.note(f"{counted(len(counts) - _LISTED, 'rarer colour')} went with the nearest colour.")
    for colour in chosen.keys() - counts.keys():
        job.report.note(f"No pixel is exactly #{colour:06x}.")


def _open(source: Source) -> Image.Image:
    try:
        # Not Image.open, whose own size warning would come before the refusal below.
        image = PngImagePlugin.PngImageFile(io.BytesIO(source.read()))
        check_size(*image.size)
        if image.width * image.height > MAX_PIXELS:
            raise CenoteError(
                f"a sketch has at most {MAX_PIXELS:,} pixels, not {image.width} x {image.height}"
            )
        image.load()
    except (OSError, ValueError, SyntaxError) as error:
        raise CenoteError(f"{source.name} is not a whole PNG image: {error}") from error
    return image


def _bands(image: Image.Image, label: str, progress: Progress) -> Iterator[tuple[Rect, Cells]]:
    """Colours as 0xRRGGBB. A pixel that is more than half transparent is `_CLEAR`."""
    for top in tracked(range(0, image.height, CHUNK), label, progress):
        rect = Rect(0, top, image.width, min(CHUNK, image.height - top))
        rgba = as_rgba(image.crop((0, top, rect.right, rect.bottom)))
        colours = (np.ascontiguousarray(rgba).view(">u4")[..., 0] >> 8).astype(np.int32)
        yield rect, np.where(rgba[..., 3] < 128, _CLEAR, colours)


def _count_colours(image: Image.Image, progress: Progress) -> Counter[int]:
    counts: Counter[int] = Counter()
    for _, band in _bands(image, "Counting colours", progress):
        colours, cells = np.unique(band[band != _CLEAR], return_counts=True)
        counts.update(dict(zip(colours.tolist(), cells.tolist(), strict=True)))
        if len(counts) > MAX_COLOURS:
            raise CenoteError(f"it has more than {MAX_COLOURS:,} colours; a sketch has one for each material")
    return counts


def _meanings(counts: Counter[int], chosen: Mapping[int, str]) -> dict[int, str]:
    """What each colour becomes, in rising order of colour."""
    colours = sorted(counts)
    commonest = [colour for colour, _ in counts.most_common(_LISTED)]
    # The main colours come first, so that changing one never changes another; soft edges then follow them.
    exported = {colour: name for colour, name in _exported_colours().items() if colour in counts}
    main = _nearest(commonest, _DEFAULTS) | exported | dict(chosen)
    return _nearest(colours, _DEFAULTS | main)


def _exported_colours() -> dict[int, str]:
    """Those of the built-in blocks in an export of one pixel per cell, so that it can come back."""
    tileset = builtin_tileset()
    means = averaged(tileset.sprites, 1)[:, 0, 0, :3]
    return {int.from_bytes(means[b.sprites[0].index].tobytes()): b.name for b in reversed(tileset.blocks)}


def _nearest(colours: list[int], known: Mapping[int, str]) -> dict[int, str]:
    channels = np.array(colours, np.int32)[:, None] >> (16, 8, 0) & 255
    distance, nearest = np.full(len(colours), np.inf), np.zeros(len(colours), int)
    for colour in known:
        away = np.square(channels - tuple(colour.to_bytes(3))).sum(axis=1)
        nearest[away < distance] = colour
        distance = np.minimum(distance, away)
    return {colour: known[near] for colour, near in zip(colours, nearest.tolist(), strict=True)}


def _commonest(counts: Counter[int], meanings: Mapping[int, str]) -> tuple[SketchColour, ...]:
    return tuple(SketchColour(f"#{c:06x}", cells, meanings[c]) for c, cells in counts.most_common(_LISTED))


def _colour(text: str) -> int:
    if not (found := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text.strip().lower())):
        raise CenoteError(f"{text!r} is not a colour such as #ff8800")
    return int(found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1]), 16)


def _content(spec: Spec, name: str) -> tuple[int, int]:
    """The block and the liquid of a cell."""
    if name.casefold() == EMPTY:
        return 0, 0
    if liquid := next((each for each in spec.liquids if each.name == name.casefold()), None):
        return 0, liquid.id
    try:
        return spec.value(BLOCKS, int(name) if re.fullmatch("[0-9]{1,9}", name) else name), 0
    except CenoteError:
        known = [EMPTY, *(each.name for each in spec.liquids), *(each.name for each in spec.blocks)]
        raise CenoteError(f"{name!r} is not a block or a liquid; choose from: {', '.join(known)}") from None
