"""Leaving the aircraft: the aim point, the stick's spacing and the prop wash."""

import math
from fractions import Fraction

from ...case import Party
from ...checks import make_check
from ...dice import Dice
from ...errors import RulesError
from ...text import public, say, series, term
from ...units import FEET_PER_SQUARE, feet_per_round, to_stored
from .models import LOWEST_OPENING_FEET, JumpCase, Jumper, Traits

_JUMPERS_PER_ROUND = 6
_PROP_WASH_DC = 12
_STATIC_LINE_FEET = 500
_HALO_FEET = 30_000
_BANDS = (
    (_HALO_FEET, say("parachuting.say.halo", "HALO jump")),
    (16_000, say("parachuting.say.highAltitude", "High altitude jump")),
    (12_000, say("parachuting.say.standardAltitude", "Standard altitude jump")),
    (5000, say("parachuting.say.lowAltitude", "Low altitude jump")),
)
_SPACING = term("spacing", "spacing")
_PROP_WASH = term("prop wash", "prop wash")


def along(heading: float, feet: float) -> tuple[float, float]:
    """Splits a distance along a compass heading into east and north."""
    return feet * math.sin(math.radians(heading)), feet * math.cos(math.radians(heading))


def leave(case: JumpCase) -> None:
    altitude = case.feet
    if not altitude:
        raise RulesError(
            say("parachuting.say.needsAltitude", "Give an altitude above 0, such as 2,500 ft."), field="distance"
        )
    ahead = int(feet_per_round(case.kmh) / 10) if case.event.speed else 0
    _announce(case, altitude, ahead)
    for place, jumper in enumerate(case.parties):
        if place:
            ahead += case.roll(_SPACING, Dice(2, 4), jumper, is_damage=False) * FEET_PER_SQUARE
        waits = place // _JUMPERS_PER_ROUND
        state = Jumper(
            phase="aboard" if waits else "free-fall",
            altitude_m=to_stored(altitude),
            left_m=to_stored(altitude),
            waits=waits,
            chutes=_chutes(jumper.traits),
            static_line=jumper.traits.rig == "static-line" and jumper.traits.worn,
        )
        if waits:
            case.working.append(
                say("parachuting.say.leavesLater", "{name} leaves in round {round}.", name=jumper.name, round=waits + 1)
            )
        case.move(jumper, Fraction(0), *along(case.inputs.heading, ahead))
        case.go_on(jumper, state, "falling", altitude)
        _prop_wash(case, jumper)
    _warn_of_altitude(case, altitude)
    _warn_of_jumpers(case)


def _announce(case: JumpCase, altitude: Fraction, ahead: int) -> None:
    height, size = case.length(altitude), len(case.parties)
    if size > 1:
        case.title = public(
            say("parachuting.say.stickJumps", "A stick of {size} jumps from {height}", size=size, height=height)
        )
    else:
        case.title = public(
            say("parachuting.say.jumps", "{name} jumps from {height}", name=case.subject.name, height=height)
        )
    if ahead:
        case.lead = public(
            say("parachuting.say.aimAhead", "The aim point is {length} ahead.", length=case.length(ahead))
        )
    else:
        case.lead = say("parachuting.say.aimBelow", "The aim point is straight below.")
    case.tags += [name for feet, name in _BANDS if altitude >= feet][:1]


def _chutes(traits: Traits) -> int:
    if not traits.worn:
        return 0
    return 2 if traits.emergency_chute and traits.rig != "pilot" else 1


def _prop_wash(case: JumpCase, jumper: Party[Traits]) -> None:
    bags, bonus = jumper.traits.loose_items, jumper.traits.reflex if case.options.prop_wash_reflex else 0
    saves = [make_check(case, f"{_PROP_WASH} {n + 1}", None, bonus, _PROP_WASH_DC, who=jumper) for n in range(bags)]
    if lost := sum(not save.passed for save in saves):
        case.notes.append(
            say(
                "parachuting.say.bagsLost",
                "The prop wash tears away {lost} of {name}'s loose bags.",
                lost=lost,
                name=jumper.name,
            )
        )


def _warn_of_altitude(case: JumpCase, altitude: Fraction) -> None:
    if altitude >= _HALO_FEET:
        case.warn(say("parachuting.say.breathingGear", "At this altitude everyone needs breathing gear."))
    for lowest in (LOWEST_OPENING_FEET, _STATIC_LINE_FEET):
        names = [jumper.name for jumper in case.parties if jumper.traits.worn and _lowest(jumper.traits) == lowest]
        if names and altitude < lowest:
            case.warn(
                say(
                    "parachuting.say.tooLow",
                    "Too low for the rig, which needs {lowest}: {names}.",
                    lowest=case.length(lowest),
                    names=series(names),
                )
            )


def _lowest(traits: Traits) -> int:
    return _STATIC_LINE_FEET if traits.rig == "static-line" else LOWEST_OPENING_FEET


def _warn_of_jumpers(case: JumpCase) -> None:
    if names := [jumper.name for jumper in case.parties if not jumper.traits.worn]:
        case.warn(say("parachuting.say.notWorn", "Not wearing a parachute: {names}.", names=series(names)))
    if names := [jumper.name for jumper in case.parties if not jumper.traits.trained]:
        case.warn(say("parachuting.say.untrained", "Untrained, so every check fails: {names}.", names=series(names)))
    if names := [jumper.name for jumper in case.parties if jumper.traits.trained and jumper.traits.bonus is None]:
        case.warn(
            say(
                "parachuting.say.noBonus", "No Parachuting bonus is known, so +0 is used: {names}.", names=series(names)
            )
        )
