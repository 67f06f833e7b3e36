"""A world's websocket: commands in, acks and news out."""

from collections.abc import Iterator

from flask import Blueprint, request

from ...live.conversation import Conversation
from ...live.sheet_watcher import watch_sheets
from ..context import is_shared, library
from ..wire import socket_route

blueprint = Blueprint("socket", __name__)

_MAX_CLIENT_NAME = 80


@socket_route(blueprint, "/worlds/<name>/ws")
def world_socket(name: str) -> Iterator[Conversation]:
    identity = request.args.get("world") or None
    live = library().find(identity, name) if identity else library().live(name)
    client = live.join(request.args.get("client", "")[:_MAX_CLIENT_NAME] or None, identity)
    try:
        if not is_shared():
            watch_sheets(live)
        yield Conversation(live, client)
    finally:
        live.leave(client)
