"""A CSV grid of block ids, as a script, a spreadsheet, Tiled or LDtk saves it."""

import colorsys
import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.builtin import with_builtin_tileset
from ...world.blocks import Block
from ...world.fields import MAX_BLOCK_ID
from ...world.grid import CHUNK, MAX_SIDE, Cells, Rect
from ...world.spec import BLOCKS, Spec, check_size
from ...world.world import World
from ..palette import Palette
from ..reading import Import, counted
from ..tiled.flips import FLIP_BITS, flip_letters, flip_of

_MAX_LINE = 32 * MAX_SIDE
_MAX_LINES = 4 * MAX_SIDE
_NO_TILE = -1
"""How Tiled writes an empty cell."""
_ID = re.compile(r"([-+]?[0-9]{1,18})(?:\.0*)?")
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")
"""A spreadsheet's errors, such as #REF!, are cells."""
_COLUMN_NUMBERS = re.compile(r"([,;\t])0\1[1]\1[2]\b")
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,20})?e\+0{0,2}[0-9]", re.IGNORECASE)


class _Row(NamedTuple):
    line: int
    ids: Cells
    """Up to its last cell that is not blank."""
    fields: int
    blanks: bool
    """Whether any cell before that one is blank."""


@dataclass
class _Survey:
    """The first pass. Only after it is the world's size known."""

    width: int = 0
    height: int = 0
    blank_rows: int = 0
    blanks: bool = False
    seen: Cells = field(default_factory=lambda: np.zeros(MAX_BLOCK_ID + 2, bool))
    """By id; the last place is for -1."""
    flipped: set[int] = field(default_factory=set)
    """The ids that have Tiled's flip bits."""


def read_csv(job: Import) -> None:
    survey = _survey(job)
    is_from_tiled = survey.seen[_NO_TILE] or bool(survey.flipped)
    shift = int(is_from_tiled and survey.seen[0])
    if is_from_tiled:
        job.report.facts.append(
            "As in Tiled, -1 is empty" + (", and tile n became block n + 1." if shift else ".")
        )
    rows = (row for row in _rows(job, "Importing") if len(row.ids) or survey.blanks)
    with World.create(job.target, Spec(survey.width, survey.height)) as world:
        with_builtin_tileset(world)
        _add_missing_blocks(world, np.flatnonzero(survey.seen[:_NO_TILE]) + shift, job)
        flipped = np.array(sorted(survey.flipped), np.int64)
        flipped_blocks = _add_flipped_blocks(world, flipped + shift)
        for top in range(0, survey.height, CHUNK):
            band = np.zeros((min(CHUNK, survey.height - top), survey.width), np.uint16)
            for cells, row in zip(band, rows, strict=False):
                ids, is_flipped = np.maximum(row.ids + shift, 0), row.ids > MAX_BLOCK_ID
                ids[is_flipped] = flipped_blocks[np.searchsorted(flipped, row.ids[is_flipped])]
                cells[: len(ids)] = ids
            world.write(BLOCKS, Rect(0, top, survey.width, len(band)), band)


def _survey(job: Import) -> _Survey:
    survey, shapes = _Survey(), []
    for row in _rows(job, "Checking", note_titles=True):
        if len(row.ids):
            survey.seen[_unflipped(row.ids)] = True
            survey.flipped.update(row.ids[row.ids > MAX_BLOCK_ID].tolist())
            survey.width = max(survey.width, len(row.ids))
            shapes.append(row._replace(ids=np.empty((len(row.ids), 0))))
            check_size(survey.width, len(shapes))
        else:
            survey.blank_rows += 1
    if not shapes:
        raise CenoteError("it has no rows of ids")
    for row in shapes:
        if row.fields < survey.width:
            raise CenoteError(
                f"line {row.line} has {counted(row.fields, 'cell')}, and the widest row has "
                f"{survey.width:,}; is the file truncated?"
            )
    # Where empty cells are left blank, so is a row of them. Elsewhere a blank row is only spacing.
    survey.blanks = any(row.blanks or len(row.ids) < survey.width for row in shapes)
    if survey.blanks and survey.seen[_NO_TILE] and survey.seen[0]:
        raise CenoteError(
            "it has blank cells, 0 and -1, and any of them could mean empty; use only one or two"
        )
    survey.height = len(shapes) + survey.blank_rows * survey.blanks
    check_size(survey.width, survey.height)
    return survey


