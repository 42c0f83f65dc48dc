"""Reads what follows `fall` or `ram`: one measure, several, or a range of them."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from hardlanding_rules import RulesError
from hardlanding_rules.errors import clip
from hardlanding_rules.units import (
    FEET_PER,
    KMH_PER,
    ambiguous_dot_readings,
    ambiguous_list_readings,
    exact,
    spelling,
    split_measure,
)

MAX_ROWS = 200
_PAGE_ROWS = 40
_MAX_TYPED = 4000

_RANGE_SEPARATOR = re.compile(r"\s*(?:\.{2,3}|[-\u2013\u2014\u2026]|(?<![a-z])to(?![a-z]))\s*(?=\.?\d)", re.IGNORECASE)
# A semicolon, or a comma that cannot be part of a number.
_SEPARATOR = re.compile(r"\s*(?:;|,\s|(?<=\D),)\s*")
# A space between two numbers. The space in 10 000 does not match, because no number starts with 000.
_SPACE = re.compile(r"\s+(?=\.?\d)(?!0\d\d)")
_IN_TWO_UNITS = re.compile(r"\d ?(?:m|ft\.?|feet|') [\d.,]+ ?(?:cm|in|\")", re.IGNORECASE)
_MAY_BE_TWO = re.compile(r"(\d*[05]),([1-9]\d?[05])(\D*)")
_FEET_THEN_INCHES = re.compile(
    r"\d+ ?(?:ft\.?|foot|feet|['\u2019]),? (?:1[01]|\d)(?:[.,]\d+)? ?(?:in\w*\.?|\")?", re.IGNORECASE
)

Measure = tuple[float, str]


def read_measures(words: Sequence[str], step: str | None) -> list[Measure]:
    """Parses the typed words into (value, unit) pairs.

    A number with no unit takes the next unit in the list, or else the last. An empty unit means the default unit.
    """
    text = " ".join(words).strip().rstrip(",;")
    if len(text) > _MAX_TYPED:
        raise _too_many()
    first, *others = _RANGE_SEPARATOR.split(text, maxsplit=1)
    if first and others:
        return _range(_sharing_units([split_measure(first), split_measure(others[0])]), step)
    if step is not None:
        raise RulesError("--step needs a range, such as 10-100.")
    _refuse_ambiguous_comma(text)
    # The shell splits `10 000` and `5 ft 6` into words, but each is one measure. Otherwise each word is a height.
    is_several = len(words) > 1 and _SPACE.search(text) and not _FEET_THEN_INCHES.fullmatch(text)
    if not is_several and (whole := _single_measure(text)):
        return [whole]
    measures = [measure for item in _SEPARATOR.split(text) for measure in _split_at_spaces(item)]
    if len(measures) > MAX_ROWS:
        raise _too_many()
    return _sharing_units(measures or [split_measure(text)])


def _refuse_ambiguous_comma(text: str) -> None:
    """Refuses text such as `100,200`, which could be one number or a list of two round numbers."""
    if (match := _MAY_BE_TWO.fullmatch(text)) and 10 <= int(match[1]) < int(match[2]):
        first, second, unit = match.groups()
        one = f"{first}{second}{unit}" if len(second) == 3 else f"{first}.{second}".rstrip("0") + unit
        raise RulesError(
            f'"{text}" can be read in two ways. For one height write {one}, and for two {first} {second}{unit}.'
        )


def _single_measure(text: str) -> Measure | None:
    """Parses `text` as one measure, or returns None if it is not one. Raises if the text is ambiguous."""
    try:
        value, unit = split_measure(text)
    except RulesError:
        if ambiguous_dot_readings(text) or ambiguous_list_readings(text):
            raise
        return None
    # No height is large enough for two thousands separators, so 100,200,300 is a list.
    return None if value >= 1_000_000 and re.search(r"\d[ ,]\d{3}[ ,]\d", text) else (value, unit)


def _split_at_spaces(item: str) -> list[Measure]:
    """Splits a list item at its spaces. `5 ft 6 in` stays one height, and `1 m 50 cm` is refused rather than split."""
    if _IN_TWO_UNITS.search(item):
        return [split_measure(item)]
    return [measure for word in _SPACE.split(item) if word for measure in _split_at_commas(word)]


def _split_at_commas(word: str) -> list[Measure]:
    whole = _single_measure(word)
    return [whole] if whole else [split_measure(part) for part in word.split(",") if part]


def _sharing_units(measures: list[Measure]) -> list[Measure]:
    unit = next((unit for _, unit in reversed(measures) if unit), "")
    return [(value, unit := own or unit) for value, own in reversed(measures)][::-1]


def _range(ends: list[Measure], typed_step: str | None) -> list[Measure]:
    (start, unit), (end, end_unit) = ends
    size, step_unit = (None, "") if typed_step is None else split_measure(typed_step)
    if len({_unit_size(each) for each in (unit, end_unit, step_unit) if each}) > 1:
        raise RulesError("Give a range and its step in one unit, such as 10-100ft --step 5.")
    low, high = sorted((exact(start), exact(end)))
    step = _default_step(low, high) if size is None else exact(size)
    if not step:
        raise RulesError(f"A step of {clip(typed_step)} gets nowhere. Give a larger one.")
    # The default step is aligned to round numbers: 10, 50, 100 and not 10, 60, 110.
    origin = low - low % step if size is None else low
    rows = math.ceil((high - origin) / step)
    if rows >= MAX_ROWS:
        raise _too_many()
    values = [*(max(low, origin + row * step) for row in range(rows)), high]
    return [(float(value), unit or step_unit) for value in values]


def _unit_size(unit: str) -> Fraction | str:
    """Returns a value that is equal for every spelling of the same unit."""
    name = spelling(unit)
    return FEET_PER.get(name) or KMH_PER.get(name) or name


def _default_step(low: Fraction, high: Fraction) -> Fraction:
    """Picks the step for a range that was given without --step.

    Starts from the ends' greatest common divisor (3 for 3-30), or 10 if 10 divides both. The step is then multiplied by
    2, 5, 10 and so on until the table fits on a page.
    """
    step = Fraction(math.gcd(int(low * 10**6), int(high * 10**6)), 10**6) or Fraction(1)
    if step % 10 == 0:
        step = Fraction(10)
    elif high - low <= step:
        step = min(step, Fraction(1))
    widths: Iterator[Fraction] = (step * times * 10**power for power in count() for times in (1, 2, 5))
    return next(width for width in widths if (high - low) / width < _PAGE_ROWS)


def _too_many() -> RulesError:
    return RulesError(f"A table has at most {MAX_ROWS} rows. Give fewer, or a range with a larger --step.")
