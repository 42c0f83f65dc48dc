"""GURPS slams (B371), collisions (B430-432) and knockback."""

from fractions import Fraction

from ...case import Case, Party
from ...events import Push
from ...text import say
from ...units import METRES_PER_FOOT
from .impact import (
    DX,
    AnyCase,
    collision_dice,
    hp_of,
    immovable_dice,
    injure,
    is_hard,
    nearest,
    object_hp,
    rolled,
    succeeds,
)
from .models import Options, RamInputs, Traits

_KMH_PER_YARD_A_SECOND = 3 * METRES_PER_FOOT * Fraction("3.6")
_STRONG_DAMAGE = 2

_RamCase = Case[Options, Traits, RamInputs]


def ram(case: _RamCase) -> None:
    subject, other, speed = case.subject, case.other, case.speed(case.kmh)
    velocity = nearest(case.kmh / _KMH_PER_YARD_A_SECOND)
    if other:
        case.title = say(
            "gurps.say.hits", "{name} hits {other} at {speed}", name=subject.name, other=other.name, speed=speed
        )
        _collide(case, other, velocity)
    else:
        case.title = say("gurps.say.hitsObstacle", "{name} hits an obstacle at {speed}", name=subject.name, speed=speed)
        injure(case, subject, rolled(case, "damage", immovable_dice(case, velocity, hard=is_hard(case)), subject))


def _collide(case: _RamCase, other: Party[Traits], own_velocity: int) -> None:
    inputs, subject = case.inputs, case.subject
    velocity = own_velocity + {"side-on": 0, "head-on": 1, "from-behind": -1}[inputs.angle] * inputs.other_velocity
    if velocity <= 0:
        case.lead = say("gurps.say.tooSlow", "They meet too slowly to do harm.")
        return
    own_hp, other_hp = _hp_that_count(case, other, own_velocity)
    dice = collision_dice(case, own_hp, velocity)
    if inputs.slam and inputs.strong:
        case.working.append(say("gurps.say.strong", "All-Out Attack (Strong) adds 2."))
        dice = dice._replace(plus=dice.plus + _STRONG_DAMAGE)
    dealt = rolled(case, "damage", dice, other)
    injure(case, other, dealt)
    if not (inputs.recoil or inputs.slam):
        return
    # Without recoil, a slam rolls these dice only to decide who is knocked down.
    taken = rolled(case, "collision", collision_dice(case, other_hp, velocity), subject, is_damage=inputs.recoil)
    if inputs.recoil:
        injure(case, subject, taken)
    if inputs.slam:
        _knock_down(case, other, dealt, taken)


def _hp_that_count(case: _RamCase, other: Party[Traits], own_velocity: int) -> tuple[int, int]:
    """Returns the HP used for each side's dice.

    Outside a slam, the slower or struck body's HP is capped at the other body's HP.
    """
    inputs, own, theirs = case.inputs, object_hp(case, case.inputs.object_hp), hp_of(case, other)
    is_head_on = inputs.angle == "head-on"
    if inputs.slam or (is_head_on and own_velocity == inputs.other_velocity):
        return own, theirs
    least = min(own, theirs)
    counted = (least, theirs) if is_head_on and own_velocity < inputs.other_velocity else (own, least)
    if counted != (own, theirs):
        case.working.append(say("gurps.say.capped", "The slower or the struck deals no more dice than the other."))
    return counted


def _knock_down(case: _RamCase, other: Party[Traits], dealt: int, taken: int) -> None:
    if taken and taken >= 2 * dealt:
        fallen = case.subject if case.inputs.recoil else None
    elif dealt and dealt >= taken:
        fallen = other if dealt >= 2 * taken or _fails_to_stay_up(case, other) else None
    else:
        fallen = None
    if fallen:
        case.add_to_lead(say("gurps.say.knockedDown", "{name} is knocked down.", name=fallen.name))
        case.status(fallen, "prone")


def _fails_to_stay_up(case: _RamCase, other: Party[Traits]) -> bool:
    if other.traits.dx is None:
        case.add_to_lead(say("gurps.say.rollDx", "{name} must make a DX roll or fall down.", name=other.name))
        return False
    return not succeeds(case, other, DX, other.traits.dx, "other_save", say("gurps.say.askDx", "Roll DX to stay up?"))


def knockback(case: AnyCase, push: Push) -> None:
    """Deals collision damage for a push. The velocity comes from the push's full length, not the distance moved."""
    velocity = push.distance.feet // 3
    if not case.options.knockback_hurts or push.pull or not velocity:
        return
    into_creature = push.obstacle == "creature"
    dice = immovable_dice(case, velocity, hard=not into_creature)
    injure(case, case.subject, rolled(case, "collision", dice, case.subject))
    if into_creature:
        case.warn(say("gurps.say.otherTakes", "The creature that was hit takes {dice} too. Roll that.", dice=str(dice)))
