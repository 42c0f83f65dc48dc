"""Rams: speed and weight add to the attack, and the rammer takes the speed bonus as damage."""

from fractions import Fraction
from typing import Literal

from ...case import Case, Party
from ...model import Bonus, Kilograms, Model, Points, PointsOrDice, common, rare
from ...text import say, series, term
from ...units import TypedSpeed
from .closing import Direction, closing_kmh
from .harm import TUMBLE_LABELS, Area, Options, Traits, Tumble, hurt, tumbles, weight_bonus

_KMH_PER_POINT = 5
_ATTACHMENT = term("attachment", "attachment")


class Inputs(Model):
    thrown: bool = common(False, "Thrown from a vehicle or mount", "They hit the ground at this speed.", role="thrown")
    other_speed: TypedSpeed | None = common(
        None, "Target's speed", "In km/h, or with a unit. Standing still, if left empty.", needs_other=True
    )
    other_direction: Direction = common(
        "towards",
        "Target is moving",
        labels={"towards": "Towards the rammer", "away": "Away from the rammer", "across": "Across the rammer's path"},
        needs_other=True,
    )
    attack_damage: PointsOrDice = common(0, "Attack damage", "Of the trample, blow or weapon itself.", needs_other=True)
    strength_bonus: Bonus = common(0, "Strength bonus", "None for a hit with weight alone.", needs_other=True)
    tumble: Tumble = common(
        None, "Tumble", "Of whoever is bowled over or thrown. It spreads Red damage.", labels=TUMBLE_LABELS
    )
    striking_kg: Kilograms | None = rare(None, "Kilograms that hit", "The rammer's whole weight, if left empty.")
    attachment_damage: PointsOrDice = rare(0, "Attachment damage", "Spikes, horns and the like.")
    penetration: Points = rare(0, "Penetration")
    damage_type: Literal["blunt", "slashing", "piercing"] = rare("blunt", "Damage type")
    area: Area | None = rare(None, "Red damage goes to")
    spread: bool = rare(False, "Spread Red damage", "As a slash may, Tumble or not.")
    ranged: bool = rare(False, "Missile or thrown weapon", "It gets no ramming bonus.")
    speed_bonus: Points | None = rare(None, "Speed bonus, by hand")
    weight_bonus: Points | None = rare(None, "Weight bonus, by hand")
    recoil: bool = rare(True, "Recoil", "Off for the second and later victims of one ram.", role="recoil")


_Case = Case[Options, Traits, Inputs]


def ram(case: _Case) -> None:
    inputs, subject, other = case.inputs, case.subject, case.other
    is_thrown = inputs.thrown and not other
    case.title = _title(case)
    kmh = closing_kmh(case, inputs.other_speed or 0, inputs.other_direction) if other else case.kmh
    speed_bonus = _speed_bonus(case, kmh)
    if other:
        _warn(case)
        _hit(case, other, speed_bonus, counts=kmh >= case.options.ram_from_kmh and not inputs.ranged)
        if inputs.recoil and speed_bonus:
            case.working.append(
                say(
                    "chaos-fantasy.say.recoil",
                    "{name} takes the speed bonus back: {bonus}.",
                    name=subject.name,
                    bonus=speed_bonus,
                )
            )
            hurt(case, subject, speed_bonus, "blunt", armour=True)
    elif speed_bonus or is_thrown:
        prompt = say("chaos-fantasy.say.askTumbleOnImpact", "Tumble as you hit, to spread the harm?")
        # Someone thrown always gets the chance, even where the GM works out Red by hand.
        moot = not speed_bonus if is_thrown else subject.traits.shock is None
        spread = tumbles(case, subject, inputs.tumble, prompt, moot=moot) or inputs.spread
        hurt(case, subject, speed_bonus, "blunt", armour=True, spread=spread, area=inputs.area)


