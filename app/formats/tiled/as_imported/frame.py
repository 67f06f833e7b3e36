"""Where a world lies in the map that it goes back to."""

from .. import model
from .baseline import Since


class Frame:
    """A finite map is resized with its world. In an infinite one, every cell stays where it was."""

    def __init__(self, tiled_map: model.Map, since: Since) -> None:
        self._map = tiled_map
        self.cell = (tiled_map.tilewidth, tiled_map.tileheight)
        self.corner = since.origin if tiled_map.infinite else since.baseline.origin
        """The map's cell that is the world's (0, 0)."""
        self.moved = 0j if tiled_map.infinite else self.pixels(*since.moved)
        """How far resizing has moved all that is in the map."""
        self._grown = (0, 0) if tiled_map.infinite else since.grown
        self.is_resized = any(self._grown)
        self.size = self.size_of(model.Layer("tilelayer"))

    def pixels(self, x: float, y: float) -> complex:
        return complex(x * self.cell[0], y * self.cell[1])

    def size_of(self, layer: model.Layer) -> tuple[int, int]:
        width, height = layer.width or self._map.width, layer.height or self._map.height
        return max(1, width + self._grown[0]), max(1, height + self._grown[1])
