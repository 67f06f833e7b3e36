"""The `classic` rules, a cell at a time, and random worlds to try them on."""

import numpy as np

from cenote.liquids.board import coins
from cenote.world.noise import position_hash
from cenote.world.spec import BLOCKS, LIQUIDS


def fill_world(world, blocks, liquids):
    world.write(BLOCKS, world.spec.bounds, blocks)
    world.write(LIQUIDS, world.spec.bounds, liquids)
    return world


def random_cells(random, width, height, kinds=6):
    """Blocks and liquids: blotches of rock, pools and spray, in proportions that vary."""

    def blotches(share):
        scale = int(random.choice([1, 2, 5, 17]))
        coarse = random.random((height // scale + 1, width // scale + 1)) < share
        return coarse.repeat(scale, 0).repeat(scale, 1)[:height, :width]

    blocks = blotches(random.uniform(0.05, 0.45))
    wet = blotches(random.uniform(0.1, 0.8)) & ~blocks
    return blocks.astype(np.uint16), (wet * random.integers(1, kinds + 1, (height, width))).astype(np.uint8)


def heads(spec, step):
    """Every cell's coin."""
    y, x = np.indices((spec.height, spec.width))
    return (coins(position_hash(x, y // 64, spec.seed), step) >> (63 - y % 64).astype(np.uint64) & 1).tolist()


def classic_step(spec, blocks, liquids, step, active=None):
    """Changes the arrays, and returns the liquids after each phase."""
    running = [
        (x, y) for y, x in np.argwhere(blocks == 0).tolist() if active is None or (x // 64, y // 64) in active
    ]
    cells = dict(zip(running, (liquids.item(y, x) for x, y in running), strict=True))
    phases = []

    def end_phase():
        for (x, y), liquid in cells.items():
            liquids[y, x] = liquid
        phases.append(liquids.copy())

    fallen = set()
    for x, y in reversed(running):
        if cells[x, y] and cells.get((x, y + 1)) == 0:
            cells[x, y + 1], cells[x, y] = cells[x, y], 0
            fallen.add((x, y + 1))
    end_phase()

    cells.update({(x, y): 0 for x, y in running if y >= spec.height - spec.drain_depth})
    end_phase()

    before = {place: liquid for place, liquid in cells.items() if liquid}
    for (x, y), liquid in before.items():
        for reaction in spec.reactions:
            touching = reaction.touching in (before.get((x, y - 1)), before.get((x, y + 1)))
            if reaction.enabled and reaction.liquid == liquid and touching:
                cells[x, y] = reaction.gives_liquid or 0
                if reaction.gives_block:
                    blocks[y, x], liquids[y, x] = reaction.gives_block, 0
                    del cells[x, y]
                break
    end_phase()

    coin, askers = heads(spec, step), {}
    for (x, y), liquid in cells.items():
        if liquid and (x, y) not in fallen and cells.get((x, y + 1)) != 0:
            sides = [side for side in (x - 1, x + 1) if cells.get((side, y)) == 0]
            if sides:
                askers.setdefault((sides[0] if coin[y][x] else sides[-1], y), []).append(x)
    for (x, y), origins in askers.items():
        origin = origins[0] if coin[y][x] else origins[-1]
        cells[x, y], cells[origin, y] = cells[origin, y], 0
    end_phase()
    return phases
