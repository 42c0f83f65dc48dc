"""Damage from the ground itself, as people type it: `2d10 piercing, 7 fire`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from ..case import Case
from ..dice import Dice
from ..errors import RulesError, clip, listed
from ..outcomes import DamageType
from ..text import say, term

_EXTRA = term("extra", "extra damage")
_MAX_PARTS = 8
_IMPACT = ("blunt", "slashing", "piercing")
_TYPES: tuple[DamageType, ...] = get_args(DamageType)
_OTHER_NAMES: dict[str, DamageType] = {
    "bludgeoning": "blunt",
    "lightning": "electricity",
    "electric": "electricity",
    "thunder": "sonic",
}
_PART = re.compile(
    r"(?P<dice>\d* ?d ?\d+(?: ?[+-] ?\d+(?!\d| ?d ?\d))?|\d+)"
    r"(?: ?[\[(]? ?(?!damage\b|and\b|plus\b)(?P<type>[^\W\d_]+)(?: ?[\])])?)?(?: damage)?\.?"
    r"(?P<joint> ?(?:[,;] ?(?:and )?|[+&] ?|and |plus )|$|(?<=\D) )"
)
# In "1,000 fire" the comma groups digits, so it must not split the text in two.
_GROUPED_DIGITS = re.compile(r"(?<![d\d+-])\d+,\d+(?![\dd])")


class Part(NamedTuple):
    dice: Dice
    damage_type: DamageType


def parse_extra(text: str, damage_names: Mapping[DamageType, str]) -> list[Part]:
    """Parses typed damage into parts. Dice with no type are blunt, unless a plus joins them to later typed dice."""
    rest = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    parts: list[Part] = []
    waiting: list[Dice] = []
    while rest:
        match = None if _GROUPED_DIGITS.match(rest) else _PART.match(rest)
        if match is None:
            message = say(
                "extra.unreadable", '"{text}" is not damage. Write it like 2d10 piercing or 7 fire.', text=clip(text)
            )
            raise RulesError(message, field="extra")
        waiting.append(_dice(match["dice"]))
        rest = rest[match.end() :]
        if match["type"] or "+" not in match["joint"] or not rest:
            parts += [Part(dice, _type(match["type"] or "blunt", damage_names)) for dice in waiting]
            waiting = []
    if len(parts) > _MAX_PARTS:
        raise RulesError(say("extra.tooMany", "Give at most {most} kinds of damage.", most=_MAX_PARTS), field="extra")
    return parts


def _dice(text: str) -> Dice:
    try:
        return Dice.parse(text.replace(" ", ""))
    except ValueError as error:
        raise RulesError(error.args[0], field="extra") from None


def _type(word: str, damage_names: Mapping[DamageType, str]) -> DamageType:
    known = _OTHER_NAMES | {name: name for name in _TYPES} | {name.lower(): of for of, name in damage_names.items()}
    if word not in known:
        names = listed(damage_names.get(name, name) for name in _TYPES)
        message = say(
            "extra.unknownType", '"{word}" is not a type of damage. Use one of: {names}.', word=clip(word), names=names
        )
        raise RulesError(message, field="extra")
    return known[word]


def deal_extra(case: Case[Any, Any, Any], parts: list[Part]) -> None:
    """Deals the ground's damage. A gentle landing avoids the impact types. Resistances are left to the sheet."""
    spared = [case.gentle and part.damage_type in _IMPACT for part in parts]
    if any(spared):
        case.add_to_lead(say("extra.spared", "Landing gently avoids the ground's spikes and edges."))
    for index, part in enumerate(parts):
        if not spared[index]:
            label = f"{_EXTRA} {index + 1}" if index else _EXTRA
            case.harm(case.subject, case.roll(label, part.dice), part.damage_type, label)
    if case.event.kind in ("fall", "jump") and not all(spared):
        case.add_to_lead(_what_adds_damage(case, parts))


def _what_adds_damage(case: Case[Any, Any, Any], parts: list[Part]) -> str:
    if case.event.is_lava:
        return say("extra.lava", "The lava burns them.")
    if case.surface == "spikes" or all(part.damage_type == "piercing" for part in parts):
        return say("extra.spikes", "The spikes add their damage.")
    return say("extra.added", "The ground adds damage of its own.")


def hazard(case: Case[Any, Any, Any]) -> None:
    """Resolves one round on harmful ground."""
    parts = parse_extra(case.extra or "", case.rules.damage_names)
    if not parts:
        raise RulesError(say("extra.missing", "A hazard needs its damage, such as 2d6 fire."), field="extra")
    if case.event.is_lava:
        case.title = say("extra.inLava", "{name} is in lava", name=case.subject.name)
        case.brief = say("extra.inLavaBrief", "In lava")
    else:
        case.title = say("extra.hazard", "{name} is on harmful ground", name=case.subject.name)
        case.brief = say("extra.hazardBrief", "On harmful ground")
    deal_extra(case, parts)
