"""A browser editor for big, chunked 2D game worlds whose liquids really flow."""

from .api import OpenWorld, create_world, import_world, open_world
from .errors import CenoteError

__all__ = ["CenoteError", "OpenWorld", "create_world", "import_world", "open_world"]
