"""A rule set's models as flat lists of fields, from which dialogs and command-line flags are made."""

from dataclasses import dataclass
from typing import Any, Literal

from .events import KindName
from .meanings import Meaning
from .model import Model, Role, When
from .outcomes import Answer, Option
from .roll_pushes import RollPush
from .ruleset import RuleSet
from .text import words_for
from .units import SPACES

FieldType = Literal["boolean", "integer", "number", "text", "choice", "choices", "check", "words", "table"]


@dataclass(slots=True)
class Cast:
    """Anyone within `feet` whose `trait` has this `value` can turn the input on, for up to `targets` fallers."""

    trait: str
    value: Answer
    feet: float
    targets: int


@dataclass(slots=True)
class FieldInfo:
    """One option, trait or input. A `table` is a list of rows with the given `columns`.

    `role` says what a client uses the field for, whatever its name. `key` is where its words are in a language file.
    A number that `accepts` something may also be given as text: `2d6` for dice, `25 mph` for a speed, or `3 m`
    for a length. A choice that has a role is set to its `role_value`. A `reaction` uses one up.
    """

    name: str
    label: str
    hint: str
    type: FieldType
    rare: bool
    when: When
    default: Any = None
    minimum: float | None = None
    maximum: float | None = None
    options: list[Option] | None = None
    columns: list["FieldInfo"] | None = None
    role: Role | None = None
    key: str = ""
    accepts: Literal["dice", "speed", "length"] | None = None
    given_by: dict[str, Any] | None = None
    needs_other: bool | None = None
    cast: Cast | None = None
    role_value: Answer | None = None
    reaction: bool | None = None
    needs_trait: str | None = None


@dataclass(slots=True)
class KindInfo:
    """A kind of event that a rule set resolves."""

    kind: KindName
    inputs: list[FieldInfo]


@dataclass(slots=True)
class RulesInfo:
    """A rule set as clients see it. A house rule shares the traits of its `base`, and sets the options in `presets`.

    One that `leaps` has a rule for how wide a gap can be cleared. `spaces` are the spellings of `sq`, if it takes it.
    With `pushes_cross_gaps`, a push goes its whole way before its target falls.
    `ground_damage` is what the game's `spikes` and `lava` deal, where it says.
    With `pushes_hurt_both`, a creature that stops a push is to be sent as the event's other body.
    """

    name: str
    title: str
    about: str
    base: str
    kinds: list[KindInfo]
    options: list[FieldInfo]
    traits: list[FieldInfo]
    presets: list[str]
    leaps: bool = False
    spaces: list[str] | None = None
    pushes_cross_gaps: bool = False
    ground_damage: dict[str, str] | None = None
    pushes_hurt_both: bool | None = None
    roll_pushes: list[RollPush] | None = None
    meanings: list[Meaning] | None = None


def describe(rules: RuleSet) -> RulesInfo:
    base = rules.base or rules.name
    options = options_of(rules, f"{base}.options")
    kinds = [KindInfo(name, fields_of(kind.inputs, f"{base}.inputs.{name}")) for name, kind in rules.kinds.items()]
    traits = fields_of(rules.traits, f"{base}.traits")
    spaces = list(SPACES) if rules.counts_spaces else None
    return RulesInfo(
        rules.name,
        rules.title,
        rules.about,
        base,
        kinds,
        options,
        traits,
        list(rules.presets),
        bool(rules.leap),
        spaces,
        rules.pushes_cross_gaps,
        dict(rules.ground_damage) or None,
        rules.pushes_hurt_both or None,
        list(rules.roll_pushes) or None,
        list(rules.meanings) if rules.costs_hit_points else None,
    )


def options_of(rules: RuleSet, key: str = "") -> list[FieldInfo]:
    """Lists a rule set's options, with a house rule's presets as their defaults."""
    options, defaults = fields_of(rules.options, key), rules.default_options.model_dump(by_alias=True)
    for option in options:
        option.default = defaults[option.name]
    return options


def fields_of(model: type[Model], key: str = "") -> list[FieldInfo]:
    schema = model.model_json_schema()
    return _fields(schema, schema.get("$defs", {}), key)


def _fields(schema: dict[str, Any], definitions: dict[str, Any], key: str) -> list[FieldInfo]:
    return [_field(name, spec, definitions, f"{key}.{name}") for name, spec in schema["properties"].items()]


def _field(name: str, spec: dict[str, Any], definitions: dict[str, Any], key: str) -> FieldInfo:
    branches = [branch for branch in spec.get("anyOf", [spec]) if branch.get("type") != "null"]
    shape = branches[0]
    info = FieldInfo(
        name=name,
        label=spec.get("title", name),
        hint=spec.get("description", ""),
        type="text",
        rare=spec.get("rare", False),
        when=spec.get("when", "both"),
        default=spec.get("default"),
        minimum=shape.get("minimum"),
        maximum=shape.get("maximum"),
        role=spec.get("role"),
        key=f"shared.{name}" if spec.get("shared") else key,
        accepts=next((branch["accepts"] for branch in [spec, *branches] if "accepts" in branch), None),
        given_by=spec.get("given_by"),
        needs_other=spec.get("needs_other"),
        needs_trait=spec.get("needs_trait"),
        cast=Cast(**spec["cast"]) if "cast" in spec else None,
        role_value=spec.get("role_value"),
        reaction=spec.get("reaction"),
    )
    item = shape.get("items", {})
    if len(branches) > 1 and not info.accepts:
        info.type = "check"
    elif "enum" in shape:
        info.type, info.options = "choice", _options(shape["enum"], spec)
    elif "enum" in item:
        info.type, info.options = "choices", _options(item["enum"], spec)
    elif "$ref" in item:
        info.type, info.columns = (
            "table",
            _fields(definitions[item["$ref"].rsplit("/", 1)[1]], definitions, f"{key}.columns"),
        )
    elif item:
        info.type, info.maximum = "words", shape.get("maxItems")
        info.options = [Option(name, words_for(name)) for name in spec.get("suggested", ())] or None
    elif shape.get("type") in ("boolean", "integer", "number"):
        info.type = shape["type"]
    return info


def _options(values: list[Any], spec: dict[str, Any]) -> list[Option]:
    return [Option(value, spec.get("labels", {}).get(str(value)) or _label(value)) for value in values]


def _label(value: object) -> str:
    if isinstance(value, bool):
        return "Success" if value else "Failure"
    return str(value).replace("-", " ").capitalize()
