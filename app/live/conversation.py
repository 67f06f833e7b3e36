"""One socket's commands, acks and news. It knows nothing of the transport."""

import logging
import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

from ..edit.command import Command, Query, Result, commands, decode_message, parse
from ..errors import CenoteError, StorageError
from .client import Client
from .command import LiveCommand
from .feed import Feed, Message, feeds
from .live_world import LiveWorld
from .messages import Hello

MAX_UNACKNOWLEDGED = 1024
_TABS_AT_FULL_RATE = 2
_PAUSE_A_TAB, _LONGEST_PAUSE = 0.015, 0.1

log = logging.getLogger(__name__)


class Conversation:
    """The reader thread calls `receive`; the writer thread calls `next_messages`."""

    def __init__(self, live: LiveWorld, client: Client) -> None:
        self._live, self._client = live, client
        self._acks: deque[dict[str, Any]] = deque()
        self._room = threading.Semaphore(MAX_UNACKNOWLEDGED)
        self._feeds: list[Feed] = []
        self._answered = threading.Event()
        self._next_news = 0.0

    @property
    def closed(self) -> bool:
        return self._client.closed

    def receive(self, text: str | bytes) -> None:
        """Take a message. This waits while too many of its commands are unanswered."""
        while not self._room.acquire(timeout=1):
            if self.closed:
                return
        number = None
        try:
            message = decode_message(text)
            number = _id_of(message)
            command = parse(message)
        except CenoteError as error:
            refusal = {"ack": number, "error": str(error)}
            # Through the queue, so that acks keep the order of their commands.
            self._live.submit(lambda: self._acknowledge(refusal))
            return
        if isinstance(command, LiveCommand) and command.immediate:
            self._answer(number, command)
            self._client.wake()
        else:
            self._live.submit(lambda: self._answer(number, command))

    def next_messages(self, timeout: float) -> Sequence[Message | dict[str, Any]]:
        """Wait for news. An ack comes after the news of what its command changed."""
        self._answered.wait(self._next_news - time.monotonic())
        if not self._client.wait(timeout):
            return []
        self._answered.clear()
        self._next_news = time.monotonic() + self._pause()
        acks = [self._acks.popleft() for _ in range(len(self._acks))]
        if acks:
            self._room.release(len(acks))
        return [*self._news(), *acks] if self._client.window and not self.closed else acks

    def close(self) -> None:
        self._client.close()

    def _pause(self) -> float:
        """Among many tabs or to a busy one, news that no ack waits for comes less often."""
        if (test := self._live.playtest) and test.client is self._client:
            return 0
        tabs = sum(client.window is not None for client in self._live.clients)
        return max(self._client.pause, min(_LONGEST_PAUSE, _PAUSE_A_TAB * (tabs - _TABS_AT_FULL_RATE)))

    def _acknowledge(self, ack: dict[str, Any]) -> None:
        self._acks.append(ack)
        self._answered.set()

    def _news(self) -> list[Message]:
        news: list[Message] = []
        if self._client.knows_nothing:
            self._client.knows_nothing = False
            self._client.drop_feeds()
            self._feeds = [kind(self._live, self._client) for kind in feeds()]
            news.append(Hello(_saved_ops()))
        return news + [message for feed in self._feeds for message in feed.messages()]

    def _answer(self, number: int | str | None, command: Command) -> None:
        result: Result
        try:
            if isinstance(command, LiveCommand):
                result = command.handle(self._live, self._client)
            else:
                result = self._live.execute(command, self._client, number)
        except StorageError as error:
            result = {"error": str(error), "unsaved": True}
        except CenoteError as error:
            result = {"error": str(error)}
        except Exception as error:
            log.exception("%s failed", command.op)
            result = {"error": f"{command.op} failed through a fault in Cenote: {error!r}"}
        self._acknowledge({"ack": number, **(result or {})})


def _saved_ops() -> list[str]:
    """The commands that change the file, and so would be lost with a page that closed before their ack."""
    return [op for op, kind in commands().items() if not issubclass(kind, Query | LiveCommand)]


def _id_of(message: dict[str, Any]) -> int | str | None:
    number = message.get("id")
    number = int(number) if isinstance(number, float) and number.is_integer() else number
    if number is None or isinstance(number, str) or (isinstance(number, int) and abs(number) < 2**63):
        return number
    raise CenoteError("a command's id is a whole number or a string")
