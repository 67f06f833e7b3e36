"""A real server in a process of its own, and a real socket to it."""

import itertools
import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from urllib.parse import quote

import websocket

from cenote.tiles.builtin import with_builtin_tileset
from cenote.world.spec import Spec
from cenote.world.world import World


def add_world(folder, name="test", width=200, height=200, **fields):
    """An empty world with the built-in blocks. Keywords are fields of `Spec`."""
    path = folder / f"{name}.cenote"
    with World.create(path, Spec(width, height, **fields)) as draft:
        with_builtin_tileset(draft)
    return path


class Server:
    def __init__(self, folder, *options, **popen):
        self.folder, self.port, self._options, self._popen = folder, 0, options, popen
        self.start()

    def start(self):
        """Also restarts it, on the same port."""
        command = [sys.executable, "-m", "cenote", "serve", "--no-browser", "--worlds", self.folder]
        command += ["--port", str(self.port), *self._options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **self._popen)
        self.link = self.process.stdout.readline().split()[-1]
        self.port = int(re.search(r":(\d+)/", self.link)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def request(self, path, data=None, method=None, headers=None):
        """Returns the status, headers and body, whatever the status. `data` is sent as JSON."""
        body = None if data is None else json.dumps(data).encode()
        request = urllib.request.Request(self.url + quote(path, "/?=&,%"), body, headers or {}, method=method)
        try:
            with urllib.request.urlopen(request, timeout=60) as response:
                return response.status, response.headers, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.headers, error.read()

    def socket(self, name="test", query="", **options):
        return Socket(f"ws://127.0.0.1:{self.port}/worlds/{quote(name)}/ws{query}", **options)

    def read(self, name="test"):
        """The world as it is stored now."""
        return World(self.folder / f"{name}.cenote", writable=False)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()


class Socket:
    def __init__(self, url, **options):
        self.ws = websocket.create_connection(url, timeout=60, **options)
        self.news = []
        """Every message received that was not an ack."""
        self.ids = itertools.count(1)

    def send(self, op, /, **fields):
        message = {"id": next(self.ids), "op": op, **fields}
        self.ws.send(json.dumps(message))
        return message["id"]

    def receive(self):
        message = self.ws.recv()
        if message == "":
            raise websocket.WebSocketConnectionClosedException
        message = message if isinstance(message, bytes) else json.loads(message)
        if isinstance(message, bytes) or "ack" not in message:
            self.news.append(message)
        return message

    def until(self, **wanted):
        """The next JSON message that has these fields."""
        while True:
            message = self.receive()
            if isinstance(message, dict) and all(message.get(name, ...) == wanted[name] for name in wanted):
                return message

    def ask(self, op, /, **fields):
        """Send a command, and return its ack."""
        return self.until(ack=self.send(op, **fields))

    def do(self, op, /, **fields):
        ack = self.ask(op, **fields)
        assert "error" not in ack, ack
        return ack

    def close(self):
        self.ws.close()
