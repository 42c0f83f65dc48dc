"""Pathfinder Second Edition falls."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from ..case import Case, Party
from ..checks import is_attempted, make_check, offer_check
from ..descent import Descent
from ..events import Surface
from ..falls.drops import DropInputs, save_below, struck
from ..model import Bonus, Check, Model, Points, Positive, common, rare
from ..ruleset import Kind, RuleSet
from ..text import public, say, sentences, term
from . import pf2e_fights as fights
from .pf2e_fights import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, degree_of

_DC = 15
_SAFE_FEET = 5
_FIRST_ROUND_FEET, _LATER_ROUND_FEET = 500, 1500
_GENTLE_FEET_PER_ROUND, _GENTLE_FEET = 60, 600
_CAT_FALL_FEET = (0, 10, 25, 50)
_LEGENDARY = 4
_SOFT: tuple[Surface, ...] = ("water", "mud", "cushioned")
_SHARE_BY_DEGREE = (Fraction(1), Fraction(1, 2), Fraction(1, 4), Fraction(0))
_GRAB_AN_EDGE = term("Grab an Edge", "Grab an Edge")
_ARREST_A_FALL = term("Arrest a Fall", "Arrest a Fall")


class Options(Model):
    most_feet: Positive = rare(1500, "Longest fall that counts (ft)")
    goblin_halves_first: bool = rare(False, "Unbreakable Goblin halves first", "Before other reductions, not after.")
    asks_fliers: bool = common(
        True,
        "Ask a flier who has not flown",
        "At the end of their turn. They hover unless they choose to fall.",
        role="upkeep",
    )


class Traits(Model):
    cat_fall: Annotated[int, Field(ge=0, le=4)] = common(0, "Cat Fall", "The Acrobatics rank, or 0 without the feat.")
    unbreakable_goblin: bool = common(False, "Unbreakable Goblin")
    acrobatics: Bonus | None = rare(None, "Acrobatics")
    reflex: Bonus | None = rare(None, "Reflex", role="save")
    speed: Points | None = rare(None, "Speed (ft)", "For leaps and climbs.")
    climb_bonus: Bonus | None = rare(None, "Athletics", "For Climb and Long Jump.")
    can_fly: bool = rare(False, "Has a fly Speed", "For Arrest a Fall.")
    knows_gentle_landing: bool = rare(False, "Can cast Gentle Landing")


class Inputs(Model):
    dive: bool = rare(False, "A deliberate dive", "Into water, snow or the like.", role="deliberate")
    gentle_landing: bool = common(
        False,
        "Gentle Landing",
        cast={"trait": "knows_gentle_landing", "value": True, "feet": 60, "targets": 1},
        reaction=True,
    )
    edge: bool = rare(
        False, "An edge is in reach", "There is one when a token walks off a ledge.", when="round", role="edge"
    )
    grab_edge: Check = common(
        None, "Grab an Edge", "Acrobatics or Reflex against the Climb DC.", when="round", reaction=True
    )
    climb_dc: Points = rare(15, "Climb DC", role="climb_dc")
    edge_after_feet: Points = rare(0, "Feet fallen before the edge", when="round")
    free_hand: bool = rare(True, "A hand is free", "Without one, only a critical success holds.")
    arrest_fall: Check = rare(None, "Arrest a Fall", "Acrobatics or Reflex, DC 15.", when="round", reaction=True)
    long_jump_check: Check = rare(None, "Long Jump", "Athletics, DC 15.", when="start", role="long_jump")
    other_save: Check = rare(None, "Save of the one below", "Reflex, DC 15.", needs_other=True)


_Case = Case[Options, Traits, Inputs]


def fall(case: _Case) -> None:
    descent, inputs = Descent(case), case.inputs
    tried = [is_attempted(check, by_default=False) for check in (inputs.grab_edge, inputs.arrest_fall)]
    if all(tried):
        case.notes.append(say("pf2e.say.reactions", "More than one reaction was used. All are counted."))
    if _grabs_edge(case, descent):
        return
    gentle = min(descent.left, max(Fraction(0), _GENTLE_FEET - descent.slowed)) if case.inputs.gentle_landing else 0
    if gentle and not descent.slowed:
        case.react("gentle_landing")
    counted = descent.total - descent.slowed - gentle
    would_hurt = counted > _SAFE_FEET
    if would_hurt and case.subject.traits.knows_gentle_landing and not case.inputs.gentle_landing:
        _offer_gentle_landing(case)
    if would_hurt and _arrests(case):
        descent.land()
        case.gentle = True
        case.add_to_lead(say("pf2e.say.arrested", "Arrest a Fall: no damage from the landing."))
        return
    is_speeding_up = descent.fallen == descent.slowed
    rate = _GENTLE_FEET_PER_ROUND if gentle else _FIRST_ROUND_FEET if is_speeding_up else _LATER_ROUND_FEET
    so_far = case.lead
    if descent.goes_on(rate, slowed=bool(gentle)):
        case.lead = sentences(so_far, case.lead)
        return
    descent.land()
    case.gentle = inputs.gentle_landing and gentle == descent.left
    if counted < descent.total:
        length = case.length(descent.total - counted)
        case.add_to_lead(say("pf2e.say.gentleLanding", "Gentle Landing takes off {length}.", length=length))
    amount = _damage(case, counted - _softness(case), counted)
    if amount:
        case.damage(case.subject, amount)
        case.status(case.subject, "prone", if_damaged=True)
        if case.other:
            _land_on(case, case.other, amount)


def _offer_gentle_landing(case: _Case) -> None:
    no, yes = say("pf2e.say.no", "No"), say("pf2e.say.yes", "Yes (reaction)")
    prompt = say("pf2e.say.askGentleLanding", "Cast Gentle Landing?")
    case.ask(case.subject, "gentle_landing", prompt, {False: no, True: yes})


def _best_bonus(traits: Traits) -> int | None:
    return max((bonus for bonus in (traits.acrobatics, traits.reflex) if bonus is not None), default=None)


def _grabs_edge(case: _Case, descent: Descent) -> bool:
    inputs, bonus = case.inputs, _best_bonus(case.subject.traits)
    if inputs.edge:
        prompt = say("pf2e.say.askGrabEdge", "Use your reaction to Grab an Edge?")
        offer_check(case, "grab_edge", prompt, bonus, inputs.climb_dc)
    if not is_attempted(inputs.grab_edge, by_default=False):
        return False
    case.react("grab_edge")
    degree = degree_of(make_check(case, _GRAB_AN_EDGE, inputs.grab_edge, bonus, inputs.climb_dc))
    down = min(Fraction(inputs.edge_after_feet), descent.left)
    so_far = descent.fallen - descent.slowed + down
    if degree == CRITICAL_FAILURE and so_far >= 20:
        case.add_to_lead(
            say("pf2e.say.hitsEdge", "Hitting the edge deals 10 for each {length} fallen.", length=case.length(20))
        )
        case.damage(case.subject, so_far // 20 * 10)
    if degree < (SUCCESS if inputs.free_hand else CRITICAL_SUCCESS):
        case.add_to_lead(say("pf2e.say.missesEdge", "The grab at the edge fails."))
        return False
    less = 30 if degree == CRITICAL_SUCCESS else 20
    case.title = say("pf2e.say.grabsEdge", "{name} grabs an edge", name=case.subject.name)
    case.lead = say("pf2e.say.stops", "The fall stops there.")
    if so_far:
        case.add_to_lead(say("pf2e.say.edgeShortens", "It counts as {length} shorter.", length=case.length(less)))
    case.move(case.subject, down)
    case.damage(case.subject, _damage(case, so_far - case.shorter - less, so_far - case.shorter))
    return True


def _arrests(case: _Case) -> bool:
    given, bonus = case.inputs.arrest_fall, _best_bonus(case.subject.traits)
    if case.subject.traits.can_fly:
        prompt = say("pf2e.say.askArrest", "Use your reaction to Arrest a Fall?")
        offer_check(case, "arrest_fall", prompt, bonus, _DC)
    if not is_attempted(given, by_default=False):
        return False
    case.react("arrest_fall")
    return degree_of(make_check(case, _ARREST_A_FALL, given, bonus, _DC)) >= SUCCESS


def _softness(case: _Case) -> Fraction:
    if case.surface not in _SOFT or case.other:
        return Fraction(0)
    most = Fraction(30 if case.inputs.dive else 20)
    feet = min(most, case.depth.feet) if case.depth else most
    case.add_to_lead(public(say("pf2e.say.soft", "A soft landing takes off {length}.", length=case.length(feet))))
    return feet


def _damage(case: _Case, reduced: Fraction, whole: Fraction) -> int:
    traits = case.subject.traits
    if traits.cat_fall == _LEGENDARY:
        case.add_to_lead(say("pf2e.say.legendaryCatFall", "Legendary Cat Fall: no damage, and on their feet."))
        return 0
    feet = reduced - _CAT_FALL_FEET[traits.cat_fall]
    if traits.cat_fall:
        length = case.length(_CAT_FALL_FEET[traits.cat_fall])
        case.add_to_lead(say("pf2e.say.catFall", "Cat Fall takes off {length}.", length=length))
    if traits.unbreakable_goblin:
        case.add_to_lead(say("pf2e.say.goblin", "Unbreakable Goblin halves the distance."))
        feet -= whole / 2 if case.options.goblin_halves_first else feet / 2
    return _half_the_feet(case, feet)


def _half_the_feet(case: Case[Options, Traits, Any], feet: Fraction) -> int:
    feet = min(Fraction(case.options.most_feet), max(Fraction(0), feet))
    length = case.length(feet)
    if feet <= _SAFE_FEET:
        case.working.append(say("pf2e.say.harmless", "{length} counts: no damage.", length=length))
        return 0
    case.working.append(
        say("pf2e.say.counts", "{length} counts, at 1 damage for each {step}.", length=length, step=case.length(2))
    )
    return feet // 2


def _land_on(case: _Case, other: Party[Traits], amount: int) -> None:
    given = case.inputs.other_save
    degree = (
        FAILURE
        if given == "skip"
        else degree_of(make_check(case, "Reflex", given, other.traits.reflex, _DC, who=other))
    )
    shares = (
        say("pf2e.say.takesAll", "{name} critically fails the save, and takes as much.", name=other.name),
        say("pf2e.say.takesHalf", "{name} fails the save, and takes half as much.", name=other.name),
        say("pf2e.say.takesQuarter", "{name} saves, and takes a quarter as much.", name=other.name),
        say("pf2e.say.takesNone", "{name} critically succeeds at the save, and is unhurt.", name=other.name),
    )
    case.add_to_lead(shares[degree])
    case.damage(other, int(amount * _SHARE_BY_DEGREE[degree]))


def drop(case: Case[Options, Traits, DropInputs]) -> None:
    """Resolves a falling object. It takes a creature's fall damage, and its target takes a share. Weight is ignored."""
    other = struck(case)
    if amount := _half_the_feet(case, case.feet):
        save = save_below(case, _DC)
        degree = degree_of(save) if save else FAILURE
        case.lead = (
            say("pf2e.say.dropAll", "{name} critically fails the save, and takes it all.", name=other.name),
            say("pf2e.say.dropHalf", "{name} fails the save, and takes half.", name=other.name),
            say("pf2e.say.dropQuarter", "{name} saves, and takes a quarter.", name=other.name),
            say("pf2e.say.takesNone", "{name} critically succeeds at the save, and is unhurt.", name=other.name),
        )[degree]
        case.notes.append(say("pf2e.say.objectTakes", "The object itself takes {amount}.", amount=amount))
        case.damage(other, int(amount * _SHARE_BY_DEGREE[degree]))


RULES = RuleSet(
    name="pf2e",
    title="Pathfinder 2e",
    about="Half the feet fallen, with soft landings, Cat Fall, Grab an Edge, Arrest a Fall and Gentle Landing.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall, Inputs), "drop": Kind(drop, DropInputs)},
    damage_names={"blunt": "bludgeoning", "necrotic": "void", "radiant": "untyped", "psychic": "mental"},
    surfaces=_SOFT,
    save=fights.REFLEX,
    leap=fights.leap,
    long_jump=fights.long_jump,
    climbing=fights.CLIMBING,
    roll_pushes=fights.ROLL_PUSHES,
    meanings=fights.MEANINGS,
)
