"""Types and helpers for declaring a rule set's options, traits and inputs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypedDict, Unpack, get_args

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, TypeAdapter, WithJsonSchema
from pydantic.fields import FieldInfo

from .dice import Dice
from .errors import listed

When = Literal["start", "round", "both"]
# A field's purpose, so that a client can find the field without knowing any rule set's field names.
Role = Literal[
    "stop", "recoil", "edge", "ram_from_kmh", "thrown", "course", "compass", "hazards", "hazard_feet", "locations",
    "save", "deliberate", "climb_dc", "climb_speed", "climb", "stability", "own_pushes", "upkeep", "long_jump",
    "edge_save",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)

Name = Annotated[str, Field(min_length=1, max_length=64)]
Points = Annotated[int, Field(ge=0, le=10_000)]
Positive = Annotated[int, Field(ge=1, le=10_000)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Percent = Annotated[int, Field(ge=0, le=100)]
Kilograms = Annotated[float, Field(ge=0, le=10_000_000)]
DiceCount = Annotated[int, Field(ge=0, le=1000)]
CheckTotal = Annotated[int, Field(ge=-100, le=200)]
# The total that the table rolled, "roll" to have it rolled, "skip" to go without, or the better or worse of two rolls.
Check = CheckTotal | Literal["roll", "skip", "advantage", "disadvantage"] | None

_POINTS: TypeAdapter[int] = TypeAdapter(Points)


def _points_or_dice(value: object) -> int | str:
    if not isinstance(value, str):
        return _POINTS.validate_python(value, strict=True)
    dice = Dice.parse(value)
    return str(dice) if dice.number else _POINTS.validate_python(dice.plus)


# Damage as people type it: a whole number, or dice such as "10d10". `Case.amount` gives its value.
PointsOrDice = Annotated[
    int | str, PlainValidator(_points_or_dice), WithJsonSchema({**_POINTS.json_schema(), "accepts": "dice"})
]


class Model(BaseModel):
    """The base of all models. It is strict: an unknown name, or a string in place of a number, is an error."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class Details(TypedDict, total=False):
    """Optional metadata for `common` and `rare`.

    `labels` maps a choice's values to their display text. `suggested` lists the usual terms for a list of words.
    `given_by` maps a trait to the value that turns this input on, whatever the event sends.
    `needs_other` marks an input that applies only when another body is hit.
    `needs_trait` keeps the input folded unless a body has the named trait.
    `cast` has the `trait`, `value`, `feet` and `targets` of a spell by which someone else can turn the input on.
    `role_value` is the value that a client gives a choice field to fulfil its role.
    `reaction` marks an input that is denied to a body that cannot react.
    """

    when: When
    role: Role | None
    labels: Mapping[Any, str]
    suggested: Sequence[str]
    given_by: Mapping[str, Any]
    needs_other: bool
    needs_trait: str
    cast: Mapping[str, Any]
    role_value: bool | int | str
    reaction: bool


def common(default: object, label: str, hint: str = "", **details: Unpack[Details]) -> Any:
    """A field that dialogs show at once. An input with `when="round"` holds for one round only."""
    return _field(default, label, hint, details, folded=False)


def rare(default: object, label: str, hint: str = "", **details: Unpack[Details]) -> Any:
    """A field that dialogs keep folded."""
    return _field(default, label, hint, details, folded=True)


def _field(default: object, label: str, hint: str, details: Details, *, folded: bool) -> Any:
    if unknown := details.keys() - Details.__annotations__.keys():
        raise TypeError(f"A field takes no {listed(unknown)}. Use some of: {listed(Details.__annotations__)}.")
    if (role := details.get("role")) and role not in ROLES:
        raise ValueError(f'There is no role "{role}". Use one of: {listed(ROLES)}.')
    labels = {str(value): words for value, words in details.get("labels", {}).items()}
    extra: dict[str, Any] = {"rare": folded, **details, "labels": labels}
    return Field(default, title=label, description=hint, json_schema_extra=extra)


def details_of(field: FieldInfo) -> dict[str, Any]:
    """Returns the metadata that `common` or `rare` stored on a field."""
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
