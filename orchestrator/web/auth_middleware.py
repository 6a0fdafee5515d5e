"""Authenticates every request. The dashboard gives a shell on the user's machine, and agents can reach loopback.

The token starts a session, which is stored in a cookie. Browsers send a host's cookies to all of its ports, including
that of a sprint's app. So the cookie is scoped to a random root path that no other origin can learn, and the dashboard
is served under that path.
"""

import secrets
from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
_COOKIE_NAME = "orchestrator"
_SECURITY_HEADERS = {
    # NiceGUI needs inline scripts and eval. The policy still blocks framing, and all loads from other origins.
    "content-security-policy": "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
# Local storage, unlike a cookie, is scoped to one port. So it can hold the root path for a browser that has a session.
_REDIRECT_SCRIPT = """<script>
const rootPath = localStorage.rootPath;
const pagePath = location.pathname.replace(/^.[0-9a-f]{24}/, "");
if (rootPath && !location.search && !location.pathname.startsWith(rootPath)) location.replace(rootPath + pagePath);
</script>"""
_ERROR_PAGE = """<!doctype html><title>orchestrator</title><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><p style="font: 1.2rem system-ui; margin: 20vh auto; width: 80%">{}"""


class AuthMiddleware:
    """Wraps the whole application, so that no page, static file or WebSocket can bypass it."""

    def __init__(self, app: ASGIApp, allowed_hosts: Iterable[str]) -> None:
        self.app = app
        self.token = secrets.token_urlsafe(32)
        self._session_id = secrets.token_urlsafe(32)
        self._root_path = f"/{secrets.token_hex(12)}"
        self._allowed_hosts = {host.strip().strip("[]").lower() for host in (*LOOPBACK_HOSTS, *allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if not self._has_allowed_host_and_origin(request):
            message = "The dashboard does not accept this host name or origin. <code>--name</code> allows a host name."
            return await _reject_request(scope, receive, send, HTTPStatus.FORBIDDEN, message)
        has_token = _matches_secret(request.query_params.get("token", ""), self.token)
        is_under_root = scope["path"].startswith(f"{self._root_path}/")
        has_session = is_under_root and _matches_secret(request.cookies.get(_COOKIE_NAME, ""), self._session_id)
        if not has_token and not has_session:
            message = "Open the URL that <code>orchestrator dashboard</code> printed, with its token."
            return await _reject_request(scope, receive, send, HTTPStatus.UNAUTHORIZED, message + _REDIRECT_SCRIPT)
        headers = dict(_SECURITY_HEADERS)
        if has_token:
            cookie = f"{_COOKIE_NAME}={self._session_id}"
            headers["set-cookie"] = f"{cookie}; Path={self._root_path}/; HttpOnly; SameSite=Lax"
        path = scope["path"] if is_under_root else self._root_path + scope["path"]
        app_scope = {**scope, "path": path, "root_path": self._root_path}
        return await self.app(app_scope, receive, _add_response_headers(send, headers))

    def _has_allowed_host_and_origin(self, request: HTTPConnection) -> bool:
        host = request.headers.get("host", "").lower()
        try:
            hostname = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        if hostname not in self._allowed_hosts:
            return False
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return False
        # A link on another site may open a page, because loading a page has no side effects.
        is_navigation = request.headers.get("sec-fetch-dest") == "document"
        return is_navigation or request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")


def _matches_secret(value: str, secret: str) -> bool:
    """Compare `value` with `secret` in constant time."""
    return secrets.compare_digest(value.encode(errors="replace"), secret.encode())


def _add_response_headers(send: Send, headers: dict[str, str]) -> Send:
    """Wrap `send` so that each HTTP response has `headers`."""

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return send_with_headers


async def _reject_request(scope: Scope, receive: Receive, send: Send, status: HTTPStatus, message_html: str) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})  # Before the handshake, the server sends this as a 403.
    else:
        await HTMLResponse(_ERROR_PAGE.format(message_html), status, _SECURITY_HEADERS)(scope, receive, send)
