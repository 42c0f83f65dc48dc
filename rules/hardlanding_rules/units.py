"""Lengths and speeds. A measure is rounded to six decimals once; after that, arithmetic is exact."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field, TypeAdapter
from pydantic_core.core_schema import CoreSchema, no_info_plain_validator_function

from .errors import RulesError, clip
from .model import Model
from .text import measure, say, series

MAX_FEET = 200_000
MAX_KMH = 2_000
METRES_PER_FOOT = Fraction(3, 10)  # As game books convert, so that 3 m is a whole 10 ft.
FEET_PER_SQUARE = 5
KG_PER_POUND = 0.45359237


def _spellings(table: dict[str, Fraction]) -> dict[str, Fraction]:
    return {word: size for words, size in table.items() for word in words.split("|")}


FEET_PER = _spellings(
    {
        "ft|fts|foot|feet|'|\u2019|\u2032": Fraction(1),
        "fuß|fuss|pied|pieds|pie|pies|pé|pés|piede|piedi|voet|fot|fod|stopa|stopy|stóp": Fraction(1),
        "фт|фут|фута|футы|футов|英尺|呎|フィート|피트": Fraction(1),
        "yd|yds|yard|yards|yarda|yardas|jarda|jardas|iarda|iarde|ярд|ярда|ярдов|码|碼|ヤード|야드": Fraction(3),
        "in|ins|inch|inches|zoll|pouce|pouces|pulgada|pulgadas|英寸|インチ": Fraction(1, 12),
        "mi|mile|miles|meile|meilen|milla|millas|milha|milhas|miglio|miglia|英里|マイル": Fraction(5280),
        "m|ms|meter|meters|metre|metres|schritt": 1 / METRES_PER_FOOT,
        "metern|mètre|mètres|metro|metros|metri|metr|metry|metrów": 1 / METRES_PER_FOOT,
        "м|метр|метра|метры|метров|米|公尺|メートル|미터": 1 / METRES_PER_FOOT,
        "cm|centimeter|centimeters|centimetre|centimetres|см|厘米": 1 / METRES_PER_FOOT / 100,
        "km|kms|kilometer|kilometers|kilometre|kilometres|kilomètre|kilomètres": 1000 / METRES_PER_FOOT,
        "kilómetro|kilómetros|quilômetro|quilômetros|chilometro|chilometri": 1000 / METRES_PER_FOOT,
        "км|公里|千米|キロメートル": 1000 / METRES_PER_FOOT,
    }
)
SPACES = ("sq", "square", "squares", "space", "spaces", "hex", "hexes")
KMH_PER = _spellings(
    {
        "km/h|kmh|kph|kmph|km/hr|км/ч": Fraction(1),
        "mph|mi/h": Fraction("1.609344"),
        "m/s": Fraction("3.6"),
        "ft/s|fps": Fraction("3.6") * METRES_PER_FOOT,
        "kn|kt|kts|knot|knots": Fraction("1.852"),
    }
)

UnitName = Annotated[str, Field(max_length=32)]
_Amount = Annotated[float, Field(ge=0, le=1e9)]


# The module's measures.mjs parses measures and units in the same way. A test checks that the two agree.
_WHITESPACE = re.compile("[\t-\r \x85\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]+")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def _tidy(text: str) -> str:
    """Normalises whitespace and full-width characters. NFKC is avoided because it would turn 10² into 102."""
    return _WHITESPACE.sub(" ", text.translate(_FULL_WIDTH)).strip(" ")


def spelling(unit: str) -> str:
    """Normalises a unit's name to the form used in FEET_PER, KMH_PER and SPACES."""
    return _tidy(unicodedata.normalize("NFKC", unit).lower().replace(".", ""))


def is_spaces(unit: str) -> bool:
    return unit not in FEET_PER and spelling(unit) in SPACES


def _size(unit: str, table: dict[str, Fraction], valid: str) -> Fraction:
    if size := table.get(unit) or table.get(spelling(unit)):
        return size
    units = series(valid.split())
    if not unit.strip():
        raise RulesError(say("unit.missing", "The unit is missing. Use one of: {units}.", units=units), "unknown-unit")
    message = say("unit.unknown", '"{unit}" is not a known unit. Use one of: {units}.', unit=clip(unit), units=units)
    raise RulesError(message, "unknown-unit")


@lru_cache(maxsize=64)
def feet_per(unit: str) -> Fraction:
    return _size(unit, FEET_PER, "ft yd m km mi in cm")


@lru_cache(maxsize=64)
def kmh_per(unit: str) -> Fraction:
    return _size(unit, KMH_PER, "km/h mph m/s ft/s knots")


