"""A house rule: another rule set's mechanics with a table's own options."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from .errors import RulesError, validated
from .events import Values
from .model import Model, Name
from .rulebook import Rulebook
from .ruleset import RuleSet
from .sets.nicknames import plain
from .text import say

_MAX_NAME_LENGTH = 64


class _HouseRule(Model):
    base: Name
    title: Name | None = None
    about: Annotated[str, Field(max_length=400)] | None = None
    options: Values


def house_rule(book: Rulebook, name: str, data: Mapping[str, Any]) -> RuleSet:
    if not 0 < len(name) <= _MAX_NAME_LENGTH:
        raise RulesError(say("houseRule.badName", "Give it a name of 1 to {most} characters.", most=_MAX_NAME_LENGTH))
    if "base" not in data:
        missing = say("houseRule.noBase", 'Missing. Start with a line such as base = "dice-table".')
        raise RulesError(missing, field="base")
    rule = validated(_HouseRule, data, "")
    if plain(rule.base) in map(plain, book.left_out) and rule.base not in book.names:
        raise RulesError(say("houseRule.badBase", 'Mend "{base}" first.', base=rule.base), field="base")
    try:
        base = book.find(rule.base)
    except RulesError as error:
        raise RulesError(error.message, field="base") from None
    presets = {**base.presets, **rule.options}
    validated(base.options, presets, "options")
    return replace(
        base,
        name=name,
        title=rule.title or name,
        about=rule.about or say("houseRule.about", "A house rule based on {base}.", base=base.title),
        base=base.base or base.name,
        presets=presets,
    )
