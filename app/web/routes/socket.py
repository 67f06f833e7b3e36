"""A world's websocket: commands in, acks and news out."""

import threading
import time
from contextlib import suppress

import msgspec
from flask import Blueprint, Response, request
from simple_websocket import ConnectionClosed, Server

from ...errors import CenoteError
from ...live.client import Client
from ..context import library
from ..wire import CLOSED, websocket

blueprint = Blueprint("socket", __name__)

_POLL_SECONDS = 0.25
_MAX_CLIENT_NAME = 80


@blueprint.route("/worlds/<name>/ws", websocket=True)
def world_socket(name: str) -> Response:
    live = library().live(name)
    client = live.join(request.args.get("client", "")[:_MAX_CLIENT_NAME] or None)
    try:
        with websocket(request.environ) as ws:
            writer = threading.Thread(target=_write, args=(ws, client), name="socket writer", daemon=True)
            writer.start()
            _read(ws, client)
            client.close()
            writer.join(timeout=1)
    finally:
        client.close()
        live.leave(client)
    return Response()


def _read(ws: Server, client: Client) -> None:
    with suppress(ConnectionClosed):
        while not client.closed:
            if (text := ws.receive(timeout=_POLL_SECONDS)) is not None:
                client.receive(text)


def _write(ws: Server, client: Client) -> None:
    try:
        while not client.closed:
            started = time.thread_time()
            for message in client.next_messages(_POLL_SECONDS):
                ws.send(message if isinstance(message, bytes) else msgspec.json.encode(message).decode())
            # Resting as long as it worked lets updates merge, and keeps a wide view from hogging the server.
            time.sleep(min(time.thread_time() - started, _POLL_SECONDS))
    except (*CLOSED, CenoteError):
        pass
    finally:
        client.close()