def in_units(amount: Fraction | float, unit: Fraction) -> float:
    """Divides `amount` by `unit` as a float, for display. Avoids Fraction division, which is slow."""
    numerator, denominator = amount.as_integer_ratio()
    size, per = unit.as_integer_ratio()
    return numerator * per / (denominator * size)


def feet_per_in(unit: str, space: Fraction | None) -> Fraction:
    """As `feet_per`, but also for `sq`. `space` is its length in feet, or None if the rule set has no spaces."""
    return space if space and is_spaces(unit) else feet_per(unit)


def exact(value: float, decimals: int = 6) -> Fraction:
    return Fraction(round(value * 10**decimals), 10**decimals)


@lru_cache(maxsize=256)
def _feet(value: float, unit: str) -> Fraction:
    # Uses integers until the last step, because this runs for every event and Fraction is slow.
    per = feet_per(unit)
    numerator, denominator = round(value * 10**6) * per.numerator, 10**6 * per.denominator
    if numerator > MAX_FEET * denominator:
        length, most = measure(value, unit), measure(MAX_FEET // per, unit)
        raise RulesError(
            say("unit.tooLong", "{length} is over the limit of {most}. Give a shorter one.", length=length, most=most)
        )
    return Fraction(numerator, denominator)


class Length(Model):
    """A distance, with its unit as the scene or the user spells it."""

    value: _Amount
    unit: UnitName

    @property
    def feet(self) -> Fraction:
        return _feet(self.value, self.unit)


class Speed(Model):
    """A speed, with its unit as the user spells it."""

    value: _Amount
    unit: UnitName

    @property
    def kmh(self) -> Fraction:
        per = kmh_per(self.unit)
        kmh = exact(self.value) * per
        if kmh > MAX_KMH:
            most = measure(MAX_KMH // per, self.unit)
            raise RulesError(
                say("unit.tooFast", "That speed is over the limit of {most}. Give a lower one.", most=most)
            )
        return kmh


def feet_per_round(kmh: Fraction) -> Fraction:
    """How far a speed carries in a six-second round."""
    return kmh * 1000 / 600 / METRES_PER_FOOT


# State holds lengths in metres, in which every measure is a short, exact decimal.
StoredMetres = Annotated[float, Field(ge=0, le=2 * MAX_FEET * 0.3)]


def to_stored(feet: Fraction) -> float:
    return round(float(feet * METRES_PER_FOOT), 7)


def from_stored(metres: float) -> Fraction:
    return exact(metres, 7) / METRES_PER_FOOT


_LEADING = "[1-9][0-9]{0,2}"
_NUMBER = (
    rf"({_LEADING}(?:,[0-9]{{3}})+(?:\.[0-9]+)?)"  # 1,500.5
    rf"|({_LEADING}(?:\.[0-9]{{3}})+,[0-9]+|{_LEADING}(?:\.[0-9]{{3}}){{2,}})"  # 1.500,5 and 1.234.567
    rf"|((?:{_LEADING}(?: [0-9]{{3}})+|[0-9]+)(?:[.,][0-9]+)?|\.[0-9]+)"  # 1 500,5 and 4.5
)
_MEASURE = re.compile(rf"(?:{_NUMBER}) ?([^0-9]*)")
_AMBIGUOUS = re.compile(rf"({_LEADING})\.([0-9]{{3}})([^0-9]*)")
# Matches only a plain space, because a narrow space is always a thousands separator.
_ONE_OR_TWO = re.compile(r"([1-9][0-9]?[05]|5)( [1-9][0-9][05]|,[1-9]0)([^0-9.,]*)")
# Inches stop at 11, so that the Swiss 1'500 is not read as feet and inches.
_FEET_AND_INCHES = re.compile(
    r"([0-9]+) ?(?:['\u2019\u2032]|ft\.?|foot|feet),? ?((?:1[01]|0?[0-9])(?:[.,][0-9]{1,2})?) ?"
    r"(?:[\"\u201d\u2033]|['\u2019\u2032]{2}|ins?\.?|inch|inches)?",
    re.ASCII | re.IGNORECASE,
)
_MAX_TYPED = 48


def _has_numerals(unit: str) -> bool:
    return any(unicodedata.category(letter).startswith("N") for letter in unit)


def ambiguous_dot_readings(text: str) -> tuple[str, str] | None:
    """Returns both readings of text like `1.500 m` (`1500 m` and `1.5 m`), or None if the dot is not ambiguous."""
    match = _AMBIGUOUS.fullmatch(_tidy(text)) if len(text) <= _MAX_TYPED else None
    if match is None or _has_numerals(match[3]):
        return None
    whole, rest, unit = match.groups()
    decimal = f"{whole}.{rest}".rstrip("0").rstrip(".") if rest.endswith("0") else f"{whole}.{rest}0"
    return f"{whole}{rest}{unit}", f"{decimal}{unit}"


def ambiguous_list_readings(text: str) -> tuple[str, str] | None:
    """Returns both readings of text like `50 100 ft` or `10,20` (one number, or two round numbers), or else None."""
    match = _ONE_OR_TWO.fullmatch(re.sub("[ \t]+", " ", text).strip(" ")) if len(text) <= _MAX_TYPED else None
    if match is None:
        return None
    first, rest, unit = match.groups()
    return (
        f"{first}{rest[1:]}{unit}" if rest[0] == " " else f"{first}.{rest[1]}{unit}"
    ), f"{first} and {rest[1:]}{unit}"


def split_measure(text: str) -> tuple[float, str]:
    """Reads `30ft`, `9 m`, `5'6"`, `1,500 ft`, `1 500 m` and `4,5 m` as a number and a unit."""
    if readings := ambiguous_dot_readings(text):
        raise RulesError(
            say(
                "unit.ambiguous",
                '"{text}" can be read in two ways. Write {large} or {small}.',
                text=_tidy(text),
                large=readings[0],
                small=readings[1],
            )
        )
    if readings := ambiguous_list_readings(text):
        raise RulesError(
            say(
                "unit.oneOrTwo",
                '"{text}" can be read as one number, {one}, or as two, {two}. Write the one that you mean.',
                text=text.strip(),
                one=readings[0],
                two=readings[1],
            )
        )
    tidy = _tidy(text) if len(text) <= _MAX_TYPED else ""
    if match := _FEET_AND_INCHES.fullmatch(tidy):
        return float(match[1]) + float(match[2].replace(",", ".")) / 12, "ft"
    match = _MEASURE.fullmatch(tidy)
    if match is None or _has_numerals(match[4]):
        raise RulesError(
            say(
                "unit.unreadable",
                '"{text}" is not a measure. Write a number and a unit, such as 30ft or 9m.',
                text=clip(text),
            )
        )
    by_commas, by_dots, plain, unit = match.groups()
    digits = (
        by_commas.replace(",", "") if by_commas else by_dots.replace(".", "") if by_dots else plain.replace(" ", "")
    )
    return float(digits.replace(",", ".")), unit


def measure_fields(given: object, bare_unit: str) -> object:
    """Converts text or a bare number to a measure's fields. Anything else is left for the model to validate."""
    if isinstance(given, str):
        value, unit = split_measure(given)
        return {"value": value, "unit": unit or bare_unit}
    if isinstance(given, Fraction | Decimal):
        given = float(given)
    return {"value": given, "unit": bare_unit} if isinstance(given, int | float) else given


@dataclass(frozen=True)
class _MeasureReader:
    """Reads a rule set's field that takes a bare number, or text with a unit."""

    accepts: str
    number: TypeAdapter[float]
    from_text: Callable[[str], Fraction]
    refusal: Callable[[str], str]

    def __call__(self, given: object) -> Fraction:
        if not isinstance(given, str):
            return exact(self.number.validate_python(given, strict=True))
        try:
            return self.from_text(given)
        except (RulesError, ValueError):
            raise ValueError(self.refusal(clip(given))) from None

    def __get_pydantic_core_schema__(self, _source: object, _handler: object) -> CoreSchema:
        # The field keeps what was typed, so that dialogs and state show it unchanged.
        return no_info_plain_validator_function(self._checked)

    def __get_pydantic_json_schema__(self, _schema: object, _handler: object) -> dict[str, object]:
        return {**self.number.json_schema(), "accepts": self.accepts}

    def _checked(self, given: object) -> object:
        self(given)
        return given


feet_in = _MeasureReader(
    "length",
    TypeAdapter(Annotated[float, Field(ge=0, le=MAX_FEET)]),
    lambda text: Length.model_validate(measure_fields(text, "ft")).feet,
    lambda text: say(
        "fields.notALength",
        '"{text}" is not a length of up to {most} ft. Write one like 10 ft or 3 m.',
        text=text,
        most=MAX_FEET,
    ),
)
kmh_in = _MeasureReader(
    "speed",
    TypeAdapter(Annotated[float, Field(ge=0, le=MAX_KMH)]),
    lambda text: Speed.model_validate(measure_fields(text, "km/h")).kmh,
    lambda text: say(
        "fields.notASpeed",
        '"{text}" is not a speed of up to {most} km/h. Write one like 40 km/h or 25 mph.',
        text=text,
        most=MAX_KMH,
    ),
)
# A number of feet or km/h, or text such as "3 m" or "25 mph". `feet_in` and `kmh_in` give their values.
TypedFeet = Annotated[float | str, feet_in]
TypedSpeed = Annotated[float | str, kmh_in]
