"""The socket's transport, with a stand-in for the world and pings that come quickly."""

import queue
import threading
from contextlib import closing

import pytest
import websocket
from flask import Blueprint, Flask, abort

from cenote.web import wire
from cenote.web.server import listen


class Echo:
    """Takes a message only while `taking` is set."""

    def __init__(self):
        self.closed, self.outbox = False, queue.SimpleQueue()
        self.taking, self.left = threading.Event(), threading.Event()

    def receive(self, text):
        self.taking.wait()
        self.outbox.put(text.encode())

    def next_messages(self, timeout):
        try:
            return [
                self.outbox.get(timeout=timeout),
                *(self.outbox.get() for _ in range(self.outbox.qsize())),
            ]
        except queue.Empty:
            return []

    def close(self):
        self.closed = True


@pytest.fixture
def peer():
    return Echo()


@pytest.fixture
def connect(peer):
    app, blueprint = Flask(__name__), Blueprint("echo", __name__)
    app.config["SOCK_SERVER_OPTIONS"] = wire.SERVER_OPTIONS | {"ping_interval": 1}

    @wire.socket_route(blueprint, "/<name>")
    def echo(name):
        if name != "echo":
            abort(404)
        yield peer
        peer.left.set()

    app.register_blueprint(blueprint)
    server = listen(app, "127.0.0.1", 0)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield lambda name="echo", **options: closing(
        websocket.create_connection(f"ws://127.0.0.1:{server.port}/{name}", timeout=60, **options)
    )
    server.shutdown()


def test_a_refusal_comes_before_the_upgrade(connect):
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        connect("other")


def test_nothing_is_compressed_and_nothing_follows_the_close_frame(connect, peer):
    with connect(header=["Sec-WebSocket-Extensions: permessage-deflate"]) as ws:
        assert "sec-websocket-extensions" not in ws.getheaders()
        peer.close()
        while ws.recv_frame().opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        assert ws.sock.recv(100) == b""
    assert peer.left.wait(60)


def test_a_stalled_client_that_missed_its_ping_is_closed_like_any_other(connect, peer, monkeypatch):
    monkeypatch.setattr(wire, "STALL_SECONDS", 2)
    with connect() as ws:
        assert ws.recv_frame().opcode == websocket.ABNF.OPCODE_PING  # It goes unanswered.
        peer.outbox.put(bytes(32 * 2**20))
        assert peer.left.wait(60)


def test_a_client_that_keeps_sending_need_not_answer_pings(connect, peer):
    with connect() as ws:
        for _ in range(3):
            ws.send("still here")
            assert ws.recv_frame().opcode == websocket.ABNF.OPCODE_PING
        peer.taking.set()
        assert [ws.recv() for _ in range(3)] == [b"still here"] * 3
