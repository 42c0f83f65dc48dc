"""Describes the values that a field accepts, in plain words, from its JSON schema."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel

from .text import say, sentences, series

Schema = dict[str, Any]


@cache
def _schema(model: type[BaseModel]) -> Schema:
    return model.model_json_schema()


def locate(model: type[BaseModel], steps: Sequence[str | int]) -> tuple[list[str | int], list[Schema]]:
    """Finds the field at an error's location. Returns its path, and a schema for each type that the field accepts.

    Pydantic's location also names the branch of a union. The returned path leaves that out.
    """
    root = _schema(model)
    path: list[str | int] = []
    shapes = _shapes(root, root)
    for step in steps:
        inner = _inside(shapes[0], step) if len(shapes) == 1 else None
        if inner is None:
            break
        path.append(step)
        shapes = _shapes(inner, root)
    return path, shapes


def _shapes(schema: Schema, root: Schema) -> list[Schema]:
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rsplit("/", 1)[1]]
    if "anyOf" not in schema:
        return [schema]
    shared = {"accepts": schema["accepts"]} if "accepts" in schema else {}
    return [shape | shared for one in schema["anyOf"] if one.get("type") != "null" for shape in _shapes(one, root)]


def _inside(shape: Schema, step: str | int) -> Schema | None:
    named = shape.get("properties", {}).get(step, shape.get("additionalProperties"))
    inner = shape.get("items") if isinstance(step, int) else named
    return inner if isinstance(inner, dict) else None


def expected(shapes: list[Schema]) -> str:
    """Words the advice for a field that accepts any of these schemas."""
    first, *others = shapes
    accepts = next((shape["accepts"] for shape in shapes if "accepts" in shape), None)
    if accepts == "dice":
        return sentences(_advice_for(first), say("expected.orDice", "Or type dice, such as 2d6."))
    if accepts == "speed":
        return sentences(_advice_for(first), say("expected.orSpeed", "Or type a speed with its unit, such as 25 mph."))
    if accepts == "length":
        return sentences(_advice_for(first), say("expected.orLength", "Or type a length with its unit, such as 3 m."))
    if words := [word for shape in others for word in _choices(shape)]:
        return sentences(_advice_for(first), say("expected.orOneOf", "Or use one of: {values}.", values=series(words)))
    return _advice_for(first)


def _choices(shape: Schema) -> list[str]:
    values = shape.get("enum", [shape["const"]] if "const" in shape else [])
    return [str(value).lower() if isinstance(value, bool) else str(value) for value in values]


def _advice_for(shape: Schema) -> str:
    if words := _choices(shape):
        return say("expected.oneOf", "Use one of: {values}.", values=series(words))
    match shape.get("type"):
        case "integer" | "number":
            return _number(shape)
        case "string":
            return _text(shape)
        case "boolean":
            return say("expected.boolean", "Use true or false.")
        case "array":
            return say("expected.list", "Give a list.")
        case "object":
            return say("expected.object", "Give names with their values.")
    return not_allowed()


def not_allowed() -> str:
    return say("expected.other", "That value is not allowed. Give another.")


def _number(shape: Schema) -> str:
    is_whole, low, high = shape["type"] == "integer", shape.get("minimum"), shape.get("maximum")
    if low is not None and high is not None:
        if is_whole:
            return say("expected.wholeBetween", "Type a whole number from {low} to {high}.", low=low, high=high)
        return say("expected.numberBetween", "Type a number from {low} to {high}.", low=low, high=high)
    above, below = shape.get("exclusiveMinimum"), shape.get("exclusiveMaximum")
    return sentences(
        say("expected.whole", "Type a whole number.") if is_whole else say("expected.number", "Type a number."),
        "" if low is None else say("expected.atLeast", "It must be at least {limit}.", limit=low),
        "" if above is None else say("expected.above", "It must be more than {limit}.", limit=above),
        "" if high is None else say("expected.atMost", "It must be at most {limit}.", limit=high),
        "" if below is None else say("expected.below", "It must be less than {limit}.", limit=below),
    )


def _text(shape: Schema) -> str:
    if "maxLength" not in shape:
        return say("expected.text", "Type some text.")
    low, high = shape.get("minLength"), shape["maxLength"]
    if low:
        return say("expected.textBetween", "Type text of {low} to {high} characters.", low=low, high=high)
    return say("expected.textUpTo", "Type text of up to {high} characters.", high=high)
