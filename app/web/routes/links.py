"""From an edit to the game: a world's linked folders, and its live link."""

import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from flask import Blueprint, Response, abort, current_app, request

from ...errors import CenoteError
from ...formats.exporting import chosen_format, export_world, make_folder
from ...formats.game.data_file import DataFile, whole_data_file
from ...formats.remembered import changing, exports_of, forget, recall, remember
from ...formats.writing import ExportOptions
from ...live.game_link import GameLink
from ...live.linked_folders import LinkedFolders
from ...progress import Progress
from ...world.fields import Record
from ...world.history import History
from ...world.store import glance
from ..context import body, json_response, library, start_job
from ..guard import opened_by_key
from ..wire import socket_route

blueprint = Blueprint("links", __name__)

MAX_GAMES = 16
"""Each holds a thread of the server."""

_games: dict[GameLink, str] = {}
"""The running games, with the identity of each one's world."""


class LinkRequest(Record, frozen=True):
    folder: str
    format: str
    options: ExportOptions = ExportOptions()


class UnlinkRequest(Record, frozen=True):
    out: str


class LiveLinkRequest(Record, frozen=True):
    on: bool


@blueprint.get("/api/worlds/<name>/links")
def list_links(name: str) -> Response:
    """A shared server tells nothing of its folders."""
    identity, folders = _identity(name), current_app.extensions["linked_folders"]
    exports = [
        {
            "out": each.out,
            "folder": str(Path(each.out).parent),
            "format": each.format,
            "engine": each.options.engine,
            "linked": each.linked,
            "error": folders.error_of(each),
        }
        for each in (exports_of(identity, library().path(name)) if folders else [])
    ]
    games = list(_games.values()).count(identity)
    return json_response(
        {"exports": exports if folders else None, "key": recall().keys.get(identity), "games": games}
    )


@blueprint.post("/api/worlds/<name>/links")
def link_folder(name: str) -> Response:
    _folders()
    worlds, wanted = library(), body(LinkRequest)
    folder = _full_path(wanted.folder)
    format = chosen_format(folder, wanted.format, wanted.options)
    out = folder / f"{worlds.path(name).stem}{format.ending}"

    def work(progress: Progress) -> dict[str, Any]:
        with worlds.read(name) as world:
            make_folder(folder)
            export_world(world, out, format.name, wanted.options, progress)
            remember(world, out, format.name, wanted.options, link=True)
            return {"folder": str(folder), "damaged": world.damaged()}

    return start_job(work)


@blueprint.delete("/api/worlds/<name>/links")
def unlink_folder(name: str) -> Response:
    """The files stay."""
    out = body(UnlinkRequest).out
    with _folders().turn:
        forget([each for each in exports_of(_identity(name), library().path(name)) if each.out == out])
    return list_links(name)


@blueprint.put("/api/worlds/<name>/live-link")
def switch_live_link(name: str) -> Response:
    identity, on = _identity(name), body(LiveLinkRequest).on
    with changing() as memory:
        if on:
            memory.keys.setdefault(identity, secrets.token_urlsafe(18))
        else:
            memory.keys.pop(identity, None)
    for game, its_world in list(_games.items()):
        if its_world == identity and not on:
            game.close()
    return list_links(name)


@socket_route(blueprint, "/worlds/<name>/link")
def live_link(name: str) -> Iterator[GameLink]:
    if not _has_key(name):
        abort(403, "the live link needs its key; turn it on in the export dialog, and copy its address")
    if len(_games) >= MAX_GAMES:
        raise CenoteError(f"at most {MAX_GAMES} games can be linked at once")
    worlds = library()

    def export() -> DataFile:
        with worlds.read(name) as world:
            History(world).reset()
            return whole_data_file(world)

    live = worlds.live(name)
    game = GameLink(live, request.args.get("edition", ""), export)
    _games[game] = live.world.store.identity
    try:
        yield game
    finally:
        del _games[game]


@opened_by_key(f"{blueprint.name}.live_link")
def _has_key(name: str) -> bool:
    try:
        key = recall().keys.get(_identity(name))
    except CenoteError:
        return False
    return key is not None and secrets.compare_digest(request.args.get("key", "").encode(), key.encode())


def _identity(name: str) -> str:
    return glance(library().path(name)).identity


def _folders() -> LinkedFolders:
    if (folders := current_app.extensions["linked_folders"]) is None:
        abort(403, "a shared server links no folders; run cenote export --watch on its machine instead")
    return cast(LinkedFolders, folders)


def _full_path(typed: str) -> Path:
    # A path copied from a file manager may come in quotes.
    text = typed.strip().strip('"')
    try:
        folder = Path(text).expanduser()
        if folder.is_absolute():
            return folder.resolve()
    except (ValueError, RuntimeError, OSError) as error:
        raise CenoteError(f"{text[:200]!r} cannot be a folder's path") from error
    raise CenoteError(f"give the folder's full path, such as {Path.home() / 'my-game'}")
