"""Websocket routes, on flask-sock, that are safe to stall, flood and close."""

import functools
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Protocol

import msgspec
from flask import Blueprint, g, request
from flask_sock import Sock
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

from ..edit.command import MAX_COMMAND_BYTES
from ..errors import CenoteError

STALL_SECONDS = 30
"""A client that takes in nothing for this long is dropped."""
SERVER_OPTIONS = {
    "receive_bytes": 2**16,
    "ping_interval": 25,
    "max_message_size": 2 * MAX_COMMAND_BYTES,
    "thread_class": functools.partial(threading.Thread, daemon=True),
}
_CLOSED = (ConnectionClosed, OSError, LocalProtocolError)
"""What writing to a finished socket raises. The last is for one whose close frame is stuck behind a stall."""
_MAX_UNREAD_MESSAGES = 4096
_POLL_SECONDS = 0.25


class Peer(Protocol):
    """The server's side of a conversation. One thread calls `receive`, and another `next_messages`."""

    @property
    def closed(self) -> bool: ...

    def receive(self, text: str | bytes) -> None: ...

    def next_messages(self, timeout: float) -> Sequence[bytes | msgspec.Struct | dict[str, Any]]: ...

    def close(self) -> None: ...


def socket_route(blueprint: Blueprint, path: str) -> Callable[[Callable[..., Iterator[Peer]]], None]:
    """Make a socket's route of a generator that yields the peer, and tidies up when the socket has closed.

    It starts before the upgrade, so an error that it raises is a plain HTTP answer.
    """

    def register(join: Callable[..., Iterator[Peer]]) -> None:
        endpoint = f"{blueprint.name}.{join.__name__}"

        @blueprint.before_request
        def admit() -> None:
            if request.endpoint == endpoint and request.method == "GET":
                g.leaving = ExitStack()
                g.peer = g.leaving.enter_context(contextmanager(join)(**request.view_args or {}))
                g.leaving.callback(g.peer.close)
                g.wire = _Wire(request.environ)

        def converse(ws: Server, **_: object) -> None:
            with g.wire.carrying(ws):
                writer = threading.Thread(
                    target=_write, args=(ws, g.wire, g.peer), name="socket writer", daemon=True
                )
                writer.start()
                _read(ws, g.peer)
                g.peer.close()
                writer.join(timeout=1)

        @blueprint.teardown_request
        def leave(_: BaseException | None) -> None:
            g.pop("leaving", ExitStack()).close()

        Sock().route(path, bp=blueprint, endpoint=join.__name__)(converse)

    return register


def _read(ws: Server, peer: Peer) -> None:
    with suppress(ConnectionClosed):
        while not peer.closed:
            if (text := ws.receive(timeout=_POLL_SECONDS)) is not None:
                peer.receive(text)


def _write(ws: Server, wire: "_Wire", peer: Peer) -> None:
    try:
        while not peer.closed:
            started = time.thread_time()
            messages = peer.next_messages(_POLL_SECONDS)
            with wire.in_one_write():
                for message in messages:
                    ws.send(message if isinstance(message, bytes) else msgspec.json.encode(message).decode())
            # Resting as long as it worked lets updates merge, and keeps a wide view from hogging the server.
            time.sleep(min(time.thread_time() - started, _POLL_SECONDS))
    except (*_CLOSED, CenoteError):
        pass
    finally:
        peer.close()


class _Wire:
    """Takes the socket's place in the environ, where flask-sock looks for it, to add what that lacks."""

    def __init__(self, environ: dict[str, Any]) -> None:
        name = "gunicorn.socket" if "gunicorn.socket" in environ else "werkzeug.socket"
        self._connection: socket.socket = environ[name]
        self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection.settimeout(STALL_SECONDS)
        self._sending = threading.RLock()  # The library's reader thread writes pings and pongs too.
        self._held: list[bytes] | None = None
        self._ws: Server | None = None
        self.fileno = self._connection.fileno
        environ[name] = self
        # Messages are compact already, and deflating them costs more than it saves.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)

    @contextmanager
    def carrying(self, ws: Server) -> Iterator[None]:
        self._ws = ws
        try:
            yield
        finally:
            with suppress(*_CLOSED):
                ws.close()
            ws.connected = False
            ws.thread.join(timeout=1)
            # Otherwise an HTTP response would follow the close frame, which browsers log as an error.
            with suppress(OSError):
                self._connection.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def in_one_write(self) -> Iterator[None]:
        """So a browser wakes once for an ack and the news before it, and draws no frame between them."""
        with self._sending:
            self._held = []
            try:
                yield
            finally:
                held, self._held = self._held, None
            if held:
                self._connection.sendall(b"".join(held))

    def sendall(self, data: bytes) -> None:
        with self._sending:
            if self._held is None:
                self._connection.sendall(data)
            else:
                self._held.append(data)

    def recv(self, size: int) -> bytes:
        if ws := self._ws:
            while ws.connected and _is_too_much(list(ws.input_buffer)):
                time.sleep(0.01)
            # Any data shows that the client is there. Its pong may be queued behind thousands of commands.
            ws.pong_received = True
        return self._connection.recv(size)

    def close(self) -> None:
        """The web server owns the socket, and closes it."""


def _is_too_much(unread: list[str | bytes]) -> bool:
    return len(unread) > _MAX_UNREAD_MESSAGES or sum(map(len, unread)) > MAX_COMMAND_BYTES
