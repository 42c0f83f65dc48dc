"""Reaching the ground: a landing under canopy, or a crash."""

from ...checks import offer_roll
from ...dice import Dice
from ...falls.extra import deal_extra, parse_extra
from ...text import say, series
from ...units import from_stored
from .models import DC, Hazard, JumpCase, Jumper
from .skill import LANDING, check_margin

_FEET_PER_CRASH_DIE = 10
_HAZARD_DC: dict[Hazard, int] = {"buildings": 2, "trees": 4, "shrubs": 2, "parachutist": 4}
_HAZARD_WORDS: dict[Hazard, str] = {
    "buildings": say("parachuting.say.buildings", "buildings"),
    "trees": say("parachuting.say.trees", "trees"),
    "shrubs": say("parachuting.say.shrubs", "shrubs"),
    "parachutist": say("parachuting.say.parachutist", "another jumper"),
}


def land(case: JumpCase) -> None:
    case.title = say("parachuting.say.lands", "{name} lands", name=case.subject.name)
    hazards = [hazard for hazard in _HAZARD_DC if hazard in case.inputs.hazards]
    dc = DC + sum(_HAZARD_DC[hazard] for hazard in hazards)
    dice = Dice(max(0, -check_margin(case, LANDING, case.inputs.landing_check, dc)) // 2, 4)
    if dice.number:
        case.working.append(say("parachuting.say.landingDice", "1d4 for each 2 points under: {dice}.", dice=str(dice)))
        case.add_to_lead(say("parachuting.say.hardLanding", "A hard landing."))
        case.brief = say("parachuting.say.landedHard", "Landed hard")
    elif case.extra or case.surface == "spikes":
        case.brief = say("parachuting.say.landed", "Landed")
    else:
        case.add_to_lead(say("parachuting.say.safeLanding", "A safe landing."))
        case.brief = say("parachuting.say.landed", "Landed")
    case.damage(case.subject, case.roll("damage", dice))
    if hazards:
        _name_hazards(case, hazards)


def ask_landing_check(case: JumpCase) -> None:
    """Offers the landing check. Nearby hazards are not known until after the round, so the prompt lists them all."""
    each = [
        say("parachuting.say.hazard", "{hazard} (DC +{dc})", hazard=_HAZARD_WORDS[hazard], dc=dc)
        for hazard, dc in _HAZARD_DC.items()
    ]
    prompt = say(
        "parachuting.say.askLanding", "Landing check, DC {dc}. Harder near: {hazards}.", dc=DC, hazards=series(each)
    )
    offer_roll(case, "landing_check", prompt, case.subject.traits.bonus, DC)


def meet_ground(case: JumpCase) -> None:
    """Deals the ground's own damage, such as spikes or lava, which a canopy does not prevent."""
    if case.extra:
        deal_extra(case, parse_extra(case.extra, case.rules.damage_names))
    elif case.surface == "spikes":
        case.add_to_lead(say("parachuting.say.amongSpikes", "They come down among spikes."))
        case.notes.append(say("parachuting.say.spikesUnset", "These spikes have no damage set. Change… can add it."))


def _name_hazards(case: JumpCase, hazards: list[Hazard]) -> None:
    each = [
        say("parachuting.say.hazard", "{hazard} (DC +{dc})", hazard=_HAZARD_WORDS[hazard], dc=_HAZARD_DC[hazard])
        for hazard in hazards
    ]
    case.add_to_lead(say("parachuting.say.nearby", "Nearby: {hazards}.", hazards=series(each)))
    name = case.subject.name
    if "buildings" in hazards:
        case.notes.append(say("parachuting.say.roof", "Whether {name} lands on a roof is your call.", name=name))
    if "trees" in hazards:
        case.notes.append(say("parachuting.say.tree", "Whether {name} is caught in a tree is your call.", name=name))


def crash(case: JumpCase, jumper: Jumper) -> None:
    case.title = say("parachuting.say.crashes", "{name} crashes", name=case.subject.name)
    case.brief = say("parachuting.say.crashed", "Crashed")
    if jumper.phase == "canopy":
        case.lead = say("parachuting.say.opensTooLate", "The chute opens too late to slow the fall.")
    altitude, most = from_stored(jumper.altitude_m), case.options.most_crash_dice
    dice = Dice(min(most, altitude // _FEET_PER_CRASH_DIE))
    case.working.append(
        say(
            "parachuting.say.crashDice",
            "1d6 for each {step} of a {altitude} jump, up to {most}: {dice}.",
            step=case.length(_FEET_PER_CRASH_DIE),
            altitude=case.length(altitude),
            most=most,
            dice=str(dice),
        )
    )
    case.damage(case.subject, case.roll("damage", dice))
