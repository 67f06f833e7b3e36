"""The door through which this machine's scripts edit the worlds that the server has open.

It has a loopback port of its own, since a server behind gunicorn or a proxy does not know its address. A file
beside each open world, which only its owner may read, holds the port and that world's key.
"""

import logging
import os
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import msgspec

from ..edit.command import MAX_COMMAND_BYTES, decode_message
from ..edit.remote import Address, Channel
from ..edit.script import Script
from ..errors import Cancelled, CenoteError
from ..world.writer import door_file
from .live_world import LiveWorld

PATIENCE_SECONDS = 60
"""The tabs' edits wait for a transaction, so one that is silent for this long is rolled back."""
_MAX_GREETING_BYTES = 200

log = logging.getLogger(__name__)


class Door:
    def __init__(self) -> None:
        self._listener: socket.socket | None = None
        self._worlds: dict[str, LiveWorld] = {}
        """By key."""

    def open_to(self, live: LiveWorld) -> None:
        """Until the world closes, which removes the file."""
        if not self._listener:
            self._listener = socket.create_server(("127.0.0.1", 0))
            threading.Thread(target=self._admit, args=(self._listener,), name="door", daemon=True).start()
        self._worlds = {key: other for key, other in self._worlds.items() if not other.is_closing}
        self._worlds[key := secrets.token_hex(32)] = live
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with os.fdopen(os.open(door_file(live.world.store.path), flags, 0o600), "wb") as file:
            file.write(msgspec.json.encode(Address(self._listener.getsockname()[1], key)))

    def close(self) -> None:
        if self._listener:
            with suppress(OSError):
                self._listener.shutdown(socket.SHUT_RDWR)
            self._listener.close()

    def _admit(self, listener: socket.socket) -> None:
        with suppress(OSError):
            while True:
                channel = Channel(listener.accept()[0])
                threading.Thread(target=self._greet, args=(channel,), name="script", daemon=True).start()

    def _greet(self, channel: Channel) -> None:
        with closing(channel), suppress(OSError, CenoteError):
            channel.connection.settimeout(PATIENCE_SECONDS)
            if live := self._worlds.get("".join(map(str, channel.receive(_MAX_GREETING_BYTES)))):
                _Visit(live, channel).serve()


class _Visit:
    def __init__(self, live: LiveWorld, channel: Channel) -> None:
        self._live, self._channel, self._script = live, channel, Script(live.editor)

    def serve(self) -> None:
        client = self._live.join()  # Which keeps the world open.
        try:
            self._channel.send(None, None)
            while True:
                self._channel.connection.settimeout(None)
                request = self._receive()
                self._channel.connection.settimeout(PATIENCE_SECONDS)
                self._live.submit(lambda: self._reply(lambda: self._answer(request))).result()  # noqa: B023
        finally:
            self._live.leave(client)

    def _receive(self) -> list[Any]:
        return self._channel.receive(2 * MAX_COMMAND_BYTES)

    # On the world's thread

    def _reply(self, work: Callable[[], object]) -> None:
        try:
            reply = None, work()
        except CenoteError as error:
            reply = str(error), None  # type: ignore[assignment]
        except OSError:
            raise
        except Exception as error:
            log.exception("a script's command failed")
            reply = f"it failed through a fault in Cenote: {error!r}", None  # type: ignore[assignment]
        self._channel.send(*reply)

    def _answer(self, request: list[Any]) -> object:
        match request:
            case ["do", text]:
                return msgspec.json.encode(self._script.do(decode_message(text)))
            case ["cells", layer, region]:
                cells = self._script.cells(layer, region)
                return cells.shape, cells.dtype.str, cells.tobytes()
            case ["begin", label]:
                with self._script.transaction(label):
                    self._channel.send(None, None)
                    self._serve_transaction()
                return None
        raise CenoteError("the transaction has been rolled back")

    def _serve_transaction(self) -> None:
        while (request := self._receive()) != ["commit"]:
            if request == ["roll back"]:
                raise Cancelled
            try:
                self._live.editor.progress("A script is editing", 0)
            except Cancelled as cancelled:
                raise ConnectionAbortedError from cancelled  # Or the script's next commands would be saved.
            self._reply(lambda: self._answer(request))
