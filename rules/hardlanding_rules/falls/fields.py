"""The traits, inputs and options that are added to a rule set's own models."""

from copy import copy
from functools import cache
from typing import Any

from pydantic import create_model
from pydantic.fields import FieldInfo

from ..model import Bonus, Check, Model, Points, PointsOrDice, Positive, details_of, rare
from ..spaces import SpaceOptions
from ..units import TypedFeet


class FallTraits(Model):
    counts_shorter: TypedFeet = rare(0, "Falls count this much shorter (ft)", "For a feat or item that is not listed.")
    takes_half: bool = rare(False, "Takes half from falls", "Not for a resistance that the sheet already applies.")


class HelplessTrait(Model):
    helpless: bool = rare(False, "Helpless", "Unconscious, paralysed or the like: no reaction, check or leap.")


class ReactionTrait(Model):
    cannot_react: bool = rare(False, "Cannot react", "Incapacitated, or has used their reaction.")


class SaveTrait(Model):
    save_bonus: Bonus | None = rare(
        None, "Save bonus", "Added to a d20, against traps and falling objects.", role="save"
    )


class FallInputs(Model):
    edge_save: Check = rare(
        None, "Save to stay on the edge", "Where the ground allows one.", when="start", role="edge_save"
    )


class CollisionOptions(Model):
    collision_damage: bool = rare(False, "Being pushed into something hurts", "A house rule.")
    collision_dice: PointsOrDice = rare("1d6", "Collision damage", "For each step of the push that was left.")
    collision_feet: Positive = rare(10, "Feet in a step of a collision")


class DropOptions(Model):
    drop_dc: Points = rare(15, "Save against a falling object", "A house rule. Success halves the damage.")


_SHARED = (FallTraits, HelplessTrait, ReactionTrait, SaveTrait, FallInputs, CollisionOptions, DropOptions, SpaceOptions)
_DEFAULTS = {name: field.default for model in _SHARED for name, field in model.model_fields.items()}


def marked_shared(field: FieldInfo) -> FieldInfo:
    """Copies a field and marks it as shared, so that its label is translated once for all rule sets."""
    marked = copy(field)
    marked.json_schema_extra = {**details_of(field), "shared": True}
    return marked


def extended(model: type[Model], *additions: type[Model]) -> type[Model]:
    """Returns `model` with the fields of `additions`. Where a name clashes, the model's own field is kept."""
    fields: dict[str, Any] = {}
    for addition in additions:
        for name, field in addition.model_fields.items():
            if name not in model.model_fields:
                fields[name] = (field.annotation, marked_shared(field))
    if not fields:
        return model
    # Building the validator is deferred, because a game uses only a few of the rule sets.
    return create_model(model.__name__, __base__=model, __cls_kwargs__={"defer_build": True}, **fields)


def shared(values: Model, name: str) -> Any:
    """Reads a shared field. Returns its default if the field was not added, as when the rule set has its own."""
    return getattr(values, name) if name in _added_to(type(values)) else _DEFAULTS[name]


@cache
def _added_to(model: type[Model]) -> frozenset[str]:
    return frozenset(name for name, field in model.model_fields.items() if details_of(field).get("shared"))


def save_trait(traits: type[Model]) -> str | None:
    return next((name for name, field in traits.model_fields.items() if details_of(field).get("role") == "save"), None)
