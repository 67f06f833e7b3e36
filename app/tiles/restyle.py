"""Giving a world's sheet new pixels, while its blocks and cells stay."""

from msgspec.structs import replace

from ..errors import CenoteError
from ..world.blocks import Block, Sheet, Sprite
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


def read_replacement(image: Pixels, name: str, cutting: Cutting, old: Sheet) -> tuple[Tileset, Cutting]:
    """An image, cut like the sheet that it replaces: into as many cells, or else into cells as large."""
    grids = possible_grids(image, cutting)
    alike = [grid for grid in grids if grid.shape(image) == (_rows(old), old.columns)]
    alike += [grid for grid in grids if grid.cell_size == old.cell_size]
    grid = alike[0] if alike else likeliest(image, grids, name, cutting, old.cell_size)
    cells = grid.cut(image)
    return Tileset(name, cells.reshape(-1, *cells.shape[2:]), cells.shape[1], ()), Cutting(*grid)


def restyled_blocks(spec: Spec, old: Sheet, new: Tileset) -> tuple[Block, ...]:
    """The world's blocks, with each sprite of `old` at the same row and column of `new`."""

    def moved(sprite: Sprite) -> Sprite:
        if sprite.sheet != old.id:
            return sprite
        row, column = divmod(sprite.index, old.columns)
        index = row * new.columns + column
        if column >= new.columns or index >= len(new.sprites):
            raise CenoteError(
                f"{new.name} is {new.columns} x {-(-len(new.sprites) // new.columns)} cells, too few to "
                f"replace {old.name}, which is {old.columns} x {_rows(old)}"
            )
        return replace(sprite, index=index)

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
    sheet = add_sheet(world, new._replace(name=old.name), old.id)
    sheets = tuple(sheet if other.id == old.id else other for other in world.spec.sheets)
    world.set_spec(replace(world.spec, sheets=sheets, blocks=blocks))


def _rows(sheet: Sheet) -> int:
    return -(-sheet.count // sheet.columns)
