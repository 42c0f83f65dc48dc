"""Falls: a bonus for each metre past three, on top of the landing's own damage."""

from fractions import Fraction

from ...case import Case, Party
from ...descent import Descent
from ...dice import Dice
from ...falls.drops import struck
from ...model import Kilograms, Model, Percent, PointsOrDice, common, rare
from ...text import public, say
from ...units import METRES_PER_FOOT
from .harm import TUMBLE_LABELS, AnyCase, Area, Options, Traits, Tumble, hurt, tumbles, weight_bonus

_SAFE_METRES = 3
_TERMINAL_BONUS = 40
_GROUND_PERCENT = {"soft": 50, "mud": 50, "water": 50, "cushioned": 0}


class Inputs(Model):
    awkward: bool = common(False, "Awkward landing", "Knocked down, for instance.")
    tumble: Tumble = common(None, "Tumble", labels=TUMBLE_LABELS)
    base_damage: PointsOrDice | None = rare(
        None, "Base damage", "Before the falling bonus. 10 to 15 for a harsh landing."
    )
    ground_percent: Percent | None = rare(None, "The ground deals (%)", "In place of what the surface would.")
    striking_kg: Kilograms | None = rare(None, "Kilograms that hit", "When landing on someone.")
    area: Area | None = rare(None, "Red damage goes to")


_Case = Case[Options, Traits, Inputs]


def fall(case: _Case) -> None:
    metres = Descent(case).land() * METRES_PER_FOOT
    bonus = _falling_bonus(case, metres)
    _hit_ground(case, metres, bonus)
    if case.other and metres > _SAFE_METRES:
        _land_on(case, case.other, bonus, case.inputs.striking_kg)


def drop(case: AnyCase) -> None:
    """Resolves a falling object, which deals the same damage as a falling body of its weight."""
    metres = case.feet * METRES_PER_FOOT
    bonus = _falling_bonus(case, metres)
    if metres > _SAFE_METRES:
        _land_on(case, struck(case), bonus, None)


def _falling_bonus(case: AnyCase, metres: Fraction) -> int:
    bonus = min(_TERMINAL_BONUS, max(0, int(metres - _SAFE_METRES)))
    case.working.append(
        say(
            "chaos-fantasy.say.fallingBonus",
            "Falling bonus: 1 for each {step} past {safe}, at most {most}, so {bonus}.",
            step=case.length(1 / METRES_PER_FOOT),
            safe=case.length(_SAFE_METRES / METRES_PER_FOOT),
            most=_TERMINAL_BONUS,
            bonus=bonus,
        )
    )
    return bonus


def _land_on(case: AnyCase, other: Party[Traits], bonus: int, striking_kg: float | None) -> None:
    weight = weight_bonus(case, striking_kg)
    case.working.append(
        say(
            "chaos-fantasy.say.landedOn",
            "{name} takes the bonus and {weight} for weight: {total}.",
            name=other.name,
            weight=weight,
            total=bonus + weight,
        )
    )
    case.notes.append(say("chaos-fantasy.say.strike", "Landing on someone may count as a Strike."))
    hurt(case, other, bonus + weight, "blunt", armour=True)


def _hit_ground(case: _Case, metres: Fraction, bonus: int) -> None:
    inputs, subject = case.inputs, case.subject
    percent = _GROUND_PERCENT.get(case.surface, 100) if inputs.ground_percent is None else inputs.ground_percent
    base = _base(case, metres)
    has_base = bool(base.number or base.plus)
    if not (bonus or has_base):
        return
    if not percent:
        case.add_to_lead(say("chaos-fantasy.say.harmlessGround", "What they land in takes all of the harm out of it."))
        return
    tumbled = _tumbles(case, metres, has_base=has_base)
    total = bonus + (0 if tumbled else _rolled(case, base))
    if percent < 100:
        case.add_to_lead(
            public(
                say("chaos-fantasy.say.softGround", "The ground deals only {percent}% of the damage.", percent=percent)
            )
        )
        case.working.append(
            say(
                "chaos-fantasy.say.share",
                "{percent}% of {total} is {share}.",
                percent=percent,
                total=total,
                share=total * percent // 100,
            )
        )
        if inputs.ground_percent is None:
            case.notes.append(
                say("chaos-fantasy.say.softerStill", "You may rule that this ground is softer still, or harmless.")
            )
    armour = subject.traits.fall_armour
    hurt(
        case, subject, case.take_half(total * percent // 100), "blunt", armour=armour, spread=tumbled, area=inputs.area
    )


def _base(case: _Case, metres: Fraction) -> Dice:
    if case.inputs.base_damage is not None:
        return Dice.parse(str(case.inputs.base_damage))
    is_harsh = metres > _SAFE_METRES and (case.inputs.awkward or case.surface == "rocky")
    if is_harsh or case.surface == "spikes":
        return Dice(1, case.options.harsh_die, case.options.harsh_base)
    return Dice(0)


def _rolled(case: _Case, base: Dice) -> int:
    amount = max(0, case.roll("damage", base))
    if amount:
        case.working.append(say("chaos-fantasy.say.base", "The landing itself adds {amount}.", amount=amount))
    return amount


def _tumbles(case: _Case, metres: Fraction, *, has_base: bool) -> bool:
    if case.other or case.surface == "spikes":
        if case.inputs.tumble in (True, "roll"):
            case.add_to_lead(say("chaos-fantasy.say.noTumble", "There is no Tumble onto spikes or onto someone."))
        return False
    if case.surface == "water":
        prompt = say("chaos-fantasy.say.askDive", "Tumble with a dive?")
    elif metres <= case.options.roll_up_to_m:
        prompt = say("chaos-fantasy.say.askRoll", "Tumble with a roll?")
    else:
        prompt = say("chaos-fantasy.say.askFlare", "Tumble with a flare?")
    moot = case.subject.traits.shock is None and not has_base
    tumbled = tumbles(case, case.subject, case.inputs.tumble, prompt, moot=moot)
    if tumbled and has_base:
        case.add_to_lead(say("chaos-fantasy.say.bonusOnly", "That leaves only the falling bonus."))
    return tumbled
