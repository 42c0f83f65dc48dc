"""D&D 5e falls, 2014 and 2024."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from ..case import Case, Party
from ..checks import is_attempted, make_check, offer_check
from ..descent import Descent
from ..dice import Dice
from ..events import Size
from ..falls.leaps import Reach
from ..falls.saves import Save
from ..model import Bonus, Check, DiceCount, Model, Points, Positive, common, rare
from ..ruleset import Kind, RuleSet
from ..text import say, term
from .dnd5e_fights import CLIMBING, MEANINGS, ROLL_PUSHES

_DC = 15
_SLOW_FALL_LEVEL = 4
_FEATHER_FEET_PER_ROUND = 60
_FEATHER_ROUNDS = 10
_FEET_PER_ROUND = 500
_RUN_UP_FEET = 10
_SIZES = get_args(Size)
_DIVE = term("dive", "Dive")
_DEXTERITY = term("Dexterity", "Dexterity")
_NO = say("dnd5e.say.no", "No")


class Options(Model):
    edition: Literal["2024", "2014"] = common("2024", "Edition", "2024 offers a check to dive into water.")
    long_falls: bool = common(False, "500 ft a round", "In combat, a longer fall takes several rounds.")
    land_on_creatures: bool = common(False, "Landing on a creature", "It saves, or takes half the damage.")
    feet_per_die: Positive = rare(10, "Feet per die")
    die: Annotated[int, Field(ge=2, le=100)] = rare(6, "Sides of the die")
    most_dice: DiceCount = rare(20, "Most dice")
    climb_falls_from: Points = rare(5, "A climber falls who fails by", "A house rule. With 0, nobody does.")


class Traits(Model):
    monk_level: Annotated[int, Field(ge=0, le=30)] = common(0, "Monk level", "For Slow Fall.")
    feather_fall: Literal["none", "spell", "ring"] = common(
        "none", "Feather Fall", "A ring needs no reaction.", labels={"spell": "Can cast it", "ring": "Wears the ring"}
    )
    dive_bonus: Bonus | None = rare(None, "Athletics or Acrobatics", "The better bonus, for diving.")
    dex_save: Bonus | None = rare(None, "Dexterity save", "For traps, and whatever lands on them.", role="save")
    strength: Annotated[int, Field(ge=0, le=100)] | None = rare(None, "Strength score", "For leaps.")


class Inputs(Model):
    feather_fall: bool = common(
        False,
        "Feather Fall",
        given_by={"feather_fall": "ring"},
        cast={"trait": "feather_fall", "value": "spell", "feet": 60, "targets": 5},
        reaction=True,
    )
    slow_fall: bool = common(False, "Slow Fall", reaction=True, needs_trait="monk_level")
    dive_check: Check = rare(None, "Dive check", "Into water: DC 15 halves the damage.", reaction=True)
    other_save: Check = rare(None, "Save of the one below", "Dexterity, DC 15.", needs_other=True)


_Case = Case[Options, Traits, Inputs]


def fall(case: _Case) -> None:
    descent = Descent(case)
    if case.inputs.feather_fall or case.subject.traits.feather_fall == "ring":
        _feather_fall(case, descent)
        return
    options = case.options
    dice = Dice(min(options.most_dice, descent.total // options.feet_per_die), options.die)
    if dice.number and case.subject.traits.feather_fall == "spell":
        prompt, yes = say("dnd5e.say.askFeatherFall", "Cast Feather Fall?"), say("dnd5e.say.yes", "Yes (reaction)")
        case.ask(case.subject, "feather_fall", prompt, {False: _NO, True: yes})
    if options.long_falls and descent.goes_on(_FEET_PER_ROUND):
        return
    descent.land()
    step = case.length(options.feet_per_die)
    if descent.total < options.feet_per_die:
        case.working.append(say("dnd5e.say.tooShort", "Under {length}: no damage.", length=step))
        return
    die, most = str(Dice(1, options.die)), str(Dice(options.most_dice, options.die))
    case.working.append(
        say("dnd5e.say.dice", "{die} for each {length}, up to {most}.", die=die, length=step, most=most)
    )
    if not dice.number:
        return
    amount = case.roll("damage", dice)
    amount = _dive(case, _slow_fall(case, amount))
    if case.other:
        amount = _land_on(case, case.other, amount)
    if amount:
        case.damage(case.subject, amount)
        case.status(case.subject, "prone", if_damaged=True)


def _feather_fall(case: _Case, descent: Descent) -> None:
    if case.subject.traits.feather_fall != "ring" and not descent.slowed:
        case.react("feather_fall")
    if descent.goes_on(_FEATHER_FEET_PER_ROUND, slowed=True):
        return
    descent.land()
    case.gentle = True
    case.lead = say("dnd5e.say.featherFall", "Feather Fall: no damage.")
    lasts = _FEATHER_FEET_PER_ROUND * _FEATHER_ROUNDS
    if case.subject.traits.feather_fall != "ring" and descent.slowed + descent.left > lasts:
        case.notes.append(
            say(
                "dnd5e.say.featherFallEnds",
                "One casting lasts {length}. If it ran out, add a fall for the rest.",
                length=case.length(lasts),
            )
        )


def _slow_fall(case: _Case, amount: int) -> int:
    level, name = case.subject.traits.monk_level, case.subject.name
    less = 5 * level
    if not case.inputs.slow_fall:
        if level >= _SLOW_FALL_LEVEL:
            yes = say("dnd5e.say.yesSlowFall", "Yes: {amount} less damage (reaction)", amount=less)
            case.ask(case.subject, "slow_fall", say("dnd5e.say.askSlowFall", "Use Slow Fall?"), {False: _NO, True: yes})
        return amount
    if not level:
        case.warn(
            say("dnd5e.say.noMonkLevel", "Slow Fall does nothing: {name} has no monk level in Traits.", name=name)
        )
        return amount
    case.react("slow_fall")
    case.notes.append(say("dnd5e.say.slowFallCounted", "Slow Fall is counted here. Do not also use it from the sheet."))
    case.lead = say("dnd5e.say.slowFall", "Slow Fall takes off {amount}.", amount=less)
    return max(0, amount - less)


def _dive(case: _Case, amount: int) -> int:
    if case.surface != "water" or case.other:
        return amount
    given, bonus = case.inputs.dive_check, case.subject.traits.dive_bonus
    if given is None and case.options.edition == "2024" and not case.inputs.slow_fall:
        prompt = say("dnd5e.say.askDive", "Use your reaction to hit the water cleanly?")
        offer_check(case, "dive_check", prompt, bonus, _DC)
    if not is_attempted(given, by_default=False):
        return amount
    if case.inputs.slow_fall:
        case.notes.append(
            say("dnd5e.say.twoReactions", "Slow Fall and the dive each cost a reaction. Both are counted.")
        )
    case.react("dive_check")
    if make_check(case, _DIVE, given, bonus, _DC).passed:
        case.add_to_lead(say("dnd5e.say.cleanDive", "A clean dive halves the damage."))
        return amount // 2
    return amount


def _land_on(case: _Case, other: Party[Traits], amount: int) -> int:
    """Resolves a landing on another creature, and returns the damage left for the faller."""
    if not case.options.land_on_creatures:
        case.option_off = "land_on_creatures"
        case.warn(
            say(
                "dnd5e.say.landingRuleOff",
                "{name} is unhurt: the optional rule for landing on a creature is off.",
                name=other.name,
            )
        )
        return amount
    upper, lower = (_SIZES.index(party.size or "medium") for party in (case.subject, other))
    if min(upper, lower) <= _SIZES.index("tiny"):
        case.working.append(say("dnd5e.say.tiny", "The damage is not shared when either creature is Tiny."))
        return amount
    given = case.inputs.other_save
    if given != "skip" and make_check(case, _DEXTERITY, given, other.traits.dex_save, _DC, who=other).passed:
        case.add_to_lead(say("dnd5e.say.dodged", "{name} saves, and is unhurt.", name=other.name))
        return amount
    case.add_to_lead(say("dnd5e.say.split", "The damage is split between the two."))
    case.damage(other, amount // 2)
    if lower - upper < 2:
        case.status(other, "prone")
    return amount // 2


def _long_jump(_options: Options, traits: Traits) -> Reach:
    if traits.strength is None:
        return Reach(run_up=_RUN_UP_FEET)
    return Reach(traits.strength // 2, traits.strength, _RUN_UP_FEET)


RULES = RuleSet(
    name="dnd5e",
    title="D&D 5e",
    about="1d6 per 10 ft and prone, with Slow Fall, Feather Fall and water.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall, Inputs)},
    damage_names={"blunt": "bludgeoning", "electricity": "lightning", "sonic": "thunder"},
    surfaces=("water",),
    save=Save(_DEXTERITY),
    advantage=True,
    leap=_long_jump,
    ground_damage={"spikes": "2d10 piercing", "lava": "10d10 fire"},
    climbing=CLIMBING,
    roll_pushes=ROLL_PUSHES,
    meanings=MEANINGS,
)
