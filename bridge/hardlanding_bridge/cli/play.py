"""`fall`, `drop`, `hazard`, `ram`, `jump` and `burn`: what each takes besides its rule set's flags."""

from typing import get_args

import click

from hardlanding_rules.events import MAX_IN_STICK, Obstacle, Surface
from hardlanding_rules.playout import BURN_PULSES, MAX_PULSES

from .play_command import SIZE, PlayCommand

_SURFACE = click.Choice(get_args(Surface), case_sensitive=False)


def _other(default: str | None, text: str) -> list[click.Parameter]:
    return [
        click.Option(["--other"], metavar="NAME", default=default, help=text),
        click.Option(["--other-size"], type=SIZE),
        click.Option(["--other-trait"], metavar="NAME=VALUE", multiple=True, help="One of their traits."),
    ]


def _words(name: str) -> click.Argument:
    """Makes an argument that takes several words, so that both `30ft` and `30 ft` work."""
    return click.Argument([name], nargs=-1, required=True, metavar=name.upper())


def _measures(name: str) -> list[click.Parameter]:
    return [_words(name), click.Option(["--step"], metavar="N", help="Between the rows of a range, such as 10-100.")]


fall = PlayCommand(
    "fall",
    "Resolve a fall, such as 30, 30ft or 9m. Several heights, or a range such as 10-100, give a table.",
    [
        *_measures("distance"),
        click.Option(["--surface"], type=_SURFACE, help="What is landed on. Default: medium."),
        click.Option(["--depth"], metavar="DISTANCE", help="Of the water or mud. Default: deep."),
        click.Option(["--round-seconds"], type=float, help="Fall round by round, as in combat."),
        click.Option(["--extra"], metavar="DAMAGE", help='Added on landing, such as "2d10 piercing".'),
        click.Option(["--save-dc"], type=int, help="Allow a save to stay on the edge."),
        click.Option(["--gap"], metavar="DISTANCE", help="The gap that a leap did not clear."),
        click.Option(["--push"], metavar="DISTANCE", help="A push that comes first. The fall may then be 0ft."),
        click.Option(["--moved"], metavar="DISTANCE", help="How far the push went. Default: all the way."),
        click.Option(["--obstacle"], type=click.Choice(get_args(Obstacle)), help="What stopped the push."),
        click.Option(["--pull"], is_flag=True, help="The push is a pull."),
        *_other(None, "Someone who is landed on."),
    ],
)
drop = PlayCommand(
    "drop",
    "Drop an object on someone from a height, such as 30ft.",
    [*_measures("distance"), *_other("Someone", "Who it falls on.")],
    name="Something",
)
hazard = PlayCommand("hazard", "Resolve a round on harmful ground, such as 2d6 fire.", [_words("damage")])
ram = PlayCommand(
    "ram",
    "Resolve a ram at a speed, such as 40km/h or 25mph.",
    [
        *_measures("speed"),
        click.Option(["--wall"], is_flag=True, help="Hit a wall or the ground, and nobody else."),
        *_other("The target", "Who is rammed."),
    ],
)
jump = PlayCommand(
    "jump",
    "Play a parachute jump from an altitude down to the ground.",
    [
        *_measures("distance"),
        click.Option(["--speed"], metavar="SPEED", help="Of the aircraft, such as 120mph."),
        click.Option(["--jumpers"], type=click.IntRange(1, MAX_IN_STICK), default=1, help="In the stick."),
    ],
)
burn = PlayCommand(
    "burn",
    "Resolve a burn: its blast and the pulses that follow.",
    [click.Option(["--pulses"], type=click.IntRange(0, MAX_PULSES), default=BURN_PULSES, show_default=True)],
)
