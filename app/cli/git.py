"""`cenote git-setup`, and the commands that it has git call."""

import shlex
import subprocess
import sys
from pathlib import Path

import click

from ..errors import CenoteError
from ..world.world import World
from .frame import FILE, cenote

_LINES = {
    ".gitattributes": ["*.cenote merge=cenote diff=cenote -text"],
    ".gitignore": ["*.cenote-*", "*.cenote.lock", ".cenote-scratch-*/"],
}
_NO_FILE = "/dev/null"
"""As git writes it on every system."""


@cenote.command("git-setup")
def git_setup() -> None:
    """Teach the git repository that you are in to merge and compare worlds. Run it once in every clone."""
    root = Path(_git("rev-parse", "--show-toplevel"))
    # -P, since a game's folder may hold an exported runtime that is called `cenote` too.
    program = f"{shlex.quote(Path(sys.executable).as_posix())} -P -m cenote"
    settings = {
        "merge.cenote.name": "Cenote worlds, cell by cell",
        "merge.cenote.driver": f"{program.replace('%', '%%')} merge --name %P -- %O %A %B",
        "diff.cenote.command": f"{program} git-diff --",
        "diff.cenote.textconv": f"{program} git-text --",
    }
    for name, value in settings.items():
        _git("config", "--local", name, value)
    for name, lines in _LINES.items():
        _add_lines(root / name, lines)
    click.echo(f"git now merges and compares the worlds in {root}. Commit {' and '.join(_LINES)}.")


def _git(*arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", errors="replace")
    except FileNotFoundError:
        raise CenoteError("git is not on the PATH") from None
    if done.returncode:
        raise CenoteError(f"git says: {done.stderr.strip()}")
    return done.stdout.rstrip("\r\n")


def _add_lines(path: Path, lines: list[str]) -> None:
    text = path.read_bytes() if path.exists() else b""
    held = {line.strip() for line in text.removeprefix(b"\xef\xbb\xbf").splitlines()}
    if missing := [line.encode() for line in lines if line.encode() not in held]:
        end = b"\r\n" if b"\r\n" in text else b"\n"
        path.write_bytes(text + end * (text[-1:] not in b"\n") + end.join(missing) + end)


@cenote.command("git-diff", hidden=True)
@click.argument("name")
@click.argument("versions", nargs=-1)
def git_diff(name: str, versions: tuple[str, ...]) -> None:
    """Git gives each version as its file, hash and mode, and none during a conflict."""
    from ..merge.changes import compare

    files = versions[0:6:3]
    if not files:
        lines = ["not merged yet"]
    elif _NO_FILE in files:
        lines = ["added" if files[0] == _NO_FILE else "deleted"]
    else:
        try:
            with World(Path(files[0]), writable=False) as old, World(Path(files[1]), writable=False) as new:
                lines = compare(old, new).lines or ["only its history has changed"]
        except CenoteError as error:
            lines = [str(error)]  # A failure would make git leave out the other files.
    click.echo("\n  ".join([name, *lines]))


@cenote.command("git-text", hidden=True)
@click.argument("path", type=FILE)
def git_text(path: Path) -> None:
    from ..merge.listing import listing

    try:
        with World(path, writable=False) as world:
            click.echo("\n".join(listing(world)))
    except CenoteError as error:
        click.echo(error)
