"""Plain HTTP on the bridge's port: the health check and the practice table."""

import json
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from hardlanding_rules.catalogue import PROTOCOL

from .places import MODULE_ID, module_files

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
_LOOPBACK = " ".join(f"{scheme}://{host}:*" for scheme in ("http", "ws") for host in ("127.0.0.1", "localhost"))
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; worker-src 'self' blob:; "
        "style-src 'self'; img-src 'self'; "
        f"connect-src 'self' {_LOOPBACK}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}
_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Private-Network": "true"}
_HEALTH = json.dumps({"service": MODULE_ID, "protocol": PROTOCOL}).encode()


class Site:
    def __init__(self) -> None:
        files = module_files(practice=True)
        # Request paths are looked up in this table and never joined to a folder, which rules out path traversal.
        self._files = {f"/modules/{MODULE_ID}/{name}": path for name, path in files.items()}
        self._files["/"] = files["practice/index.html"]

    def respond(self, request: Request) -> Response | None:
        """Answers an HTTP request. Returns None for a websocket handshake, so that the server completes it."""
        if "Upgrade" in request.headers:
            return None
        path = request.path.partition("?")[0]
        if path == "/health":
            return _response(request, HTTPStatus.OK, _HEALTH, "application/json", _ANY_ORIGIN)
        if file := self._files.get(path):
            return _response(request, HTTPStatus.OK, file.read_bytes(), _TYPES[file.suffix], _PAGE_HEADERS)
        return _response(request, HTTPStatus.NOT_FOUND, b"Not found. The practice table is at /\n", "text/plain", {})


def _response(request: Request, status: HTTPStatus, body: bytes, kind: str, extra: dict[str, str]) -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Connection": "close",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status, status.phrase, Headers(headers | extra), b"" if request.method == "HEAD" else body)
