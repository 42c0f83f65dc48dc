"""Where the bridge listens. It leaves a note of that, so that `hard-landing key` can give a link that fits."""

import socket
from contextlib import suppress
from urllib.parse import quote, urlsplit

from .places import config_folder

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 29180


def link(scheme: str, host: str, port: int, key: str | None = None) -> str:
    """The key goes in the fragment, which a browser never sends to a server."""
    shown = DEFAULT_HOST if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{shown}:{port}/" + (f"#{quote(key, safe='')}" if key else "")


def note_address(scheme: str, host: str, port: int) -> None:
    # A bridge that is given its key may have no folder that it can write to.
    with suppress(OSError):
        config_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (config_folder() / "address").write_text(link(scheme, host, port), "utf-8")


def running_address() -> tuple[str, str, int] | None:
    """The scheme, host and port of the bridge that was started last, if it is still listening."""
    with suppress(OSError, ValueError):
        noted = urlsplit((config_folder() / "address").read_text("utf-8"))
        if noted.hostname and noted.port:
            socket.create_connection((noted.hostname, noted.port), timeout=1).close()
            return noted.scheme, noted.hostname, noted.port
    return None
