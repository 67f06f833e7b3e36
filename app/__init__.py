"""A browser editor for big, chunked 2D game worlds whose liquids really flow."""

import importlib
from typing import TYPE_CHECKING

from .errors import CenoteError

if TYPE_CHECKING:
    from .api import OpenWorld, create_world, import_world, open_world

__all__ = ["CenoteError", "OpenWorld", "create_world", "import_world", "open_world"]


def __getattr__(name: str) -> object:
    """The editor is loaded when first used, so that a command that needs none starts sooner."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(".api", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
