import itertools

from hardlanding_rules import Event, Rulebook
from hardlanding_rules.odds import work_out_odds

BOOK = Rulebook()
FALLING = [rules.name for rules in BOOK if "fall" in rules.kinds]


def measure(value, unit):
    if isinstance(value, str):
        value, unit = value.split()
    return {"value": float(value), "unit": unit}


def event(rules, kind="fall", distance=None, *, traits=None, speed=None, depth=None, body=None, **fields):
    data = {"id": "e", "kind": kind, "rules": rules}
    data["subject"] = {"id": "a", "name": "Scout", "traits": traits or {}, **(body or {})}
    for name, value, unit in (("distance", distance, "ft"), ("depth", depth, "ft"), ("speed", speed, "km/h")):
        if value is not None:
            data[name] = measure(value, unit)
    return Event.model_validate(data | fields)


def resolve(*args, key="key", **fields):
    return BOOK.resolve(event(*args, **fields), key)


def odds_of(given, *, book=BOOK, runs=None):
    work = work_out_odds(book, given, "key", runs=runs)
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value


def rolling(wanted, *args, **fields):
    """The outcome under the first key whose rolls have the wanted totals, given by label."""
    for key in itertools.islice(itertools.count(), 50_000):
        outcome = resolve(*args, key=str(key), **fields)
        if all(roll(outcome, label) and roll(outcome, label).total == total for label, total in wanted.items()):
            return outcome
    raise AssertionError(f"No key rolls {wanted}")


def below(**fields):
    return {"id": "b", "name": "Guard", **fields}


def roll(outcome, label="damage"):
    return next((roll for roll in outcome.rolls if roll.label == label), None)


def formula(outcome, label="damage"):
    found = roll(outcome, label)
    return found and found.formula


def effects(outcome, kind, target="a"):
    return [effect for effect in outcome.effects if effect.type == kind and effect.target == target]


def amounts(outcome, target="a"):
    return [effect.amount for effect in effects(outcome, "damage", target)]


def damage(outcome, target="a"):
    return sum(amounts(outcome, target))


def statuses(outcome, target="a"):
    return {effect.status: effect.active for effect in effects(outcome, "status", target)}


def state(outcome, target="a"):
    return next((effect.state.model_dump() for effect in effects(outcome, "ongoing", target)), None)


def choices(outcome):
    return {choice.input: [option.value for option in choice.options] for choice in outcome.choices}


def notes(outcome):
    return " ".join(outcome.card.notes)


def shown(outcome):
    """Every string that a card or a choice shows. The summary is left out: the module words the effects itself."""
    card = outcome.card
    strings = [card.title, card.lead, card.brief, *card.working, *card.notes, *card.tags, *(card.warnings or ())]
    for choice in outcome.choices:
        strings += [choice.prompt, *(option.label for option in choice.options)]
    return [string for string in strings if string]
