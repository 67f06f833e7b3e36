"""What a route can reach, and reading and writing its JSON."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from flask import Response, current_app, request

from ..checking import checked, parsed
from ..live.jobs import Jobs
from ..live.library import Library
from ..progress import Progress

T = TypeVar("T")


def library() -> Library:
    return cast(Library, current_app.extensions["library"])


def jobs() -> Jobs:
    return cast(Jobs, current_app.extensions["jobs"])


def is_shared() -> bool:
    """Whether other machines may use this server, which must then keep out of this one's files."""
    return bool(current_app.config["SHARED"])


def wants_page() -> bool:
    """Whether a browser is going to this address, and not a script."""
    # `best` alone would be the most specific type, which in Chromium is one for signed exchanges.
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def body(kind: type[T]) -> T:
    """The request's JSON, checked against a type."""
    return checked(parsed(request.get_data()), kind)


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def start_job(work: Callable[[Progress], Any]) -> Response:
    """Answer at once, and do the work in the background, where there is no request to read."""
    return json_response({"job": jobs().start(work).id}, 202)
