"""GURPS falls and falling objects (B431)."""

import math
from fractions import Fraction

from ...case import Case
from ...descent import Descent
from ...falls.drops import struck
from ...falls.helpless import is_helpless
from ...text import say, term
from .impact import DX, AnyCase, collision_dice, immovable_dice, injure, is_hard, object_hp, rolled, succeeds
from .models import DropInputs, FallInputs, Options, Traits

_ACROBATICS = term("acrobatics", "Acrobatics")
_FEET_PER_YARD = 3
_CONTROLLED_FEET = 5 * _FEET_PER_YARD
_FORMULA_FACTOR = 21.4

_FallCase = Case[Options, Traits, FallInputs]


def _velocity(case: AnyCase, feet: Fraction) -> int:
    """Returns the velocity after falling `feet`, in yards a second."""
    yards, gravity = feet // _FEET_PER_YARD, case.options.gravity
    if yards < 1:
        length = case.length(_FEET_PER_YARD)
        case.working.append(say("gurps.say.tooShort", "Under {length} counts: no damage.", length=length))
        return 0
    reached = round(math.sqrt(_FORMULA_FACTOR * gravity * yards))
    terminal = round(case.options.terminal_velocity * math.sqrt(gravity))
    if reached > terminal:
        case.working.append(say("gurps.say.terminal", "The fall reaches terminal velocity."))
    return min(reached, terminal)


def fall(case: _FallCase) -> None:
    feet, faller, other = Descent(case).land(), case.subject, case.other
    if feet >= _FEET_PER_YARD and _dives(case):
        case.lead = say("gurps.say.cleanDive", "A clean dive: no damage.")
        return
    if feet >= _FEET_PER_YARD and _is_controlled(case):
        feet -= _CONTROLLED_FEET
    velocity = _velocity(case, feet)
    if not velocity:
        return
    dice = immovable_dice(case, velocity, hard=is_hard(case) and not other)
    amount = _after_catfall(case, rolled(case, "damage", dice, faller))
    if injure(case, faller, case.take_half(amount), from_fall=True) and case.options.lands_prone:
        case.status(faller, "prone", if_damaged=True)
    if other:
        injure(case, other, rolled(case, "damage", dice, other))
    elif case.surface == "cushioned":
        case.notes.append(say("gurps.say.elastic", "Something elastic also gives DR, which is not counted here."))


def _dives(case: _FallCase) -> bool:
    if case.surface != "water" or case.other:
        return False
    prompt = say("gurps.say.askDive", "Did a Swimming roll, less the speed penalty, make it a clean dive?")
    case.ask(case.subject, "clean_dive", prompt, {False: say("gurps.say.no", "No"), True: say("gurps.say.yes", "Yes")})
    return case.inputs.clean_dive


def _is_controlled(case: _FallCase) -> bool:
    faller, less = case.subject, case.length(_CONTROLLED_FEET)
    if faller.traits.catfall and not is_helpless(faller):
        case.lead = say("gurps.say.catfall", "Catfall takes off {length}.", length=less)
        return True
    prompt = say("gurps.say.askAcrobatics", "Roll Acrobatics to shorten the fall?")
    if faller.traits.acrobatics is None:
        if case.inputs.acrobatics_check not in (None, "skip"):
            case.warn(say("gurps.say.noAcrobatics", "Give {name} Acrobatics in Traits to roll it.", name=faller.name))
    elif succeeds(case, faller, _ACROBATICS, faller.traits.acrobatics, "acrobatics_check", prompt):
        case.lead = say("gurps.say.acrobatics", "Acrobatics takes off {length}.", length=less)
        return True
    return False


def _after_catfall(case: _FallCase, amount: int) -> int:
    faller = case.subject
    if not (faller.traits.catfall and amount) or (is_helpless(faller) and case.inputs.catfall_check == "skip"):
        return amount
    prompt = say("gurps.say.askCatfall", "Roll DX to halve the damage?")
    if faller.traits.dx is None:
        case.warn(say("gurps.say.noDx", "Give {name} DX in Traits: with Catfall, it can halve this.", name=faller.name))
    elif succeeds(case, faller, DX, faller.traits.dx, "catfall_check", prompt):
        case.add_to_lead(say("gurps.say.catfallHalves", "A DX roll halves the damage."))
        return amount // 2
    return amount


def drop(case: Case[Options, Traits, DropInputs]) -> None:
    other = struck(case)
    if velocity := _velocity(case, case.feet):
        dice = collision_dice(case, object_hp(case, case.inputs.object_hp), velocity)
        injure(case, other, rolled(case, "damage", dice, other))
