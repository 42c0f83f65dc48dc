"""`serve`: runs the bridge until Ctrl+C."""

import asyncio
import errno
import ipaddress
import logging
import signal
import socket
import ssl
import sys
from contextlib import suppress
from pathlib import Path

import click

from ..address import DEFAULT_HOST, DEFAULT_PORT, link, note_address
from ..keys import load_key
from ..problems import SetupError
from ..server import Bridge
from .shared import house_rule_paths, house_rules_option, load_rules

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

port_option = click.option(
    "--port",
    default=DEFAULT_PORT,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="The bridge's port.",
)


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The bridge's address.")
@port_option
@click.option("--tls-cert", type=_FILE, help="A PEM certificate chain, to serve wss:// and https://.")
@click.option("--tls-key", type=_FILE, help="Its private key, if that is in a file of its own.")
@house_rules_option
@click.pass_context
def serve(context: click.Context, host: str, port: int, tls_cert: Path | None, tls_key: Path | None) -> None:
    """Run the bridge. This is also what plain `hard-landing` does."""
    tls = _tls(tls_cert, tls_key)
    key = load_key()
    book, problems = load_rules(context)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    with suppress(KeyboardInterrupt):
        try:
            asyncio.run(_run(Bridge(book, key, problems, house_rule_paths(context)), host, port, tls, key))
        except UnicodeError:
            raise SetupError(f"{host} is not an address: give --host one of this computer's.") from None
        except OSError as error:
            raise SetupError(_cannot_listen(error, host, port)) from None
    click.echo("The bridge has stopped.")


async def _run(bridge: Bridge, host: str, port: int, tls: ssl.SSLContext | None, key: str) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl+C arrives as KeyboardInterrupt.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bridge.listening(host, port, tls) as server:
        addresses = [listener.getsockname() for listener in server.sockets]
        note_address("wss" if tls else "ws", host, addresses[0][1])
        _announce(host, addresses[0][1], "s" if tls else "", key)
        if not tls and not all(ipaddress.ip_address(address[0]).is_loopback for address in addresses):
            click.echo(
                "Warning: other computers can reach this bridge, and without TLS its key crosses the network "
                "unencrypted. Use --tls-cert, or keep to 127.0.0.1 behind a reverse proxy.",
                err=True,
            )
        await stop.wait()


def _announce(host: str, port: int, secure: str, key: str) -> None:
    click.echo("The Hard Landing bridge is running. Keep this window open; Ctrl+C stops it.\n")
    if sys.stdout.isatty():
        click.echo(f"  Pairing link, to paste in Foundry:  {link('ws' + secure, host, port, key)}")
        click.echo(f"  Practice table:                     {link('http' + secure, host, port, key)}\n")
    else:  # This may be a log, where the key must not go.
        click.echo(f"  Practice table: {link('http' + secure, host, port)}")
        click.echo("  For the pairing link, run: hard-landing key (or scripts/run key).")
        click.echo("  Paste it in Foundry, or on the practice table, under Connection.\n")


def _tls(certificate: Path | None, private_key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if private_key:
            raise SetupError("--tls-key needs --tls-cert as well.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, private_key)
    except OSError:
        raise SetupError(
            f"Cannot use {certificate} for TLS. Give a PEM certificate with --tls-cert and its key with --tls-key."
        ) from None
    return context


def _cannot_listen(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is already in use, perhaps by another bridge: close that, or pick another with --port."
    if error.errno == errno.EACCES:
        return f"This user may not open port {port}: pick another with --port."
    reason = "no such address" if isinstance(error, socket.gaierror) else error.strerror or error
    return f"Cannot listen on {host} ({reason}): give --host one of this computer's addresses."
