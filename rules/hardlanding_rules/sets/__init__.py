"""The rule sets that come with Hard Landing. Each is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..ruleset import RuleSet

# In the order that lists show them. A name's module is spelled with underscores.
NAMES = (
    "harnmaster",
    "dnd5e",
    "pf2e",
    "d20",
    "d20-modern",
    "chaos-fantasy",
    "parachuting",
    "cyberpunk-red",
    "call-of-cthulhu",
    "wfrp",
    "daggerheart",
    "lancer",
    "starfinder",
    "dark-eye",
    "shadowdark",
    "gurps",
    "draw-steel",
    "tormenta20",
    "ose",
    "dragonbane",
    "tales-of-the-valiant",
    "d100-locations",
    "dice-table",
    "custom",
)


def load(name: str) -> "RuleSet":
    rules: RuleSet = import_module(f".{name.replace('-', '_')}", __name__).RULES
    return rules
