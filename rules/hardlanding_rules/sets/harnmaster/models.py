"""The options, traits and inputs of a HârnMaster fall."""

from typing import Annotated, Literal

from pydantic import Field

from ...case import Case
from ...model import Model, Name, Percent, Points, Positive, common, rare
from . import body

Landing = Literal["roll", "none", "critical-success", "marginal-success", "marginal-failure", "critical-failure"]
_Feet = Annotated[int, Field(ge=-1000, le=1000)]


class Options(Model):
    strict_armour: bool = common(False, "Only soft armour counts", "Metal and rigid armour give no protection.")
    allow_jumping: bool = common(False, "Jumping may stand in for Acrobatics")
    jumping_penalty: Percent = rare(20, "Jumping penalty", "Taken off the skill.")
    shared_percent: Percent = rare(75, "Impact when landing on someone (%)")
    spikes_feet: _Feet = rare(15, "Feet added by spikes")
    cushioned_feet: _Feet = rare(-50, "Feet added by a cushion")
    stumble_feet: Points = rare(5, "Only limbs and hips are hit under (ft)")
    spare_vitals: bool = rare(True, "Never land first on an eye, neck or groin")
    terminal_feet: Positive = rare(188, "Feet per second after 12 seconds")


class Traits(Model):
    armour: Points = common(0, "Blunt armour", "Wherever the locations do not say.")
    soft_armour: Points = rare(0, "Soft armour", "The part of it that is soft and not metal.")
    acrobatics: Points | None = common(None, "Acrobatics", "Effective mastery level.")
    jumping: Points | None = rare(None, "Jumping", "Effective mastery level.")
    locations: Annotated[list[body.Location], Field(max_length=100)] | None = rare(
        None, "Body locations", "A human's, if left empty.", role="locations"
    )


class Inputs(Model):
    landing: Landing = common(
        "roll", "Acrobatics", "Rolled only for someone who has the skill.", labels={"none": "Not attempted"}
    )
    landing_roll: Annotated[int, Field(ge=1, le=100)] | None = rare(None, "Acrobatics roll", "The d100 as it fell.")
    locations: Annotated[list[Name], Field(max_length=3)] | None = rare(
        None,
        "Locations hit",
        "Up to three, worst first. Drawn if left empty.",
        role="locations",
        suggested=[place.name for place in body.HUMAN],
    )


FallCase = Case[Options, Traits, Inputs]
