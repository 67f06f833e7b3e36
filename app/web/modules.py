"""The editor's modules as an import map, so that they come with its page and not in 200 requests.

Each stays the ES module that it is on disk. Only the paths that it imports are made whole addresses.
"""

import functools
import json
import posixpath
import re
from pathlib import Path
from urllib.parse import quote

_IMPORTED = re.compile(r'^((?:import|export|\}) (?:[^"\n]*from )?)"(\.[^"]+)";$', re.MULTILINE)
_UNESCAPED = "!$&'()*+,/:;=?@[]^`{|}> "


def import_map(folder: Path, url: str, entry: str) -> str:
    """Of all in `folder` that its module `entry` leads to. The folder is served at `url`."""
    url = quote(url, ":/[]")
    waiting = list(_module(folder, url, entry)[1])
    imports: dict[str, str] = {}
    for name in waiting:  # It grows meanwhile.
        if f"{url}/{name}" not in imports:
            imports[f"{url}/{name}"], needed = _module(folder, url, name)
            waiting += needed
    return json.dumps({"imports": imports})


def _module(folder: Path, url: str, name: str) -> tuple[str, tuple[str, ...]]:
    return _read(folder, url, name, (folder / name).stat().st_mtime_ns)


@functools.lru_cache(maxsize=1024)
def _read(folder: Path, url: str, name: str, _changed: int) -> tuple[str, tuple[str, ...]]:
    """A module as a URL, and those that it imports."""
    needed = []

    def renamed(found: re.Match[str]) -> str:
        needed.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2])))
        return f'{found[1]}"{url}/{needed[-1]}";'

    source = _IMPORTED.sub(renamed, (folder / name).read_text("utf-8"))
    return "data:text/javascript," + quote(f"{source}//# sourceURL={url}/{name}", _UNESCAPED), tuple(needed)
