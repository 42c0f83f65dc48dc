"""`resolve`: the protocol's events, on standard input."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from hardlanding_rules.replies import Replier, refusal

from ..keys import load_key
from ..protocol import MAX_BYTES
from .shared import house_rules_option, load_rules, seed_option


@click.command()
@seed_option
@house_rules_option
@click.pass_context
def resolve(context: click.Context, seed: str | None) -> None:
    """Read one JSON event per line, and write one reply per line."""
    replier = Replier(load_rules(context)[0], load_key() if seed is None else seed)
    for line in _lines(sys.stdin.buffer):
        if line is None:
            click.echo(refusal(f"The line is over the limit of {MAX_BYTES // 1024} KiB. Send a smaller event."))
        elif line.strip():
            click.echo(replier.whole_reply(line.decode("utf-8-sig", "surrogateescape")))


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """Yields each line, or None for a line over the size limit, which is skipped without being loaded whole."""
    while line := stream.readline(MAX_BYTES + 2):
        if len(line.rstrip(b"\r\n")) <= MAX_BYTES:
            yield line
            continue
        yield None
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_BYTES)
