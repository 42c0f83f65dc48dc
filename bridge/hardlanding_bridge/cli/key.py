"""`key`: the pairing link."""

import click

from ..address import DEFAULT_HOST, DEFAULT_PORT, link, running_address
from ..keys import load_key, new_key


@click.command()
@click.option("--new", is_flag=True, help="Replace the key. Every GM must then paste the new link.")
@click.option("--host", help="The bridge's address. Default: that of the running bridge.")
@click.option("--port", type=click.IntRange(0, 65535), help="The bridge's port. Default: that of the running bridge.")
def key(new: bool, host: str | None, port: int | None) -> None:
    """Show the pairing link to paste in Foundry."""
    running = running_address(port)
    scheme, own_host, own_port = running or ("ws", DEFAULT_HOST, DEFAULT_PORT)
    click.echo(link(scheme, host or own_host, port or own_port, new_key() if new else load_key()))
    if not running and not port:
        click.echo(f"No running bridge was found, so this assumes port {own_port}. For another, add --port.", err=True)
    if new:
        click.echo("Restart the bridge, then paste this link in Foundry.", err=True)
