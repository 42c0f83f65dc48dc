"""The constants, options, traits, inputs and saved state of a parachute jump."""

from typing import Annotated, Literal

from pydantic import Field

from ...case import Case
from ...model import Bonus, Check, DiceCount, Model, Positive, common, rare
from ...units import StoredMetres

FREE_FALL_FEET = 600
CANOPY_FEET = 150
LOWEST_OPENING_FEET = 1500
DC = 16

Action = Literal["auto", "none", "glide", "deploy", "cut-away"]
Hazard = Literal["buildings", "trees", "shrubs", "parachutist"]
Phase = Literal["aboard", "free-fall", "fouled", "canopy"]
Heading = Annotated[float, Field(ge=-360, le=360)]
_Count = Annotated[int, Field(ge=0, le=1_000_000)]


class Options(Model):
    most_crash_dice: DiceCount = common(20, "Most dice for a crash", "A crash's dice go by the jump's altitude.")
    hazard_feet: Positive = rare(10, "Landing hazards count within (ft)", role="hazard_feet")
    prop_wash_reflex: bool = rare(True, "Prop wash is a Reflex save", "If not, it is a plain d20.")


class Traits(Model):
    bonus: Bonus | None = common(None, "Parachuting bonus")
    rig: Literal["standard", "static-line", "pilot", "bomber"] = common("standard", "Rig")
    trained: bool = rare(True, "Trained", "Every check of the untrained fails.")
    heavy_load: bool = rare(False, "Heavy load", "-2 on Parachuting checks.")
    emergency_chute: bool = rare(True, "Emergency chute", "A pilot's rig never has one.")
    worn: bool = rare(True, "Wearing the rig", "Bomber crews often are not.")
    helpless: bool = rare(False, "Helpless", "Unconscious or the like: takes no action, and lands as one untrained.")
    reflex: Bonus = rare(0, "Reflex save")
    loose_items: Annotated[int, Field(ge=0, le=20)] = rare(0, "Loose bags", "The prop wash may tear each away.")


class Inputs(Model):
    action: Action = common(
        "auto",
        "Action",
        "Auto deploys as late as is advised, and cuts away a fouled chute.",
        when="round",
        labels={"none": "Do nothing"},
    )
    heading: Heading = common(0, "Heading", "Of the aircraft, then of a glide. 0 is north and 90 east.", role="course")
    wind: Literal["none", "light", "heavy"] = common("none", "Wind", when="start")
    wind_heading: Heading = common(0, "Wind blows towards", "0 is north and 90 east.", when="start", role="compass")
    hazards: Annotated[list[Hazard], Field(max_length=16)] = rare(
        [], "Near the landing", role="hazards", labels={"parachutist": "Another jumper"}
    )
    check: Check = rare(None, "Check total", "For this round's action. Rolled if left empty.", when="round")
    landing_check: Check = rare(None, "Landing check total", "Rolled if left empty.", when="round")


class Jumper(Model):
    """One jumper's state between rounds. `rounds` counts those played since the exit, aboard or not.

    `waits` is the rounds still to spend aboard, `chutes` those not yet opened, and `glide` the heading of a glide.
    """

    phase: Phase
    altitude_m: StoredMetres
    left_m: StoredMetres
    rounds: _Count = 0
    waits: _Count = 0
    chutes: Annotated[int, Field(ge=0, le=2)]
    static_line: bool = False
    has_cut_away: bool = False
    failed_cuts: _Count = 0
    glide: Heading | None = None


JumpCase = Case[Options, Traits, Inputs]
