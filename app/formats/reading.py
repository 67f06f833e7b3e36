"""What every reader is given: the file, the user's choices, and a report to fill in."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..progress import Progress
from ..world.fields import Record
from .sources import Source

_MAX_NOTES = 200


class ImportOptions(Record, frozen=True):
    solid: str | None = None
    """The Tiled layer or LDtk IntGrid that becomes `blocks`, or `none`."""
    colours: dict[str, str] = {}  # noqa: RUF012  (msgspec copies it)
    """For a sketch: from `#rrggbb` to the name or id of a block, the name of a liquid, or `empty`."""
    map: str | None = None
    """Which map to take from a zip that holds several."""
    live_rules: bool = False
    """Whether LDtk's auto layers become rule layers, or plain tiles."""


class SketchColour(Record, frozen=True):
    colour: str
    cells: int
    becomes: str


class Choices(Record, frozen=True, omit_defaults=False):
    """What the user can choose for one file, with the defaults."""

    layers: tuple[str, ...] = ()
    solid: str | None = None
    colours: tuple[SketchColour, ...] = ()
    materials: dict[Literal["blocks", "liquids"], list[str]] = {}  # noqa: RUF012
    has_rules: bool = False


@dataclass
class Report:
    """What an import made, and what it had to change or leave out."""

    summary: str = ""
    facts: list[str] = field(default_factory=list)
    """Choices that were made, such as the solid layer."""
    _counts: Counter[str] = field(default_factory=Counter)

    def note(self, text: str) -> None:
        """Record something that was changed or left out."""
        if text not in self._counts and len(self._counts) >= _MAX_NOTES:
            text = "Further things of these kinds were changed or left out."
        self._counts[text] += 1

    @property
    def notes(self) -> list[str]:
        return [text if count == 1 else f"{text} ({count:,} times)" for text, count in self._counts.items()]

    def text(self) -> str:
        lines = [self.summary, *self.facts]
        if self.notes:
            lines += ["Changed or left out:", *(f"  - {note}" for note in self.notes)]
        return "\n".join(lines)


@dataclass(frozen=True)
class Import:
    """One import. Its reader makes `target` with `World.create`."""

    source: Source
    target: Path
    options: ImportOptions
    report: Report
    progress: Progress


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
