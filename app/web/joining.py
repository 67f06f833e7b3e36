"""A script or style sheet joined with all that it imports. As 200 files, they took half of the time to open.

The editor's modules keep to a few forms of import and export, and to no cycle, so patterns suffice.
"""

import posixpath
import re
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from |\* as (\w+) from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def joined_script(entry: Path) -> str:
    """One module, with the exports of `entry`. It also exports `modules`, which has everyone's by path."""
    functions: dict[str, str] = {}

    def add(name: str) -> list[str]:
        def imported(found: re.Match[str]) -> str:
            names, whole, relative = found.groups()
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if other not in functions:
                add(other)
            return f'const {whole or "{" + (names or "").replace(" as ", ": ") + "}"} = modules["{other}"];'

        source = _IMPORT.sub(imported, (entry.parent / name).read_text("utf-8"))
        exports, body = _EXPORT.findall(source), _EXPORT.sub("", source)
        functions[name] = (
            f'modules["{name}"] = (function () {{\n{body}return {{{", ".join(exports)}}};\n}})();'
        )
        return exports

    last = f'export const {{{", ".join(add(entry.name))}}} = modules["{entry.name}"];'
    return "\n".join(["export const modules = {};", *functions.values(), last])


def joined_styles(entry: Path) -> str:
    return _STYLE_IMPORT.sub(lambda found: joined_styles(entry.parent / found[1]), entry.read_text("utf-8"))
