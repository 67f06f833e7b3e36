"""The editor in a Chromium that reports nothing unasked.

Playwright has the browser copy every request and socket message to it, which costs frames.
"""

import json
import os
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import websocket

from tests.browser.driver import QUIET, browser_path


class BareTab:
    def __init__(self, address: str, main: str) -> None:
        self._main = main
        self._socket = websocket.create_connection(address, suppress_origin=True)

    def call(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._socket.recv())):
            pass
        assert "result" in answer and "exceptionDetails" not in answer["result"], answer
        return answer["result"]

    def app(self, expression: str) -> Any:
        """The value of a JavaScript expression in which `app` is what the main module made: the editor."""
        loaded = (
            "new Promise((go) => (document.readyState === 'complete' ? go() : addEventListener('load', go)))"
        )
        ready = f"{loaded}.then(() => import('{self._main}')).then((main) => main.ready)"
        code = f"{ready}.then((app) => {expression})"
        return self.call("Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True)[
            "result"
        ].get("value")


@contextmanager
def bare_tab(url: str, size: tuple[int, int], main: str = "/static/js/main.js") -> Iterator[BareTab]:
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--incognito",
            "--remote-debugging-port=0",
            *QUIET,
            *as_root,
        ]
        command = [browser_path(), *flags, f"--user-data-dir={profile}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as browser:
            try:
                host = next(urlsplit(line.split()[-1]).netloc for line in browser.stderr if "ws://" in line)
                opening = urllib.request.Request(f"http://{host}/json/new", method="PUT")
                with urllib.request.urlopen(opening) as answer:
                    tab = BareTab(json.load(answer)["webSocketDebuggerUrl"], main)
                width, height = size
                tab.call(
                    "Emulation.setDeviceMetricsOverride",
                    width=width,
                    height=height,
                    deviceScaleFactor=1,
                    mobile=False,
                )
                tab.call("Page.navigate", url=url)
                tab.app("app.settled?.()")
                yield tab
            finally:
                browser.terminate()
