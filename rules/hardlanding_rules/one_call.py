"""`fall`, `ram`, `jump` and `burn`: one call from what happened to its outcome."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .errors import RulesError, clip, listed
from .events import Body, Event, KindName
from .outcomes import Ongoing, Outcome
from .playout import BURN_PULSES, MAX_PULSES, Step, play_out
from .rulebook import Rulebook
from .ruleset import RuleSet
from .text import sentences
from .typed import DEFAULT_RULES, key_for, typed_event
from .units import Length, Speed
from .wording import summarise

Seed = str | int | None

_OF_THE_SUBJECT = ("name", "mass_kg", "size")
_OF_THE_EVENT = ("distance", "speed", "other", "surface", "depth", "extra", "save_dc", "gap", "push", "round_seconds")


def fall(
    distance: str | float | Length, *, rules: str | RuleSet = DEFAULT_RULES["fall"], seed: Seed = None, **facts: Any
) -> Outcome:
    """`fall("30 ft", rules="5e", surface="water", monk_level=5)`. The dice are fresh unless a `seed` is given."""
    return _play("fall", rules, seed, {"distance": distance, **facts})


def ram(
    speed: str | float | Speed,
    *,
    rules: str | RuleSet = DEFAULT_RULES["ram"],
    seed: Seed = None,
    other: str | Mapping[str, Any] | Body | None = "The target",
    **facts: Any,
) -> Outcome:
    """`ram("25 mph", mass_kg=600)`. With `other=None`, it hits a wall."""
    return _play("ram", rules, seed, {"speed": speed, "other": other, **facts})


def jump(
    distance: str | float | Length, *, rules: str | RuleSet = DEFAULT_RULES["jump"], seed: Seed = None, **facts: Any
) -> Outcome:
    """`jump("5000 ft", speed="120 mph")`: a parachute jump, played to the ground."""
    return _play("jump", rules, seed, {"distance": distance, **facts})


def burn(
    *, rules: str | RuleSet = DEFAULT_RULES["burn"], seed: Seed = None, pulses: int = BURN_PULSES, **facts: Any
) -> Outcome:
    """`burn(blast="2d6", pulse=2)`: the blast, and up to `pulses` rounds after it."""
    if type(pulses) is not int or not 0 <= pulses <= MAX_PULSES:
        raise RulesError(f"Give a whole number from 0 to {MAX_PULSES:,}.", field="pulses")
    return _play("burn", rules, seed, facts, pulses)


def _play(kind: KindName, rules: str | RuleSet, seed: Seed, facts: dict[str, Any], pulses: int = 0) -> Outcome:
    rule_set = rules if isinstance(rules, RuleSet) else Rulebook().find(str(rules))
    key = key_for(seed)
    return _merge_rounds(list(play_out(Rulebook([rule_set]), _event(rule_set, kind, facts), key, pulses)), rule_set)


def _event(rules: RuleSet, kind: KindName, facts: dict[str, Any]) -> Event:
    """Builds an event from keyword arguments.

    A name in several groups goes to the first of: event, subject, inputs, traits, options. Use `traits=` or `options=`
    to reach a later group.
    """
    models = {"inputs": rules.kind(kind).inputs, "traits": rules.traits, "options": rules.options}
    # A fall has no speed of its own, and a rule set may have a trait of that name.
    of_the_event = tuple(name for name in _OF_THE_EVENT if name != "speed" or kind in ("ram", "jump"))
    names = {"event": of_the_event, "subject": _OF_THE_SUBJECT} | {
        group: tuple(model.model_fields) for group, model in models.items()
    }
    values: dict[str, dict[str, Any]] = {group: {} for group in names}
    for group in models:
        values[group].update(_named_values(group, facts.pop(group, None)))
    for name, value in facts.items():
        home = next((group for group in names if name in names[group]), None)
        if home is None:
            known = listed(dict.fromkeys(name for group in names.values() for name in group))
            raise RulesError(f"Not a known name under {rules.name}. Use one of: {known}.", field=clip(name))
        values[home][name] = value
    event = values["event"] | {"inputs": values["inputs"], "options": values["options"]}
    if isinstance(other := event.get("other"), str):
        event["other"] = {"name": other}
    return typed_event(rules, kind, event | {"subject": values["subject"] | {"traits": values["traits"]}})


def _named_values(group: str, given: object) -> Mapping[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise RulesError("Give a dictionary of names and values.", field=group)
    return given or {}


def _merge_rounds(steps: list[Step], rules: RuleSet) -> Outcome:
    """Merges every round's rolls and effects into one outcome, with a line of working for each round."""
    first, last = steps[0], steps[-1]
    if first is last:
        return first.outcome
    outcomes = [step.outcome for step in steps]
    effects = [
        effect
        for outcome in outcomes
        for effect in outcome.effects
        if outcome is last.outcome or not isinstance(effect, Ongoing)
    ]
    # A long fall's first title is only "is falling", and a burn's last lead is about one pulse.
    title = (last if first.event.kind == "fall" else first).outcome.card.title
    lead = (first if first.event.kind == "burn" else last).outcome.card.lead
    names = {body.id: body.name for body in first.event.bodies}
    card = replace(
        first.outcome.card,
        title=title,
        lead=lead,
        summary=summarise(lead, effects, names, rules.damage_names),
        working=[sentences(f"{each.card.title}.", each.card.summary, *each.card.working) for each in outcomes],
        notes=list(dict.fromkeys(note for each in outcomes for note in each.card.notes)),
        tags=last.outcome.card.tags,
    )
    return replace(
        first.outcome,
        rolls=[roll for each in outcomes for roll in each.rolls],
        effects=effects,
        card=card,
        choices=[],
        crashed=last.outcome.crashed,
        texts=[phrase for each in outcomes for phrase in each.texts],
    )
