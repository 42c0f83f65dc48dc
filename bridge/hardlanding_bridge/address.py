"""The bridge's listening address. It is saved to a file so that `hard-landing key` can print a matching link."""

import socket
from contextlib import suppress
from urllib.parse import quote, urlsplit

from .places import config_folder

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 29180
_MAX_SAVED = 4

# A scheme, a host and a port.
Address = tuple[str, str, int]


def link(scheme: str, host: str, port: int, key: str | None = None) -> str:
    """Builds the bridge's URL. The key goes in the fragment, which a browser never sends to a server."""
    shown = DEFAULT_HOST if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{shown}:{port}/" + (f"#{quote(key, safe='')}" if key else "")


def note_address(scheme: str, host: str, port: int) -> None:
    """Saves this bridge's address. Entries for other ports are kept, as those bridges may still be running."""
    addresses = [(scheme, host, port), *(address for address in _saved_addresses() if address[2] != port)]
    # A bridge that takes its key from the environment may have no writable config folder.
    with suppress(OSError):
        config_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (config_folder() / "address").write_text("\n".join(link(*each) for each in addresses[:_MAX_SAVED]), "utf-8")


def running_address(port: int | None = None) -> Address | None:
    """Finds a saved address that is still listening: the address on `port`, or with no port the newest."""
    return next(
        (address for address in _saved_addresses() if port in (None, address[2]) and _is_listening(address)), None
    )


def _saved_addresses() -> list[Address]:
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
