import socket
import threading
import time
from contextlib import suppress

import pytest
from wsproto import ConnectionState

from cenote.web import wire

UPGRADE = {
    "HTTP_HOST": "localhost",
    "HTTP_CONNECTION": "Upgrade",
    "HTTP_UPGRADE": "websocket",
    "HTTP_SEC_WEBSOCKET_KEY": "A" * 22 + "==",
    "HTTP_SEC_WEBSOCKET_VERSION": "13",
}


@pytest.fixture
def connection():
    """The server's end, and the client's."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        theirs = socket.create_connection(listener.getsockname())
        with theirs, listener.accept()[0] as ours:
            yield ours, theirs


def test_a_stalled_client_that_missed_its_ping_is_closed_like_any_other(connection, monkeypatch):
    ours, theirs = connection
    monkeypatch.setattr(wire, "_PING_SECONDS", 0.5)

    def fill_the_line():
        with suppress(*wire.CLOSED):
            ws.send(bytes(32 * 2**20))

    with wire.websocket(UPGRADE | {"werkzeug.socket": ours}) as ws:
        while not theirs.recv(4096).endswith(b"\x89\x00"):  # The ping, which goes unanswered.
            pass
        (writer := threading.Thread(target=fill_the_line)).start()
        while ws.ws.state is ConnectionState.OPEN:
            time.sleep(0.01)
        with pytest.raises(wire.CLOSED):
            ws.send("late")
    writer.join(timeout=10)
    assert not writer.is_alive()
