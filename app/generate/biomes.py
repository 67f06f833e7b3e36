"""Where each biome lies, and how it gives way to the next."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from .noise import Floats, Ints, Mask
from .recipe import Biome, Recipe, Soil


class Biomes:
    def __init__(self, recipe: Recipe, width: int) -> None:
        self.all = recipe.biomes
        ends = list(accumulate(biome.width for biome in self.all))
        self._borders = np.array([width * end / ends[-1] for end in ends[:-1]], np.float32)
        narrowest = min((width * biome.width / ends[-1] for biome in self.all), default=recipe.blend)
        self._blend = min(recipe.blend, narrowest)

    def named(self, names: Sequence[str]) -> list[bool]:
        """For each biome, whether it is one of them."""
        wanted = {name.casefold() for name in names}
        return [biome.name.casefold() in wanted for biome in self.all]

    def places(self, xs: Ints, stray: Floats) -> Ints:
        """Each cell's biome, by its place in `all`. A `stray` from -1 to 1 reaches across a whole border."""
        columns = xs.astype(np.float32) + stray.clip(-1, 1) * (self._blend / 2)
        return np.asarray(np.searchsorted(self._borders, columns, side="right"), np.int64)

    def holds(self, names: Sequence[str], places: Ints) -> Mask:
        return np.array(self.named(names))[places]

    def blended(self, values: Sequence[float], xs: Ints) -> Floats:
        """For each column, its biome's value, which eases into the next one's across their border."""
        mixed = np.full(len(xs), values[0], np.float32)
        for border, left, right in zip(self._borders, values, values[1:], strict=False):
            past = ((xs.astype(np.float32) - border) / self._blend + 0.5).clip(0, 1)
            mixed += (right - left) * past * past * (3 - 2 * past)
        return mixed

    def of(self, field: str, xs: Ints) -> Floats:
        return self.blended([getattr(biome, field) for biome in self.all], xs)


def soils_of(recipe: Recipe) -> list[Soil]:
    owners: list[Recipe | Biome] = [recipe, *recipe.biomes]
    return [owner.soil for owner in owners if owner.soil]
