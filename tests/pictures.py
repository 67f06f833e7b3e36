"""A rectangle of a world drawn in one piece, to compare tiles, exports and the page with."""

from cenote.tiles.picture import distinct, drawn_planes, flatten, gather


def draw(look, plane, rect):
    """One plane, whatever its layer's visibility and opacity."""
    used, places = distinct(look.resolve(plane, rect))
    return gather(look.pixels(used), places)


def render(look, rect, planes=None):
    """Planes from back to front, by default all that are visible. Empty cells are transparent."""
    planes = drawn_planes(look.spec) if planes is None else planes
    size = (rect.width * look.cell_size, rect.height * look.cell_size)
    return flatten(look.spec, size, ((plane, draw(look, plane, rect)) for plane in planes))
