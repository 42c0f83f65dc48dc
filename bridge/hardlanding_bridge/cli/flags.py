"""Command-line flags made from a rule set's models."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import click

from hardlanding_rules import RulesError
from hardlanding_rules.describe import FieldInfo
from hardlanding_rules.errors import clip
from hardlanding_rules.units import ambiguous_dot_readings, split_measure

_METAVARS = {"integer": "N", "number": "N", "check": "TOTAL|roll|skip", "words": "A,B", "table": "JSON"}
_ACCEPTED = {"dice": "N|DICE", "speed": "SPEED", "length": "DISTANCE"}


@dataclass(frozen=True)
class Flag:
    """A flag for one of a rule set's fields. `group` is the kind of field: input, trait or option."""

    group: str
    field: FieldInfo
    name: str

    @property
    def parameter(self) -> str:
        return f"{self.group}__{self.field.name}"

    def option(self) -> click.Option:
        field = self.field
        text = " ".join(filter(None, [f"[{self.group}] {field.label}.", field.hint]))
        if field.type == "boolean":
            return click.Option([f"--{self.name}/--no-{self.name}", self.parameter], default=None, help=text)
        if field.default is not None and field.type != "table":
            text += f" Default: {spell(field.default)}."
        # The options of a `words` field are only suggestions, so the metavar does not list them.
        options = field.options if field.type != "words" else None
        metavar = "|".join(spell(option.value) for option in options or ())
        metavar = metavar or _ACCEPTED.get(field.accepts or "") or _METAVARS.get(field.type, "TEXT")
        return click.Option([f"--{self.name}", self.parameter], metavar=metavar, help=text)


def make_flags(groups: dict[str, list[FieldInfo]], taken: Iterable[str]) -> list[Flag]:
    """Makes a flag for each field. A name that is taken gets its group as a prefix: `--trait-feather-fall`."""
    used, flags = set(taken), []
    for group, fields in groups.items():
        for field in fields:
            name = field.name.replace("_", "-")
            name = f"{group}-{name}" if f"--{name}" in used else name
            used.add(f"--{name}")
            flags.append(Flag(group, field, name))
    return flags


def spell(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(spell, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_value(field: FieldInfo, typed: str | bool) -> Any:
    """Converts typed text to the field's type. Invalid text is passed on, so that the model's error names the field."""
    if isinstance(typed, bool):
        return typed
    text = typed.strip()
    if field.type in ("words", "choices"):
        words = [word.strip() for word in text.split(",") if word.strip()]
        return words if field.type == "words" else [word.lower() for word in words if word.lower() != "none"]
    if field.type == "text":
        return text
    if field.type == "choice":
        wanted = text.lower().replace(" ", "-").replace("_", "-")
        return next((option.value for option in field.options or () if spell(option.value) == wanted), text)
    if field.type in ("integer", "number") and (number := _number(text)) is not None:
        return number
    if field.accepts:
        return text
    try:
        return json.loads(text if field.type == "table" else text.lower().removeprefix("+"))
    except (ValueError, RecursionError):
        if field.type == "table":
            raise RulesError(f'{field.name}: "{clip(text)}" is not JSON. Write a list of rows.') from None
        return text.lower()


def _number(text: str) -> float | None:
    """Reads a number as the module's forms do, and refuses one that is ambiguous."""
    sign, digits = (text[0], text[1:]) if text.startswith(("+", "-", "\u2212")) else ("+", text)
    try:
        value, unit = split_measure(digits)
    except RulesError:
        if ambiguous_dot_readings(digits):
            raise
        return None
    value = value if sign == "+" else -value
    return None if unit else int(value) if value.is_integer() else value
