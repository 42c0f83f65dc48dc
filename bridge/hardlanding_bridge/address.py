"""Where the bridge listens. It leaves a note of that, so that `hard-landing key` can give a link that fits."""

import socket
from contextlib import suppress
from urllib.parse import quote, urlsplit

from .places import config_folder

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 29180
_MAX_NOTED = 4

# A scheme, a host and a port.
Address = tuple[str, str, int]


def link(scheme: str, host: str, port: int, key: str | None = None) -> str:
    """The key goes in the fragment, which a browser never sends to a server."""
    shown = DEFAULT_HOST if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{shown}:{port}/" + (f"#{quote(key, safe='')}" if key else "")


def note_address(scheme: str, host: str, port: int) -> None:
    """Other ports stay in the note, as their bridges may outlast this one."""
    addresses = [(scheme, host, port), *(address for address in _noted() if address[2] != port)]
    # A bridge that is given its key may have no folder that it can write to.
    with suppress(OSError):
        config_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (config_folder() / "address").write_text("\n".join(link(*each) for each in addresses[:_MAX_NOTED]), "utf-8")


def running_address(port: int | None = None) -> Address | None:
    """Of the bridges that are still listening, the one on `port`, or else the one that was started last."""
    return next((address for address in _noted() if port in (None, address[2]) and _is_listening(address)), None)


def _noted() -> list[Address]:
    try:
        links = map(urlsplit, (config_folder() / "address").read_text("utf-8").split())
        return [(each.scheme, each.hostname, each.port) for each in links if each.hostname and each.port]
    except (OSError, ValueError):
        return []


def _is_listening(address: Address) -> bool:
    try:
        socket.create_connection(address[1:], timeout=1).close()
    except (OSError, ValueError):
        return False
    return True
