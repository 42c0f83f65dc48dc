"""Denies checks and reactions to a body that is helpless or cannot react. An explicit input still overrides this."""

from typing import Any

from ..case import Party
from ..model import Check, Model, details_of
from .fields import shared
from .saves import Save

_OTHERS_CHECK = "other_save"


def is_helpless(who: Party[Any]) -> bool:
    return bool(shared(who.traits, "helpless"))


def denied_inputs(inputs: type[Model], subject: Party[Any], other: Party[Any] | None, save: Save) -> dict[str, Any]:
    """Lists the inputs denied to a body that is helpless or cannot react, each with the value that declines it."""
    is_subject_helpless = is_helpless(subject)
    cannot_react = is_subject_helpless or shared(subject.traits, "cannot_react")
    other_fails = other is not None and is_helpless(other) and save.helpless_fail
    if not (cannot_react or other_fails):
        return {}
    denied: dict[str, Any] = {}
    for name, field in inputs.model_fields.items():
        is_check = field.annotation == Check
        if name == _OTHERS_CHECK:
            is_denied = other_fails
        else:
            is_denied = cannot_react if details_of(field).get("reaction") else is_subject_helpless and is_check
        if is_denied:
            denied[name] = "skip" if is_check else False
    return denied
