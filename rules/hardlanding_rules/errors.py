"""The rules' only exception, and plain wording for pydantic's validation errors."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .expected import Schema, expected, locate, not_allowed
from .text import Text, say, sentences, series

ErrorCode = Literal["invalid", "unknown-rules", "unsupported", "unknown-unit", "internal"]
M = TypeVar("M", bound=BaseModel)

_MAX_IN_MESSAGE = 3
_MAX_PROBLEMS = 20
# Matches the path of part of a form field: a measure's value or unit, or one item in a list of words.
_PART_OF_A_FIELD = re.compile(r"^(distance|depth|speed|gap)\..*|\.\d+$")
# Pydantic error types that are explained by stating the field's type and limits.
_WRONG_SHAPE = re.compile(r".*_(type|parsing|parsing_size)|(greater|less)_than.*|string_too_.*|literal_error|enum")
_WRONG_NUMBER = ("finite_number", "int_from_float")


@dataclass(slots=True)
class Problem:
    """What is wrong with one field, such as `options.rows.1.dice`. The text leaves the field's name out."""

    field: str
    text: str


class RulesError(Exception):
    """An event that cannot be resolved. The message names the cause and the remedy.

    If `field` is given it is prefixed to the message, so do not name the field again. Read `message` rather than
    `str()`, which loses the translation key.
    """

    def __init__(self, message: str, code: ErrorCode = "invalid", *, field: str | None = None) -> None:
        self.code: ErrorCode = code
        self.message = _with_field_name(field, message) if field else message
        self.problems = [Problem(field, message)] if field else []
        super().__init__(self.message)


def clip(text: object, length: int = 40) -> str:
    """Shortens someone's input, so that an error never echoes much of it."""
    whole = str(text)
    return whole if len(whole) <= length else whole[:length] + "…"


def listed(names: Iterable[object]) -> str:
    return series(str(name) for name in names) or say("error.none", "none")


def validated(model: type[M], data: object, prefix: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise explained(error, model, prefix) from None


def explained(error: ValidationError, model: type[BaseModel], prefix: str = "") -> RulesError:
    """Converts a pydantic error to a RulesError whose message lists the first few problems as `field: problem`."""
    texts: dict[str, str] = {}
    for detail in error.errors(include_url=False, include_input=False)[: _MAX_PROBLEMS * 3]:
        path, shapes = locate(model, detail["loc"])
        if detail["type"] == "extra_forbidden":
            path.append(detail["loc"][-1])
        place = ".".join(filter(None, [prefix, *map(clip, path)])) or "message"
        # A union gives an error for each branch. Prefer a validator's message, which is the most specific.
        if place not in texts or detail["type"] == "value_error":
            texts[place] = _wording(detail, shapes)
    result = RulesError(sentences(*(_with_field_name(*entry) for entry in list(texts.items())[:_MAX_IN_MESSAGE])))
    result.problems = _by_field(texts)[:_MAX_PROBLEMS]
    return result


def _by_field(texts: Mapping[str, str]) -> list[Problem]:
    fields: dict[str, str] = {}
    for place, text in texts.items():
        fields.setdefault(_PART_OF_A_FIELD.sub(r"\1", place), text)
    return [Problem(field, text) for field, text in fields.items()]


def _with_field_name(place: str, text: str) -> str:
    return say("error.at", "{place}: {text}", place=place, text=text)


def _wording(detail: ErrorDetails, shapes: list[Schema]) -> str:
    kind, context = detail["type"], detail.get("ctx", {})
    match kind:
        case "value_error" | "assertion_error":
            return _validator_message(context["error"])
        case "missing":
            return say("error.missing", "Missing. Fill it in.")
        case "extra_forbidden":
            names = listed(shapes[0].get("properties", ()))
            return say("error.unknownName", "Not a known name. Use one of: {names}.", names=names)
        case "too_long":
            return say("error.tooMany", "Too many. Give at most {most}.", most=context["max_length"])
        case "too_short":
            return say("error.tooFew", "Too few. Give at least {least}.", least=context["min_length"])
        case "json_invalid":
            return say("error.notJson", "That is not valid JSON. Send one JSON object.")
        case "string_unicode":
            return say("error.notUnicode", "That text has a broken character. Type it again.")
    return expected(shapes) if kind in _WRONG_NUMBER or _WRONG_SHAPE.fullmatch(kind) else not_allowed()


def _validator_message(error: Exception) -> str:
    """Returns the message that a validator raised. A plug-in's may be a plain string with no full stop."""
    words = error.args[0] if error.args else ""
    if isinstance(words, Text):
        return words
    return f"{clip(error, 240).removesuffix('.')}." if str(error) else not_allowed()
