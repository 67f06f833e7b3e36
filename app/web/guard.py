"""Who may use the server: this machine's own pages or, when it is shared, whoever has the token."""

import hashlib
import hmac
import ipaddress
from collections.abc import Callable
from urllib.parse import quote, urlencode, urlsplit

from flask import Flask, abort, redirect, request
from werkzeug import Response

from .context import wants_page

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'"


_KeyCheck = Callable[..., bool]
_key_checks: dict[str, _KeyCheck] = {}


def opened_by_key(endpoint: str) -> Callable[[_KeyCheck], _KeyCheck]:
    """Name the check of a read-only route's own key, which then stands in for the Origin and the token.

    A game is another site's page, and must not hold the token, with which it could write.
    """
    return lambda check: _key_checks.setdefault(endpoint, check)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def install_guard(app: Flask, token: str | None) -> None:
    @app.before_request
    def guard() -> Response | None:
        check = _key_checks.get(request.endpoint or "")
        has_key = check and check(**request.view_args or {})
        if not has_key:
            _refuse_other_sites()
        if token:
            return None if has_key else _require_token(token)
        _require_this_machine()
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response


def _is_socket() -> bool:
    return request.headers.get("Upgrade", "").lower() == "websocket"


def _refuse_other_sites() -> None:
    if request.method in _SAFE_METHODS and not _is_socket():
        return
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
        abort(403, "another site's page may not change these worlds")


def _require_this_machine() -> None:
    # The Host check stops a site that points its own name at 127.0.0.1.
    host = urlsplit(f"//{request.host}").hostname or ""
    if not (is_loopback(host) and is_loopback(request.remote_addr or "")):
        abort(403, "this server answers only on localhost; start it with --host to share it")


def _require_token(token: str) -> Response | None:
    # Cookies ignore the port, so two servers on one machine need two names.
    cookie = f"cenote-{hashlib.sha256(token.encode()).hexdigest()[:8]}"
    bearer = request.authorization.token if request.authorization else None
    offered = (request.args.get("token"), bearer, request.cookies.get(cookie))
    if not any(hmac.compare_digest(offer.encode(), token.encode()) for offer in offered if offer):
        abort(401, "this server needs its token; open the link that it printed when it started")
    if "token" not in request.args or _is_socket() or not wants_page():
        return None
    rest = urlencode([(name, value) for name, value in request.args.items() if name != "token"])
    response = redirect(f"/{quote(request.path.lstrip('/'))}?{rest}".rstrip("?"))
    response.set_cookie(cookie, token, httponly=True, samesite="Lax", secure=request.is_secure)
    return response
