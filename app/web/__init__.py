"""Flask routes and the socket."""

from .factory import create_app, create_shared_app

__all__ = ["create_app", "create_shared_app"]
