"""Your own numbers: a game that has no rule set, set up from the options alone."""

from typing import Annotated

from pydantic import Field

from ..model import Check, Model, Points, rare
from ..per_distance import Numbers, PerDistance, numbers
from ..ruleset import Kind, RuleSet


class Traits(Model):
    armour: Points = rare(0, "Protection from falls", "Comes off the damage.")
    skill: Annotated[int, Field(ge=-100, le=200)] | None = rare(
        None, "Skill for the check", "With it, the check is rolled unasked."
    )


class Inputs(Model):
    check: Check = rare(None, "Check", "If the options give one.")


RULES = RuleSet(
    name="custom",
    title="Your own numbers",
    about="For any game: choose the dice and the height, such as 1d6 for each 10 ft.",
    options=numbers(**dict(Numbers())),
    traits=Traits,
    kinds={"fall": Kind(PerDistance(armour="armour", skill="skill"), Inputs)},
    counts_spaces=True,
)
