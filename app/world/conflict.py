"""Where a merge found that two versions of a world disagree."""

from typing import Literal

from .fields import Box, Record

Branch = Literal["ours", "theirs"]


class Conflict(Record, frozen=True, omit_defaults=False):
    """The world shows one version, and keeps the other as an asset."""

    id: int
    label: str
    asset: str
    shows: Branch
    box: Box | None
    art: tuple[str, ...]
    """The assets that the other version uses."""
