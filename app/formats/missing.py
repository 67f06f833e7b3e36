"""Files that a map names and that are not there. One refusal names them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import CenoteError

_LISTED = 100


class Wanted(NamedTuple):
    what: str
    reference: str
    named_in: str

    def __str__(self) -> str:
        return f"the {self.what} {self.reference!r}, named in {self.named_in}"


class MissingFiles(CenoteError):
    def __init__(self, files: list[Wanted], advice: str = "") -> None:
        self.files, self.advice = list(dict.fromkeys(files)), advice
        first, *others = self.files
        if others:
            listed = "; ".join(map(str, self.files[:_LISTED])) + "; ..." * (len(self.files) > _LISTED)
            advice = advice.replace("the two", "them all")
            super().__init__(f"{len(self.files):,} files are missing: {listed}{advice}")
        else:
            super().__init__(f"{first}, is missing{advice}")


class Search:
    """Lets a reader go on looking for files after one is missing."""

    def __init__(self) -> None:
        self.failures: list[MissingFiles] = []

    @contextmanager
    def going_on(self) -> Iterator[None]:
        try:
            yield
        except MissingFiles as failure:
            self.failures.append(failure)

    def refuse_if_failed(self) -> None:
        if self.failures:
            files = [file for failure in self.failures for file in failure.files]
            raise MissingFiles(files, self.failures[0].advice)
