"""HârnMaster falls by a velocity table: Impact spread over body locations."""

from fractions import Fraction
from typing import get_args

from ...case import Party
from ...descent import Descent
from ...dice import Dice
from ...events import Surface
from ...outcomes import DamageType
from ...ruleset import Kind, RuleSet
from ...text import say, series, term, words_for
from ...units import exact
from . import body, tables
from .injuries import injury_band
from .landing import landing_of
from .models import FallCase, Inputs, Landing, Options, Traits

_SURFACE_FEET: dict[Surface, int] = {
    "rocky": 15,
    "hard": 10,
    "medium": 0,
    "soft": -15,
    "mud": -30,
    "water": -50,
}
_LANDING_FEET: dict[Landing, int] = {"marginal-success": 5, "critical-success": 10}
_DEEP_FEET = 5
_POINTS_PER_DIE = 6
_SPREAD = (1, 2, 4)  # The first location takes it all, the second a half, the third a quarter.
# A height that came from seconds may have been rounded up, which must not cost another round.
_ROUNDING_FEET = Fraction(1, 100)
_LOCATIONS = term("locations", "locations")


def fall(case: FallCase) -> None:
    # A mistyped location is refused now, not rounds later with the faller in mid-air.
    if case.inputs.locations:
        body.named(case.subject.traits.locations or body.HUMAN, case.inputs.locations)
    descent = Descent(case)
    if _goes_on(case, descent):
        return
    counted, feet = float(descent.land()), float(descent.whole)
    if feet < 1:
        case.working.append(say("harnmaster.say.tooShort", "Under {least}: no Impact.", least=case.length(1)))
        return
    seconds = round(tables.seconds_to_fall(feet, case.options.terminal_feet), 1)
    speed = case.speed(tables.listed_kmh(int(feet)))
    case.working.append(
        say("harnmaster.say.time", "The fall takes {seconds} s, at {speed}.", seconds=seconds, speed=speed)
    )
    landing = landing_of(case)
    dice = _dice(case, counted, landing)
    if dice.number:
        _deal_impact(case, dice, landing, feet)


def _feet_after(options: Options, seconds: float) -> float:
    return tables.feet_after(seconds, options.terminal_feet)


def _goes_on(case: FallCase, descent: Descent) -> bool:
    if not descent.round_seconds:
        return False
    start, end = descent.seconds, descent.seconds + descent.round_seconds
    reach = exact(_feet_after(case.options, end) - _feet_after(case.options, start))
    return descent.left - reach > _ROUNDING_FEET and descent.goes_on(reach)


def _dice(case: FallCase, feet: float, landing: Landing) -> Dice:
    skill, surface = _LANDING_FEET.get(landing, 0), _surface_feet(case)
    effective = max(0, feet - skill + surface)
    dice, height = tables.impact_dice(int(effective)), case.length(effective)
    parts = [case.length(feet)]
    if skill:
        parts.append(say("harnmaster.say.lessForLanding", "less {length} for the landing", length=case.length(skill)))
    if surface > 0:
        parts.append(say("harnmaster.say.plusForSurface", "plus {length} for the surface", length=case.length(surface)))
    elif surface:
        parts.append(
            say("harnmaster.say.lessForSurface", "less {length} for the surface", length=case.length(-surface))
        )
    if skill or surface:
        case.add_to_lead(say("harnmaster.say.countsAs", "It counts as a fall of {height}.", height=height))
        case.working.append(say("harnmaster.say.effective", "{parts}: {height}.", parts=series(parts), height=height))
    case.working.append(say("harnmaster.say.row", "{height}: {dice}.", height=height, dice=_shown(dice)))
    return dice


def _shown(dice: Dice) -> str:
    return str(dice) if dice.number else say("harnmaster.say.noImpact", "no Impact")


def _surface_feet(case: FallCase) -> int:
    if case.other:
        return 0
    if case.surface == "spikes":
        return case.options.spikes_feet
    if case.surface == "cushioned":
        return case.options.cushioned_feet
    # The rule names only deep mud and deep water. Anything shallower is taken as soft ground.
    if case.surface in ("mud", "water") and case.depth and case.depth.feet < _DEEP_FEET:
        case.working.append(say("harnmaster.say.shallow", "It is shallow, so it counts as soft ground."))
        return _SURFACE_FEET["soft"]
    return _SURFACE_FEET[case.surface]


