"""What the routes that answer with a picture share."""

import hashlib
from typing import Any

from flask import Response, request

from .. import checking
from ..errors import CenoteError


def png_response(png: bytes, etag: str | None = None) -> Response:
    """The browser may keep it, but must ask each time whether it is still right."""
    response = Response(png, mimetype="image/png", headers={"Cache-Control": "no-cache"})
    response.set_etag(etag or hashlib.sha1(png, usedforsecurity=False).hexdigest())
    response.make_conditional(request)
    return response


def checked(name: str, kind: Any, text: str | list[str]) -> Any:
    """A part of the request's address, as a value of a bounded type."""
    try:
        return checking.checked(text, kind, strict=False)
    except CenoteError as error:
        raise CenoteError(f"{name}: {error}") from error
