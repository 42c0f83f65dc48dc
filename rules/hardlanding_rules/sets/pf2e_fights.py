"""Pathfinder 2e in a fight: degrees of success, Shove, what damage means, Climb and Long Jump. From Player Core."""

from fractions import Fraction
from typing import Any

from ..case import Case
from ..checks import Result, make_check, offer_roll
from ..falls.climbs import Climbing
from ..falls.leaps import Reach
from ..falls.saves import Save
from ..meanings import Meaning
from ..roll_pushes import RollPush, Trigger
from ..text import say, term

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)

_ATHLETICS = term("Athletics", "Athletics")
_LONG_JUMP = term("Long Jump", "Long Jump")
_LONG_JUMP_DC = 15
_RUN_UP_FEET = 10
_SQUARE_FEET = 5
# The least Speed for each Leap, and the gap cleared: 5 ft less than the Leap, which must end in the space beyond.
_GAP_BY_SPEED = ((30, 10), (15, 5), (0, 0))
_BASIC_SAVE_SHARES = (Fraction(2), Fraction(1), Fraction(1, 2), Fraction(0))


def degree_of(result: Result) -> int:
    degree = sum(result.margin >= least for least in (-9, 0, 10))
    step = {20: 1, 1: -1}.get(result.die or 0, 0)
    return min(CRITICAL_SUCCESS, max(CRITICAL_FAILURE, degree + step))


REFLEX = Save(
    "Reflex",
    passes=lambda result: degree_of(result) >= SUCCESS,
    helpless_fail=False,
    share=lambda result: _BASIC_SAVE_SHARES[degree_of(result)],
)

_SHOVE = say("pf2e.push.shove", "Shove").parts
_SHOVE_FEET: dict[Trigger, int] = {"critical-success": 10, "success": 5}
# How many sizes larger a Shove's target may be: 1, or 2 with Titan Wrestler, or 3 if also legendary in Athletics.
_SHOVE_SIZES = {(): 1, ("titan-wrestler",): 2, ("titan-wrestler", "athletics:legendary"): 3}

ROLL_PUSHES = tuple(
    RollPush(_SHOVE, ["action:shove", *marks], trigger, feet, sizes_larger=sizes)
    for trigger, feet in _SHOVE_FEET.items()
    for marks, sizes in _SHOVE_SIZES.items()
)

MEANINGS = (
    Meaning(
        say("pf2e.means.killed", "Dead outright: the damage is double their maximum Hit Points or more.").parts,
        is_down=True,
        damage_from=2,
    ),
    Meaning(
        say("pf2e.means.worse", "Damage at 0 Hit Points: dying goes up by 1, or begins again.").parts,
        was_down=True,
        is_character=True,
    ),
    Meaning(
        say("pf2e.means.dying", "At 0 Hit Points: unconscious, and dying 1 plus any wounded value.").parts,
        is_down=True,
        is_character=True,
    ),
    Meaning(say("pf2e.means.monster", "At 0 Hit Points: most creatures die.").parts, is_down=True, was_down=False),
)


def _climbed_feet(result: Result, speed: int) -> int:
    degree, by_speed = degree_of(result), max(1, speed // 20) * _SQUARE_FEET
    if degree == CRITICAL_SUCCESS:
        return by_speed + _SQUARE_FEET
    return by_speed if degree == SUCCESS else 0


CLIMBING = Climbing(
    _ATHLETICS,
    feet=_climbed_feet,
    falls=lambda _options, result: degree_of(result) == CRITICAL_FAILURE,
    slip_knocks_prone=True,
)


def leap(_options: Any, traits: Any) -> Reach:
    if traits.speed is None:
        return Reach()
    gap = next(gap for least, gap in _GAP_BY_SPEED if traits.speed >= least)
    return Reach(gap, gap, with_check=(max(gap, traits.speed - _SQUARE_FEET), _RUN_UP_FEET))


def long_jump(case: Case[Any, Any, Any], gap_feet: Fraction) -> bool:
    """Whether a Long Jump clears the gap. A success covers its total in feet, in whole squares, up to the Speed."""
    traits, given = case.subject.traits, case.inputs.long_jump_check
    needed = gap_feet + _SQUARE_FEET
    prompt = say(
        "pf2e.say.askLongJump",
        "Long Jump: Athletics, DC {dc}. It takes a total of {total} to get across.",
        dc=_LONG_JUMP_DC,
        total=max(_LONG_JUMP_DC, -(-needed // _SQUARE_FEET) * _SQUARE_FEET),
    )
    offer_roll(case, "long_jump_check", prompt, traits.climb_bonus, _LONG_JUMP_DC)
    if given == "skip":
        return False
    result = make_check(case, _LONG_JUMP, given, traits.climb_bonus, _LONG_JUMP_DC)
    feet = min(result.total // _SQUARE_FEET * _SQUARE_FEET, traits.speed or result.total)
    return degree_of(result) >= SUCCESS and feet >= needed