def _deal_impact(case: FallCase, dice: Dice, landing: Landing, feet: float) -> None:
    on_feet = _feet_landed_on(case, landing)
    if on_feet and case.inputs.locations:
        case.working.append(
            say("harnmaster.say.feetReplace", "Landing on their feet replaces the locations that were named.")
        )
    places = on_feet or _places_hit(case, case.subject, feet)
    impact = _impact(case, _less_armour(case, dice, places[0]))
    if not impact:
        return
    if on_feet and landing == "critical-success":
        case.add_to_lead(say("harnmaster.say.eachFoot", "Each foot takes 75%."))
        for foot in places:
            case.damage(case.subject, impact * 3 // 4, location=foot.name)
    else:
        _spread(case, case.subject, impact, places)
    if case.other:
        _spread(case, case.other, impact, _places_hit(case, case.other, feet))


def _less_armour(case: FallCase, dice: Dice, place: body.Location) -> Dice:
    armour = _armour(case, place)
    left = Dice(max(0, dice.number - armour // _POINTS_PER_DIE), dice.sides)
    if left != dice:
        case.add_to_lead(
            say("harnmaster.say.armourSoftens", "Armour softens it.")
            if left.number
            else say("harnmaster.say.armourStops", "Armour stops it.")
        )
        case.working.append(
            say(
                "harnmaster.say.armour",
                "Armour {armour} on the {location} leaves {dice}.",
                armour=armour,
                location=words_for(place.name),
                dice=_shown(left),
            )
        )
    return left


def _impact(case: FallCase, dice: Dice) -> int:
    impact = case.roll("damage", dice)
    if impact:
        case.working.append(
            say("harnmaster.say.rolled", "{dice} rolls {impact} Impact.", dice=str(dice), impact=impact)
        )
    if impact and case.other:
        percent = case.options.shared_percent
        case.add_to_lead(say("harnmaster.say.shared", "Each of the two takes {percent}%.", percent=percent))
        return impact * percent // 100
    return impact


def _feet_landed_on(case: FallCase, landing: Landing) -> list[body.Location]:
    if landing not in _LANDING_FEET:
        return []
    feet = body.feet_of(case.subject.traits.locations or body.HUMAN)
    if not feet:
        case.notes.append(
            say(
                "harnmaster.say.noFeet",
                "{name} has no foot locations, so the Impact is spread as usual.",
                name=case.subject.name,
            )
        )
        return []
    count = 2 if landing == "critical-success" else 1
    return body.draw(
        feet, case.dice.draws(case.subject.id, "feet", count, changes_damage=_has_own_armour(case.subject))
    )


def _has_own_armour(who: Party[Traits]) -> bool:
    return any(place.armour is not None or place.soft_armour is not None for place in who.traits.locations or ())


def _places_hit(case: FallCase, who: Party[Traits], feet: float) -> list[body.Location]:
    locations = who.traits.locations or body.HUMAN
    if who is case.subject and case.inputs.locations:
        return body.named(locations, case.inputs.locations)
    count = case.roll(_LOCATIONS, Dice(1, 3), who, is_damage=False)
    possible = body.hit_in_a_stumble(locations) if feet < case.options.stumble_feet else locations
    draws = case.dice.draws(
        who.id, "which locations", count, changes_damage=who is case.subject and _has_own_armour(who)
    )
    return body.draw(possible, draws, spare_vitals=case.options.spare_vitals)


def _armour(case: FallCase, place: body.Location) -> int:
    traits = case.subject.traits
    if case.options.strict_armour:
        return traits.soft_armour if place.soft_armour is None else place.soft_armour
    return traits.armour if place.armour is None else place.armour


def _spread(case: FallCase, who: Party[Traits], impact: int, places: list[body.Location]) -> None:
    # A share that rounds down to nothing is no injury, so its place is not counted.
    hits = [(place, impact // divisor) for place, divisor in zip(places, _SPREAD, strict=False) if impact >= divisor]
    if len(hits) == 2:
        case.working.append(
            say("harnmaster.say.twoPlaces", "{name} is hit in 2 places, for all and half of it.", name=who.name)
        )
    elif len(hits) == 3:
        case.working.append(
            say(
                "harnmaster.say.threePlaces",
                "{name} is hit in 3 places, for all, half and a quarter of it.",
                name=who.name,
            )
        )
    for place, share in hits:
        case.damage(who, share, location=place.name)


def _at_one_location(case: FallCase, who: Party[Traits], impact: int, damage_type: DamageType, label: str) -> None:
    draws = case.dice.draws(who.id, f"location of {label}", 1, changes_damage=False)
    (place,) = body.draw(who.traits.locations or body.HUMAN, draws, spare_vitals=case.options.spare_vitals)
    case.damage(who, impact, damage_type, location=place.name)


RULES = RuleSet(
    name="harnmaster",
    title="HârnMaster",
    about="Impact from a velocity table, spread over body locations, with Acrobatics and armour.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall, Inputs)},
    time_table=_feet_after,
    surfaces=get_args(Surface),
    harm=_at_one_location,
    band=injury_band,
)
