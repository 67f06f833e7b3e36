"""The one family of errors whose messages are written for users."""


class CenoteError(Exception):
    """Something that the user can put right. The message names the cause."""


class NotFound(CenoteError):
    """A world, tile or other named thing that does not exist."""


class StorageError(CenoteError):
    """The world's file could not be read or written."""


class Cancelled(CenoteError):
    """Long work that the user stopped."""

    def __init__(self) -> None:
        super().__init__("cancelled")
