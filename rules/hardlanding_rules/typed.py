"""An event as people type it, with its measures as text: for the terminal and the one-call functions."""

import secrets
from collections.abc import Mapping
from typing import Any

from .errors import validated
from .events import Event, KindName, Push
from .ruleset import RuleSet
from .units import measure_fields

DEFAULT_RULES: Mapping[KindName, str] = {
    "fall": "harnmaster",
    "drop": "harnmaster",
    "hazard": "harnmaster",
    "ram": "chaos-fantasy",
    "jump": "parachuting",
    "burn": "chaos-fantasy",
}
BARE_SPEED = "km/h"
# Dice are derived from these ids too, so changing an id would change the rolls of every seed.
_EVENT_ID, _SUBJECT_ID, _OTHER_ID = "terminal", "a", "b"


def key_for(seed: str | int | None) -> str:
    """Returns the key that dice are derived from: the seed if there is one, and otherwise a random key."""
    return secrets.token_hex() if seed is None else str(seed)


def typed_event(rules: RuleSet, kind: KindName, facts: Mapping[str, Any]) -> Event:
    """Builds an event from the fields in `facts`. Bodies need no id, and a bare length is in the rule set's unit."""
    unit = rules.own_unit(facts.get("options") or {})
    event = {name: value for name, value in facts.items() if value is not None}
    event |= _measures(event, ("distance", "depth", "gap"), unit) | _measures(event, ("speed",), BARE_SPEED)
    if "push" in event and not isinstance(event["push"], Push):
        event["push"] = _push(event["push"], unit)
    for field, body_id in (("subject", _SUBJECT_ID), ("other", _OTHER_ID)):
        if isinstance(body := event.get(field), Mapping):
            event[field] = {"id": body_id, **body}
    return validated(Event, {"id": _EVENT_ID, **event, "kind": kind, "rules": rules.name}, "")


def _push(given: object, bare_unit: str) -> dict[str, object]:
    """Builds a push's fields from a mapping or a bare length. `moved` defaults to the full distance."""
    push = dict(given) if isinstance(given, Mapping) else {"distance": given}
    if push.get("moved") is None:
        push["moved"] = push.get("distance")
    return push | _measures(push, ("distance", "moved"), bare_unit)


def _measures(facts: Mapping[str, Any], names: tuple[str, ...], bare_unit: str) -> dict[str, object]:
    return {name: measure_fields(facts[name], bare_unit) for name in names if name in facts}
