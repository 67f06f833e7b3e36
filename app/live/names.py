"""World names, which are file names too."""

import re
import unicodedata

from ..errors import CenoteError

MAX_NAME_BYTES = 180
_FORBIDDEN = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\..*)?", re.IGNORECASE)


def checked_name(text: str) -> str:
    """A name that is one plain file name on Linux, macOS and Windows alike."""
    name = unicodedata.normalize("NFC", text).strip()
    if not name:
        raise CenoteError("a world needs a name")
    if found := _FORBIDDEN.search(name):
        raise CenoteError(f"a world's name cannot contain {found[0]!r}")
    if name.startswith(".") or name.endswith("."):
        raise CenoteError("a world's name cannot start or end with a dot")
    if _WINDOWS_DEVICE.fullmatch(name):
        raise CenoteError(f"Windows reserves the name {name!r}")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise CenoteError(f"a world's name is at most {MAX_NAME_BYTES} bytes long")
    return name


def is_listed(file_name: str) -> bool:
    """Hidden files are not, nor those whose name is not Unicode text, which no address could lead to."""
    return not file_name.startswith(".") and not re.search(r"[\ud800-\udfff]", file_name)


def suffixed(name: str, suffix: str) -> str:
    """The name is cut short where both would not fit."""
    return name.encode()[: MAX_NAME_BYTES - len(suffix.encode())].decode(errors="ignore") + suffix


def folded(name: str) -> str:
    """The same for two names that some file system would take for one."""
    return unicodedata.normalize("NFC", name).casefold()
