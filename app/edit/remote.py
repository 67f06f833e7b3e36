"""A script on a world that a running server has open. `live/door.py` is the other end."""

import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ..errors import CenoteError
from ..progress import Progress, silent
from ..world.fields import Box
from ..world.grid import Cells
from ..world.world import World
from ..world.writer import Busy, door_file
from .editor import Editor
from .script import Script

_GREETING_SECONDS = 10


class Address(msgspec.Struct):
    """What a world's door file holds. The port is on this machine's loopback address."""

    port: int
    key: str


class Channel:
    """Messages in MessagePack, each after its length."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self._incoming = connection, connection.makefile("rb")

    def send(self, *parts: object) -> None:
        data = msgspec.msgpack.encode(parts)
        self.connection.sendall(len(data).to_bytes(4) + data)

    def receive(self, limit: int = 2**32) -> list[Any]:
        if (length := int.from_bytes(self._incoming.read(4))) > limit:
            raise ConnectionError
        try:
            return msgspec.msgpack.decode(self._incoming.read(length), type=list)
        except msgspec.DecodeError as error:  # Which is also how the end of the stream shows.
            raise ConnectionError from error

    def close(self) -> None:
        self._incoming.close()
        self.connection.close()


class RemoteScript:
    """It has the methods of `Script`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        address = msgspec.json.decode(door_file(path).read_bytes(), type=Address)
        self._channel = Channel(socket.create_connection(("127.0.0.1", address.port), _GREETING_SECONDS))
        self._ask(address.key)
        self._channel.connection.settimeout(None)

    def do(self, message: Mapping[str, Any]) -> dict[str, Any]:
        return dict(msgspec.json.decode(self._ask("do", msgspec.json.encode(message))))

    @contextmanager
    def transaction(self, label: str | None) -> Iterator[None]:
        self._ask("begin", label)
        try:
            yield
        except Exception:
            with suppress(CenoteError):
                self._ask("roll back")
            raise
        except BaseException:
            self.close()  # An answer may be half read. Hanging up rolls back too.
            raise
        self._ask("commit")

    def cells(self, layer: str, region: Box | None) -> Cells:
        shape, dtype, data = self._ask("cells", layer, region)
        return np.frombuffer(data, dtype).reshape(shape).copy()

    def reading(self) -> World:
        """The world as it is saved."""
        return World(self._path, writable=False)

    def close(self) -> None:
        self._channel.close()

    def _ask(self, *request: object) -> Any:
        try:
            self._channel.send(*request)
            error, answer = self._channel.receive()
        except (OSError, ValueError) as failure:
            raise CenoteError(f"the editor no longer has {self._path.name} open; open it again") from failure
        if error:
            raise CenoteError(error)
        return answer


def open_script(path: Path, progress: Progress = silent) -> Script | RemoteScript:
    """Write a world: directly or, if a server has it open, through that."""
    try:
        editor = Editor(World(path))
    except Busy:
        with suppress(OSError, ValueError, CenoteError):
            return RemoteScript(path)
        raise
    editor.progress = progress
    return Script(editor)
