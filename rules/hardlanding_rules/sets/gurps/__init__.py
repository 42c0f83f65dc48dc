"""GURPS falls, falling objects, knockback and slams. Each is a collision."""

from ...ruleset import Kind, RuleSet
from .falling import drop, fall
from .impact import harm
from .models import DropInputs, FallInputs, Options, RamInputs, Traits
from .slams import knockback, ram

RULES = RuleSet(
    name="gurps",
    title="GURPS",
    unit="yd",
    about="Dice from HP and velocity, for falls, falling objects, slams and collisions.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall, FallInputs), "ram": Kind(ram, RamInputs), "drop": Kind(drop, DropInputs)},
    damage_names={"blunt": "crushing", "slashing": "cutting", "fire": "burning"},
    surfaces=("mud", "water", "cushioned"),
    collision=knockback,
    harm=harm,
)
