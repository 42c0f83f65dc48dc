"""Translatable text: English strings that also carry the key and values that a client needs to translate them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NotRequired

from typing_extensions import TypedDict


class Phrase(TypedDict):
    """How to say `text` in another language: the template under `key`, filled with `values`.

    A value is a string, a number, a measure, another phrase, or a list of those.
    """

    text: str
    key: str
    values: NotRequired[dict[str, Any]]


class Text(str):
    """An English string with the data to translate it. `parts` is a phrase, a measure or a list.

    `sentences` is set on text joined from several sentences, and `is_public` on text marked by `public`.
    """

    __slots__ = ("is_public", "parts", "sentences")
    parts: Any
    sentences: tuple[str, ...]
    is_public: bool


Value = str | int | float | Fraction

# The English of each id that people see, such as a roll's label or a body location.
TERMS: dict[str, Text] = {}


def figure(value: Fraction | float) -> str:
    """A number for people to read: `1,500` or `4.5`."""
    return _figure_and_number(value)[0]


def _figure_and_number(value: Fraction | float) -> tuple[str, float]:
    """Returns a number both as English text and as the rounded value that is sent to a client."""
    whole = int(value)
    if whole == value:
        return f"{whole:,}", whole
    return f"{float(value):,.2f}".rstrip("0").rstrip("."), round(float(value), 2)


def say(key: str, english: str, /, **values: Value) -> Text:
    """Builds translatable text. `english` has a plain `{name}` for each value.

    Write `key` and `english` as literals, so that scripts/english.py can extract them.
    """
    parts = values.copy()
    for name, value in parts.items():
        if type(value) is Text:
            parts[name] = value.parts
        elif not isinstance(value, str):
            values[name], parts[name] = _figure_and_number(value)
    words = english.format_map(values)
    text = Text(words)
    text.parts = {"text": words, "key": key, "values": parts} if parts else {"text": words, "key": key}
    return text


def measure(value: Fraction | float, unit: str) -> Text:
    (shown, number), unit = _figure_and_number(value), unit.strip()
    text = Text(f"{shown} {unit}" if unit[0].isalpha() else shown + unit)
    text.parts = {"value": number, "unit": unit}
    return text


def series(items: Iterable[str]) -> Text:
    """Joins items with commas, keeping each item translatable."""
    items = list(items)
    return _text(", ".join(items), [item.parts if type(item) is Text else item for item in items])


def sentences(*items: str) -> str:
    """Joins sentences with spaces, skipping empty strings and keeping each sentence translatable."""
    first, *rest = list(filter(None, items)) or [""]
    if not rest:
        return first
    text = say("sentences", "{first} {second}", first=first, second=sentences(*rest))
    text.sentences = (first, *rest)
    return text


def public(text: Text) -> Text:
    """Marks a sentence as safe for players: its numbers come from the map or the game, and never from a sheet."""
    text.is_public = True
    return text


def term(name: str, english: str) -> str:
    """Registers the English for an id, and returns the id. Call it at import time. Rewording never changes the id."""
    slug = re.sub("[^a-z0-9]+", "-", name.lower())
    TERMS[name] = _text(english, {"text": english, "key": f"term.{slug}"})
    return name


def words_for(name: str) -> str:
    """Returns the text registered for an id, or the id itself if there is none, as for a user's own name."""
    return TERMS.get(name, name)


def phrases_in(strings: Iterable[str]) -> list[Phrase]:
    """Collects the translation data of these strings. Plain strings have none, and are shown untranslated."""
    return [text.parts for text in strings if type(text) is Text and "key" in text.parts]


def _text(words: str, parts: object) -> Text:
    text = Text(words)
    text.parts = parts
    return text
