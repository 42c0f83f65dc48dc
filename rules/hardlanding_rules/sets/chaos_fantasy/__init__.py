"""Chaos Fantasy: rams, falls and burns, with PFb and Red damage."""

from typing import get_args

from ...events import Surface
from ...ruleset import Kind, RuleSet
from . import burn, fall, harm, ram

RULES = RuleSet(
    name="chaos-fantasy",
    title="Chaos Fantasy",
    unit="m",
    about="Rams by speed and weight, falls by the metre, and burns that build up, with PFb and Red damage.",
    options=harm.Options,
    traits=harm.Traits,
    kinds={
        "fall": Kind(fall.fall, fall.Inputs),
        "ram": Kind(ram.ram, ram.Inputs),
        "burn": Kind(burn.burn, burn.Inputs),
        "drop": Kind(fall.drop),
    },
    surfaces=get_args(Surface),
    harm=harm.hurt_by_ground,
)
