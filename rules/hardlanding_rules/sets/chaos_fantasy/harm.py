"""What Chaos Fantasy's rams, falls and burns share: PFb, Red damage and Tumbles."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ...case import Case, Party
from ...checks import is_attempted, make_check
from ...counters import Counter
from ...dice import Dice
from ...falls.helpless import is_helpless
from ...model import Bonus, Model, Points, Positive, common, rare
from ...outcomes import Answer, DamageType, OpenCheck
from ...text import say, term

Area = Literal["left-arm", "right-arm", "left-leg", "right-leg", "torso", "head"]
# True and False are a Tumble that was rolled at the table.
Tumble = Literal[True, False, "roll", "skip"] | None
TUMBLE_LABELS = {"skip": "No Tumble"}

RED = Counter(term("red", "Red"), "Red")

# The location ids that Red is stored under. Spread Red is dealt a point at a time, cycling in this order.
_AREAS: dict[Area, str] = {
    "left-arm": term("Left Arm", "Left Arm"),
    "right-arm": term("Right Arm", "Right Arm"),
    "left-leg": term("Left Leg", "Left Leg"),
    "right-leg": term("Right Leg", "Right Leg"),
    "torso": term("Torso", "Torso"),
    "head": term("Head", "Head"),
}
_BURNS = say(
    "chaos-fantasy.say.burningRed", "Red from burning means deep, painful burns, which may scar for life if neglected."
)
_MEANING: dict[DamageType, str] = {
    "blunt": say(
        "chaos-fantasy.say.bluntRed",
        "Blunt Red means bad bruising, fractures or dislocations; a limb may be left useless.",
    ),
    "slashing": say(
        "chaos-fantasy.say.slashingRed",
        "Slashing Red means heavy bleeding. It may spread over the body, and enough of it can sever.",
    ),
    "piercing": say(
        "chaos-fantasy.say.piercingRed",
        "Piercing Red means deep punctures, with much lost blood and perhaps a damaged organ.",
    ),
    "fire": _BURNS,
    "electricity": _BURNS,
    "acid": _BURNS,
}
_REPORTS: dict[Answer, str] = {
    True: say("chaos-fantasy.say.reportSuccess", "I rolled it at the table: success"),
    False: say("chaos-fantasy.say.reportFailure", "I rolled it at the table: failure"),
}
_KG_PER_POINT = 50


class Options(Model):
    tumble_dc: Points = common(15, "Tumble number", "d20 + bonus must reach it.")
    ticks_per_round: Positive | None = common(
        None, "Ticks in a combat round", "For burns. If left empty, each round has one pulse."
    )
    ram_from_kmh: Positive = rare(20, "Ramming starts at (km/h)", role="ram_from_kmh")
    harsh_base: Points = rare(9, "Harsh landing damage", "Before its die.")
    harsh_die: Annotated[int, Field(ge=1, le=100)] = rare(6, "Sides of the harsh landing's die")
    roll_up_to_m: Positive = rare(36, "Longest fall that can be rolled out (m)", "Above it, a Tumble is a flare.")
    red_area: Area = rare("torso", "Where Red goes", "Unless the GM picks an area.")


class Traits(Model):
    natural_pfb: Points = common(0, "Natural PFb")
    armour_pfb: Points = common(0, "Armour PFb")
    armour: Literal["none", "metal", "other"] = common("none", "Armour", "What it is made of, for burns.")
    shock: Positive | None = common(None, "Shock", "Needed for Red damage.")
    tumble_bonus: Bonus | None = common(None, "Tumble bonus", "With it, Tumbles are rolled unasked.")
    fall_armour: bool = rare(False, "Armour made for falls")


AnyCase = Case[Options, Traits, Any]


def weight_bonus(case: AnyCase, striking_kg: float | None) -> int:
    kg = case.subject.mass_kg if striking_kg is None else striking_kg
    if kg is None:
        case.notes.append(
            say(
                "chaos-fantasy.say.noWeight",
                "No weight is known for {name}. Each {kg} kg that hits adds 1.",
                name=case.subject.name,
                kg=_KG_PER_POINT,
            )
        )
    return int((kg or 0) // _KG_PER_POINT)


def tumbles(case: AnyCase, who: Party[Traits], given: Tumble, prompt: str, *, moot: bool) -> bool:
    if isinstance(given, bool):
        case.add_to_lead(
            say("chaos-fantasy.say.reportedSuccess", "The Tumble succeeds, as reported from the table.")
            if given
            else say("chaos-fantasy.say.reportedFailure", "The Tumble fails, as reported from the table.")
        )
        return given
    if given is None and is_helpless(who):
        return False
    bonus, dc = who.traits.tumble_bonus, case.options.tumble_dc
    check = OpenCheck(str(Dice(1, 20, bonus or 0)), dc)
    yes = say("chaos-fantasy.say.attempt", "Yes: roll {formula} against {dc}", formula=check.formula, dc=dc)
    attempt: dict[Answer, str] = {"roll": yes}
    decline: dict[Answer, str] = {"skip": say("chaos-fantasy.say.decline", "No")}
    case.ask(
        who, "tumble", prompt, (decline | attempt if bonus is None else attempt | decline) | _REPORTS, check, moot=moot
    )
    if not is_attempted(given, by_default=bonus is not None):
        return False
    passed = make_check(case, "tumble", "roll", bonus, dc, who=who).passed
    case.add_to_lead(
        say("chaos-fantasy.say.tumbleSucceeds", "The Tumble succeeds.")
        if passed
        else say("chaos-fantasy.say.tumbleFails", "The Tumble fails.")
    )
    return passed


def hurt(
    case: AnyCase,
    who: Party[Traits],
    total: int,
    damage_type: DamageType,
    *,
    armour: bool,
    spread: bool = False,
    area: Area | None = None,
    already: int = 0,
) -> None:
    """Deals `total` less PFb, and the resulting Red. For a running total, `already` is the part dealt earlier."""
    traits = who.traits
    pfb = traits.natural_pfb + (traits.armour_pfb if armour else 0)
    through, before = max(0, total - pfb), max(0, already - pfb)
    if pfb and total:
        case.working.append(
            say(
                "chaos-fantasy.say.pfbLeaves",
                "{name}'s PFb {pfb} leaves {through} of {total}.",
                name=who.name,
                pfb=pfb,
                through=through,
                total=total,
            )
        )
    dealt = through - before
    case.damage(who, dealt, damage_type)
    if dealt < total - already:
        case.add_to_lead(
            say("chaos-fantasy.say.pfbStopsSome", "{name}'s PFb stops some of it.", name=who.name)
            if dealt
            else say("chaos-fantasy.say.pfbStopsAll", "{name}'s PFb stops it all.", name=who.name)
        )
    red = dealt and _deal_red(case, who, before, through, None if spread else area or case.options.red_area)
    if red and damage_type in _MEANING and _MEANING[damage_type] not in case.notes:
        case.notes.append(_MEANING[damage_type])


def hurt_by_ground(case: AnyCase, who: Party[Traits], total: int, damage_type: DamageType, _label: str) -> None:
    """Deals the ground's added damage. As in a fall, worn armour counts only if it is made for falls."""
    hurt(case, who, total, damage_type, armour=who.traits.fall_armour)


def _deal_red(case: AnyCase, who: Party[Traits], before: int, through: int, area: Area | None) -> int:
    """Deals the Red gained since damage stood at `before`, and returns it. With no `area`, the Red is spread."""
    shock = who.traits.shock
    if shock is None:
        case.working.append(
            say(
                "chaos-fantasy.say.noShock",
                "{name} has no Shock in their traits, so Red damage is not worked out.",
                name=who.name,
            )
        )
        return 0
    points = range(before // shock, through // shock)
    case.working.append(
        say(
            "chaos-fantasy.say.red",
            "{damage} / Shock {shock} is {red} Red.",
            damage=through,
            shock=shock,
            red=points.stop,
        )
    )
    if area:
        case.count(who, RED, len(points), _AREAS[area])
    elif points:
        case.working.append(say("chaos-fantasy.say.redSpread", "The Red is spread evenly."))
        for index, location in enumerate(_AREAS.values()):
            case.count(who, RED, len(points[(index - points.start) % len(_AREAS) :: len(_AREAS)]), location)
    return len(points)