def _title(case: _Case) -> str:
    name, speed = case.subject.name, case.speed(case.kmh)
    if case.other:
        return say(
            "chaos-fantasy.say.rams", "{name} rams {other} at {speed}", name=name, other=case.other.name, speed=speed
        )
    if case.inputs.thrown:
        return say("chaos-fantasy.say.thrown", "{name} is thrown off at {speed}", name=name, speed=speed)
    return say("chaos-fantasy.say.crashes", "{name} crashes at {speed}", name=name, speed=speed)


def _warn(case: _Case) -> None:
    inputs = case.inputs
    if not inputs.ranged:
        case.warn(say("chaos-fantasy.say.movingPenalty", "The attack roll for a ram is at the Moving penalty."))
    if inputs.thrown:
        case.warn(
            say(
                "chaos-fantasy.say.thrownIntoSomeone",
                "Being thrown into someone counts as a ram. For a throw onto the ground, give no target.",
            )
        )
    if inputs.penetration:
        case.notes.append(
            say(
                "chaos-fantasy.say.ramPenetration",
                "Penetration {penetration} is yours to resolve: it is not counted here.",
                penetration=inputs.penetration,
            )
        )


def _speed_bonus(case: _Case, kmh: Fraction) -> int:
    inputs, least = case.inputs, case.options.ram_from_kmh
    if inputs.ranged:
        case.add_to_lead(say("chaos-fantasy.say.ranged", "A missile or thrown weapon gets no ramming bonus."))
        return 0
    if inputs.speed_bonus is not None:
        case.working.append(
            say("chaos-fantasy.say.speedByHand", "Speed bonus, set by hand: {bonus}.", bonus=inputs.speed_bonus)
        )
        return inputs.speed_bonus
    if kmh < least:
        case.add_to_lead(
            say("chaos-fantasy.say.tooSlow", "Under {least} there is no ramming bonus.", least=case.speed(least))
        )
        return 0
    bonus = (kmh - least) // _KMH_PER_POINT + 1
    case.working.append(
        say(
            "chaos-fantasy.say.speedBonus",
            "Speed bonus: 1 at {least} and 1 more for each {step}, so {bonus}.",
            least=case.speed(least),
            step=case.speed(_KMH_PER_POINT),
            bonus=bonus,
        )
    )
    return bonus


def _hit(case: _Case, victim: Party[Traits], speed_bonus: int, *, counts: bool) -> None:
    inputs = case.inputs
    weight = 0 if inputs.ranged else inputs.weight_bonus
    if weight is None:
        weight = weight_bonus(case, inputs.striking_kg) if counts else 0
    total = _total(case, victim, speed_bonus, weight)
    prompt = say("chaos-fantasy.say.askTumbleWithBlow", "Tumble with the blow, to spread the harm?")
    may_tumble = total > 0 and (counts or inputs.tumble is not None)
    spread = may_tumble and tumbles(case, victim, inputs.tumble, prompt, moot=victim.traits.shock is None)
    hurt(case, victim, total, inputs.damage_type, armour=True, spread=spread or inputs.spread, area=inputs.area)


def _total(case: _Case, victim: Party[Traits], speed: int, weight: int) -> int:
    attack = case.amount("damage", case.inputs.attack_damage, victim)
    attachment = case.amount(_ATTACHMENT, case.inputs.attachment_damage, victim)
    strength = case.inputs.strength_bonus
    parts = [
        (attack, say("chaos-fantasy.say.fromAttack", "{points} for the attack", points=attack)),
        (attachment, say("chaos-fantasy.say.fromAttachment", "{points} for the attachment", points=attachment)),
        (strength, say("chaos-fantasy.say.fromStrength", "{points} for strength", points=strength)),
        (speed, say("chaos-fantasy.say.fromSpeed", "{points} for speed", points=speed)),
        (weight, say("chaos-fantasy.say.fromWeight", "{points} for weight", points=weight)),
    ]
    total = max(0, sum(points for points, _ in parts))
    if total:
        shown = series(words for points, words in parts if points)
        case.working.append(say("chaos-fantasy.say.sum", "{parts}: {total} in all.", parts=shown, total=total))
    return total
