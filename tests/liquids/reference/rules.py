"""The rules of the section "A step" that look only at a cell's neighbours."""

from itertools import product

from .chance import coin, hash_of, roll, threshold
from .scene import above, beneath, beside


def fall(scene):
    falling = set()
    for cell in sorted(scene.holding("liquid", "powder"), key=lambda cell: -cell[1]):
        if (scene.is_free(beneath(cell)) or beneath(cell) in falling) and not scene.is_held(cell):
            falling.add(cell)
    arrived = {beneath(cell): scene.drops.pop(cell) for cell in falling}
    scene.drops.update(arrived)
    scene.marked.update(arrived)


def sink(scene):
    moves = [
        (cell, beneath(cell))
        for cell in scene.holding("powder")
        if scene.is_lighter_liquid(beneath(cell), cell) and scene.is_lively(cell) and cell not in scene.marked
    ]
    scene.marked.update(lower for _, lower in scene.carry_out(moves))


def rise(scene):
    moves = [
        (cell, above(cell))
        for cell in scene.holding("gas")
        if scene.is_free(above(cell))
        or (scene.kind(above(cell)) in ("liquid", "powder") and above(cell) not in scene.marked)
    ]
    scene.marked.update(lower for lower, _ in scene.carry_out(moves) if lower in scene.drops)


def sort(scene):
    due = {
        cell
        for cell in scene.holding("liquid")
        if cell not in scene.marked
        and scene.is_lighter_liquid(beneath(cell), cell)
        and coin(scene.seed, *cell, scene.step // 2) == scene.step % 2
    }
    scene.carry_out([(cell, beneath(cell)) for cell in due if above(cell) not in due])


def drain(scene):
    for cell in [(x, y) for x, y in scene.drops if y >= scene.height - scene.drain_depth]:
        del scene.drops[cell]


def springs(scene):
    for spring in scene.springs:
        left, top, material = spring["x"], spring["y"], spring.get("liquid")
        rate = threshold(spring.get("rate", 1))
        columns = [
            x
            for x in range(left, left + spring.get("width", 1))
            if ((hash_of(x, top, scene.seed) >> 48) + scene.step * rate) % 65536 < rate
        ]
        for cell in product(columns, range(top, top + spring.get("height", 1))):
            if not spring.get("takes"):
                if scene.is_free(cell):
                    scene.drops[cell] = material
            elif cell in scene.drops and material in (None, scene.drops[cell]):
                del scene.drops[cell]


def change(scene):
    def fits(rule, cell):
        if rule.cause is None:
            return True
        neighbours = [above(cell), beneath(cell)]
        if rule.sides == "any":
            neighbours += [beside(cell, -1), beside(cell, 1)]
        return any(scene.content(neighbour) == rule.cause for neighbour in neighbours)

    results = {}
    for number, rule in enumerate(scene.changes):
        material, block = rule.subject
        for cell, held in (scene.drops if material else scene.blocks).items():
            is_open = held == (material or block) and cell not in results
            if is_open and fits(rule, cell) and roll(scene.seed, *cell, scene.step, number) < rule.threshold:
                results[cell] = rule.result
    for cell, result in results.items():
        for cells, given in zip((scene.drops, scene.blocks), result, strict=True):
            cells.pop(cell, None)
            if given:
                cells[cell] = given


def choose_sides(scene, cells, may_go):
    """The drops that go, each with the cell that it asked for."""
    askers = {}
    for cell in cells:
        ways = [beside(cell, side) for side in (-1, 1) if may_go(cell, beside(cell, side))]
        if ways:
            askers.setdefault(_by_coin(scene, cell, ways), []).append(cell)
    return [(_by_coin(scene, asked, drops), asked) for asked, drops in askers.items()]


def _by_coin(scene, cell, options):
    """Of two cells, the left one if this cell's coin is heads."""
    return min(options) if len(options) == 1 or scene.is_heads(cell) else max(options)


def slide(scene):
    def yields(cell, powder):
        return scene.is_free(cell) or scene.kind(cell) == "gas" or scene.is_lighter_liquid(cell, powder)

    def may_go(cell, side):
        return (scene.is_free(side) or scene.kind(side) in ("gas", "liquid")) and yields(beneath(side), cell)

    cells = [
        cell
        for cell in scene.holding("powder")
        if cell not in scene.marked and not yields(beneath(cell), cell)
    ]
    scene.carry_out([(cell, beneath(asked)) for cell, asked in choose_sides(scene, cells, may_go)])


def drift(scene):
    cells = [cell for cell in scene.holding("gas") if scene.is_lively(cell)]
    scene.carry_out(
        choose_sides(scene, cells, lambda _, side: scene.is_free(side) or scene.kind(side) == "liquid")
    )


def spread(scene):
    cells = [
        cell
        for cell in scene.holding("liquid")
        if cell not in scene.marked and not scene.is_free(beneath(cell))
    ]
    scene.carry_out(choose_sides(scene, cells, lambda _, side: scene.is_free(side)))
