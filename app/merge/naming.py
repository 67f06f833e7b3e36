"""What messages call the rows of a world's tables."""

from typing import Any

from ..world.liquid_table import Matter
from ..world.spec import Spec


def row_title(table: str, row: Any, *specs: Spec) -> str:
    """`specs` know the names of what a reaction is about."""
    if table == "reactions":
        return f"the reaction of {_matter(row.subject, specs)} with {_matter(row.cause, specs)}"
    if table == "springs":
        return f"the {'sink' if row.takes else 'spring'} at ({row.x}, {row.y})"
    name = row.label if table == "conflicts" else row.name
    return f"the {table.removesuffix('s').replace('_', ' ')} {name!r}"


def _matter(matter: Matter, specs: tuple[Spec, ...]) -> str:
    id_ = matter.liquid or matter.block
    tables = (spec.liquids if matter.liquid else spec.blocks for spec in specs)
    return next((row.name for rows in tables for row in rows if row.id == id_), str(id_))
