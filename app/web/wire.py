"""A websocket that is safe to stall, flood and close."""

import functools
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

from ..edit.command import MAX_COMMAND_BYTES

STALL_SECONDS = 30
"""A client that takes in nothing for this long is dropped."""
CLOSED = (ConnectionClosed, OSError, LocalProtocolError)
"""What writing to a finished socket raises. The last is for one whose close frame is stuck behind a stall."""
_PING_SECONDS = 25
_MAX_UNREAD_MESSAGES = 4096


class _Wire:
    """Stands between simple-websocket and the socket, to add what it lacks."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.settimeout(STALL_SECONDS)
        self._connection = connection
        self._sending = threading.Lock()  # Its reader thread writes pings and pongs too.
        self.fileno = connection.fileno
        self.is_flooded: Callable[[], bool] = lambda: False

    def sendall(self, data: bytes) -> None:
        with self._sending:
            self._connection.sendall(data)

    def recv(self, size: int) -> bytes:
        while self.is_flooded():
            time.sleep(0.01)
        return self._connection.recv(size)

    def close(self) -> None:
        """The web server owns the socket, and closes it."""


@contextmanager
def websocket(environ: dict[str, Any]) -> Iterator[Server]:
    name = "gunicorn.socket" if "gunicorn.socket" in environ else "werkzeug.socket"
    wire = _Wire(environ[name])
    # Messages are compact already, and deflating them costs more than it saves.
    plain = {key: value for key, value in environ.items() if key != "HTTP_SEC_WEBSOCKET_EXTENSIONS"}
    ws = Server(
        plain | {name: wire},
        receive_bytes=2**16,
        ping_interval=_PING_SECONDS,
        max_message_size=2 * MAX_COMMAND_BYTES,
        thread_class=functools.partial(threading.Thread, daemon=True),
    )
    wire.is_flooded = lambda: ws.connected and _is_too_much(list(ws.input_buffer))
    try:
        yield ws
    finally:
        with suppress(*CLOSED):
            ws.close()
        ws.connected = False
        ws.thread.join(timeout=1)
        # Otherwise an HTTP response would follow the close frame, which browsers log as an error.
        with suppress(OSError):
            environ[name].shutdown(socket.SHUT_RDWR)


def _is_too_much(unread: list[str | bytes]) -> bool:
    return len(unread) > _MAX_UNREAD_MESSAGES or sum(map(len, unread)) > MAX_COMMAND_BYTES
