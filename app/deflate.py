"""zlib's functions, from ISA-L where that has a wheel: it is several times as fast."""

import zlib as zlib
from contextlib import suppress
from typing import TYPE_CHECKING

if not TYPE_CHECKING:
    with suppress(ImportError):
        from isal import isal_zlib as zlib  # noqa: F401
