"""Rule layers as the manual has them, cell by cell and pixel by pixel, and random ones to try."""

import numpy as np
from msgspec.structs import replace
from PIL import Image

from cenote.world.rule_layers import (
    Area,
    BlockSet,
    LayerRule,
    LayerRules,
    Noise,
    RuleGroup,
    Tile,
    Variant,
)
from cenote.world.rule_layers import Test as Ask
from cenote.world.spec import BLOCKS, Layer

RULED = 9


def _int32(number):
    return (int(number) + 2**31) % 2**32 - 2**31


def dice(seed, x, y, sides):
    h = _int32(seed + x * 374761393 + y * 668265263)
    h = _int32(float(h ^ h >> 13) * 1274126177.0)
    return (h ^ h >> 16) % sides


def noise(seed, x, y, size):
    def blend(seed, size):
        (column, a), (row, b) = divmod(x, size), divmod(y, size)
        upper, lower = (
            dice(seed, column, r, 256) * (size - a) + dice(seed, column + 1, r, 256) * a
            for r in (row, row + 1)
        )
        return (upper * (size - b) + lower * b) // size**2

    return 2 * blend(seed, size) + blend(seed + 1, (size + 1) // 2)


def _applies(rule, seed, x, y):
    across, down = rule.every
    column = x + y // down % 2 if rule.checker == "rows" else x - rule.start[0]
    row = y + x // across % 2 if rule.checker == "columns" else y - rule.start[1]
    if column % across or row % down or dice(seed + rule.seed, x, y, 100) >= rule.chance * 100:
        return False
    return not rule.noise or noise(seed + rule.noise.seed, x, y, rule.noise.size) < 382  # Half the world.


def _fits(rules, rule, cells, x, y, signs):
    height, width = cells.shape
    for test in rule.pattern:
        at_x, at_y = x + signs[0] * test.x, y + signs[1] * test.y
        block = cells[min(max(at_y, 0), height - 1), min(max(at_x, 0), width - 1)]
        if not (0 <= at_x < width and 0 <= at_y < height) and rule.outside != "edge":
            block = rule.outside
        wanted = next((each.blocks for each in rules.sets if each.name == test.set), [test.block])
        if isinstance(block, str) or (block in wanted) == test.negated:
            return False
    return True


def picture(rules, cells, sprites):
    """`sprites` is sheet 1, whose cells are as large as the world's. Areas lie inside the world."""
    size = sprites.shape[1]
    whole = Image.new("RGBA", (cells.shape[1] * size, cells.shape[0] * size))
    for place, area in enumerate(rules.areas or [Area("all", (0, 0, *cells.shape[::-1]), rules.seed)]):
        left, top, width, height = area.box
        own, origin = cells[top : top + height, left : left + width], (0, 0) if rules.areas else rules.origin
        groups = [group for group in rules.groups if group.on and place in (group.only_in or [place])]
        canvas = whole.crop([side * size for side in (left, top, left + width, top + height)])
        closed, drawn = set(), []
        for rule in (rule for group in groups for rule in group.rules if rule.on and rule.variants):
            cells_tried = [(x, y) for y in range(height) for x in range(width) if (x, y) not in closed]
            drawn[:0] = [
                tile
                for x, y in cells_tried
                for tile in _tiles(rules, rule, own, (x, y), origin, area.seed, closed)
            ]
        for index, flip, opacity, x, y in drawn:
            art = sprites[index][:: -1 if flip & 2 else 1, :: -1 if flip & 1 else 1].copy()
            art[..., 3] = np.rint(art[..., 3] * opacity)
            canvas.alpha_composite(Image.fromarray(art), (x, y))
        whole.paste(canvas, (left * size, top * size))
    return np.asarray(whole)


def _tiles(rules, rule, cells, cell, origin, area_seed, closed):
    x, y, seed = cell[0] - origin[0], cell[1] - origin[1], area_seed + rule.seed
    for flip in [0] + [1] * rule.flip_x + [2] * rule.flip_y + [3] * (rule.flip_x and rule.flip_y):
        signs = -1 if flip & 1 else 1, -1 if flip & 2 else 1
        if _fits(rules, rule, cells, *cell, signs) and _applies(rule, area_seed, x, y):
            variant = rule.variants[dice(seed + flip, x, y, len(rule.variants))]
            across = rule.offset_x[0] + dice(seed + flip, x, y, rule.offset_x[1] - rule.offset_x[0] + 1)
            down = rule.offset_y[0] + dice(seed + 1, x, y, rule.offset_y[1] - rule.offset_y[0] + 1)
            for tile in variant.tiles:
                left = cell[0] * rules.pixels + signs[0] * (tile.x + across)
                top = cell[1] * rules.pixels + signs[1] * (tile.y + down)
                yield tile.index, tile.flip ^ flip, rule.opacity, left, top
            if rule.stops or variant.stops:
                closed.add(cell)
            if rule.stops:
                return


def random_rules(rng, count, size, *, areas=False):
    """Over blocks 1, 2 and 19, for a world of 8 px cells."""

    def pick(*values):
        return values[rng.integers(len(values))]

    def ask():
        x, y = rng.integers(-1, 2, 2).tolist() if rng.random() < 0.7 else rng.integers(-4, 5, 2).tolist()
        return Ask(x, y, pick(0, 0, 1, 2), pick(None, None, "rock"), pick(False, True))

    def variant():
        places = pick([(0, 0)], [(0, 0)], [(0, 0), (8, 0), (4, -19)])
        tiles = (Tile(1, int(rng.integers(200)), x, y, pick(0, 0, 1, 2)) for x, y in places)
        return Variant(tuple(tiles), pick(False, False, True))

    def rule():
        return LayerRule(
            pattern=tuple(ask() for _ in range(pick(1, 2, 3, 4))),
            variants=tuple(variant() for _ in range(pick(0, 1, 1, 2, 3))),
            on=rng.random() < 0.9,
            stops=pick(True, False),
            flip_x=pick(True, False),
            flip_y=pick(True, False, False),
            chance=pick(1, 1, 0.07, 0.5),
            seed=int(rng.integers(2**31)),
            every=pick((1, 1), (1, 1), (2, 3), (3, 1)),
            start=pick((0, 0), (1, 2)),
            checker=pick("none", "rows", "columns"),
            noise=pick(None, None, Noise(pick(1, 5, 12), seed=int(rng.integers(999)))),
            offset_x=pick((0, 0), (0, 0), (-2, 1), (9, 9)),
            offset_y=pick((0, 0), (0, 0), (-1, 1)),
            opacity=pick(1, 1, 0.4),
            outside=pick("edge", "fail", 0, 1),
        )

    groups = [RuleGroup(f"group {n}", tuple(rule() for _ in range(count // 3))) for n in range(4)]
    groups[1] = replace(groups[1], on=False)
    rules = LayerRules(
        BLOCKS, 8, tuple(groups), (BlockSet("rock", (1, 19)),), int(rng.integers(2**31)), (20, -7)
    )
    if not areas:
        return rules
    width, height = size
    levels = (
        Area("a", (0, 0, width // 2, height), 5),
        Area("b", (width // 2, 3, width // 2 - 2, height - 5), 6),
    )
    return replace(rules, areas=levels, groups=(replace(groups[0], only_in=(1,)), *groups[1:]))


def with_rules(world, rules):
    world.set_spec(replace(world.spec, layers=(*world.spec.layers, Layer(RULED, "ruled", rules=rules))))
    return world
