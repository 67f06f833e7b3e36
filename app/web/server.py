"""The built-in server: one threaded process."""

import logging
import socket

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server, select_address_family

from ..errors import CenoteError

DEFAULT_PORT = 8765


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True


def listen(app: Flask, host: str, port: int | None) -> BaseWSGIServer:
    """With no port given, it takes the usual one or, if that is in use, any that is free."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    try:
        # Bound here because Werkzeug ends the process when it cannot bind.
        address = (host, DEFAULT_PORT if port is None else port)
        with socket.create_server(address, family=select_address_family(*address), backlog=256) as listener:
            bound = listener.getsockname()[1]
            return make_server(
                host, bound, app, threaded=True, request_handler=_Handler, fd=listener.fileno()
            )
    except OSError as error:
        if port is None:
            return listen(app, host, 0)
        raise CenoteError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