def _rows(job: Import, doing: str, *, note_titles: bool = False) -> Iterator[_Row]:
    separator = ""
    for number, line in _lines(job, doing):
        if not separator and not _has_ids(line):
            if not line.strip(',;|\t "'):
                yield _Row(number, np.zeros(0, np.int64), 0, False)
            elif note_titles:
                job.report.note(f"Line {number} has no ids, and was skipped as a heading.")
            continue
        if not separator and _COLUMN_NUMBERS.match(line):
            raise CenoteError(
                f"line {number} numbers the columns, as pandas does; save it with header=False, index=False"
            )
        separator = separator or next((mark for mark in ";\t|," if mark in line.strip()), " ")
        yield _parsed(number, line, separator)


def _has_ids(line: str) -> bool:
    """A heading such as `Level 1` has a number in it, but no cell that is one."""
    return any(
        re.fullmatch(r'[-+0-9.eE\s"]*', cell) and re.search("[0-9]", cell)
        for cell in re.split("[,;|\t]", line)
    )


def _lines(job: Import, doing: str) -> Iterator[tuple[int, str]]:
    with job.source.open() as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        try:
            for number in itertools.count(1):
                if not (line := text.readline(_MAX_LINE)):
                    return
                if len(line) == _MAX_LINE or number > _MAX_LINES:
                    raise CenoteError(f"it is past the limit of {MAX_SIDE:,} cells a side")
                job.progress(f"{doing} {job.source.name}", min(1, stream.tell() / job.source.size))
                if line.strip(" \n") and not _COMMENT.match(line):
                    yield number, line.rstrip("\n")
        except UnicodeDecodeError as error:
            raise CenoteError("it is not text in UTF-8; save it as CSV UTF-8") from error


def _parsed(number: int, line: str, separator: str) -> _Row:
    if separator == " ":
        line, separator = ",".join(line.split()), ","
    plain = line.removesuffix(separator)
    mark = re.escape(separator)
    if re.fullmatch(f"-?+[0-9]{{1,18}}+(?:{mark}-?+[0-9]{{1,18}}+)*+", plain):
        ids, fields, blanks = np.fromstring(plain, np.int64, sep=separator), line.count(separator) + 1, False
    else:
        try:
            words = [
                word.strip() for word in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
        except csv.Error as error:
            raise CenoteError(f"line {number} is not CSV: {error}") from error
        fields = len(words)
        while words and not words[-1]:
            words.pop()
        ids = np.array([_id(word, number, column) for column, word in enumerate(words, 1)], np.int64)
        blanks = "" in words
    # Tiled writes a flipped tile as a signed number of 32 bits.
    unsigned = np.where((ids < _NO_TILE) & (ids >= -(2**31)), ids + 2**32, ids)
    if len(wrong := np.flatnonzero((unsigned < _NO_TILE) | (_unflipped(unsigned) > MAX_BLOCK_ID))):
        raise CenoteError(
            f"line {number}, column {wrong[0] + 1}: the id {ids[wrong[0]]} is out of range "
            f"(0 to {MAX_BLOCK_ID:,})"
        )
    return _Row(number, unsigned, fields, blanks)


def _unflipped(ids: Cells) -> Cells:
    return np.where(ids > 0, ids & ~FLIP_BITS, ids)


def _id(word: str, line: int, column: int) -> int:
    if found := _ID.fullmatch(word or "0"):
        return int(found[1])
    if _SCIENTIFIC.fullmatch(word) and float(word).is_integer():  # What numpy.savetxt writes by default.
        return int(float(word))
    raise CenoteError(
        f"line {line}, column {column}: {word[:40]!r} is not a block id, which is a whole number"
    )


def _add_missing_blocks(world: World, ids: Cells, job: Import) -> None:
    missing = sorted(set(ids.tolist()) - {0} - {block.id for block in world.spec.blocks})
    if missing:
        palette = Palette(world)
        for block_id in missing:
            rgb = colorsys.hsv_to_rgb(block_id * 0.618034 % 1, 0.45, 0.8)
            sprite = palette.add_colour(tuple(round(255 * part) for part in rgb))
            palette.add(Block(block_id, f"block {block_id}", (sprite,), group="imported"))
        palette.save()
        listed = ", ".join(map(str, missing[:10])) + ", ..." * (len(missing) > 10)
        job.report.note(f"Ids with no built-in block became plain coloured blocks: {listed}.")


def _add_flipped_blocks(world: World, ids: Cells) -> Cells:
    """For each id with flip bits, a new block that shows its plain one's sprite so."""
    palette, plain, added = Palette(world), {block.id: block for block in world.spec.blocks}, []
    for flipped in ids.tolist():
        block = plain[flipped & ~FLIP_BITS]
        sprites = tuple(replace(sprite, flip=flip_of(flipped)) for sprite in block.sprites)
        added.append(
            palette.add(Block(0, f"{block.name} flipped {flip_letters(flipped)}", sprites, group="flipped"))
        )
    palette.save()
    return np.array(added, np.int64)
