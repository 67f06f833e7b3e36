"""Giving a world's sheet new pixels, while its blocks and cells stay."""

from msgspec.structs import replace

from ..errors import CenoteError
from ..world.blocks import Block, Sheet, Sprite
from ..world.looks import SheetTile
from ..world.rule_layers import Tile
from ..world.spec import Spec
from ..world.world import World
from .cutting import Cutting, likeliest, possible_grids
from .sheets import Pixels
from .tileset import Tileset, add_sheet


def find_sheet(spec: Spec, reference: int | str) -> Sheet:
    """By id or by name."""
    for sheet in spec.sheets:
        if sheet.id == reference or sheet.name.strip().casefold() == str(reference).strip().casefold():
            return sheet
    known = ", ".join(sheet.name for sheet in spec.sheets) or "none"
    raise CenoteError(f"unknown sheet {reference!r}; this world has {known}")


def sprites_in(block: Block) -> list[Sprite]:
    return [*block.sprites, *(sprite for rule in block.rules for sprite in rule.sprites)]


def oblong_cutting(image: Pixels, old: Sheet, cell: tuple[int, int]) -> Cutting:
    """Nothing, unless the image has the old sheet's cells in the world's shape, and that is not square."""
    (height, extra_y), (width, extra_x) = (
        divmod(image.shape[0], _rows(old)),
        divmod(image.shape[1], old.columns),
    )
    fits = not (extra_x or extra_y) and width != height and width * cell[1] == height * cell[0]
    return Cutting(width, cell_height=height) if fits else Cutting()


def read_replacement(
    image: Pixels, name: str, cutting: Cutting, old: Sheet
) -> tuple[Tileset, Cutting, list[str]]:
    """An image, cut like the sheet that it replaces: into as many cells, or else into cells as large."""
    grids = possible_grids(image, cutting, name, old.cell_size)
    alike = [grid for grid in grids if grid.shape(image) == (_rows(old), old.columns)]
    alike += [grid for grid in grids if grid.cell_size == old.cell_size]
    grid = alike[0] if alike else likeliest(image, grids, name, cutting)
    cells = grid.cut(image)
    tileset = Tileset(name, cells.reshape(-1, *cells.shape[2:]), cells.shape[1], ())
    return tileset, Cutting(*grid), grid.leftovers(image)


def restyled_blocks(spec: Spec, old: Sheet, new: Tileset) -> tuple[Block, ...]:
    """The world's blocks, with each sprite of `old` at the same row and column of `new`."""

    def moved(sprite: Sprite) -> Sprite:
        return replace(sprite, index=_moved(sprite.index, old, new)) if sprite.sheet == old.id else sprite

    return tuple(
        replace(
            block,
            sprites=tuple(map(moved, block.sprites)),
            rules=tuple(replace(rule, sprites=tuple(map(moved, rule.sprites))) for rule in block.rules),
        )
        for block in spec.blocks
    )


def replace_sheet(world: World, old: Sheet, new: Tileset) -> None:
    blocks = restyled_blocks(world.spec, old, new)
    tiles = new.tiles or tuple(_moved_tile(tile, old, new) for tile in old.tiles)
    sheet = add_sheet(world, new._replace(name=old.name, tiles=tiles), old.id)
    sheets = tuple(sheet if other.id == old.id else other for other in world.spec.sheets)

    def moved(tile: Tile) -> Tile:
        return replace(tile, index=_moved(tile.index, old, new)) if tile.sheet == old.id else tile

    layers = tuple(
        replace(each, rules=each.rules and each.rules.with_tiles(moved)) for each in world.spec.layers
    )
    world.set_spec(replace(world.spec, sheets=sheets, blocks=blocks, layers=layers))


def _moved(index: int, old: Sheet, new: Tileset) -> int:
    row, column = divmod(index, old.columns)
    if column >= new.columns or row * new.columns + column >= len(new.sprites):
        raise CenoteError(
            f"{new.name} is {new.columns} x {-(-len(new.sprites) // new.columns)} cells, too few to "
            f"replace {old.name}, which is {old.columns} x {_rows(old)}"
        )
    return row * new.columns + column


def _moved_tile(tile: SheetTile, old: Sheet, new: Tileset) -> SheetTile:
    frames = tuple(replace(frame, index=_moved(frame.index, old, new)) for frame in tile.frames)
    return replace(tile, index=_moved(tile.index, old, new), frames=frames)


def _rows(sheet: Sheet) -> int:
    return -(-sheet.count // sheet.columns)
