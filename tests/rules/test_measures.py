"""Typed measures and units, which the rules and the module must read alike."""

import json
import random
import subprocess
from fractions import Fraction

import pytest

from hardlanding_rules import RulesError
from hardlanding_rules.units import FEET_PER, ambiguous_dot_readings, feet_per, spelling, split_measure
from tests.running import ROOT

READ = {
    "30": (30, ""),
    "30ft": (30, "ft"),
    " 9 m ": (9, "m"),
    "30'": (30, "'"),
    ".5m": (0.5, "m"),
    "4,5 m": (4.5, "m"),
    "0.125 km": (0.125, "km"),
    "0,125 km": (0.125, "km"),
    "1234.567 m": (1234.567, "m"),
    "1,500 ft": (1500, "ft"),
    "1,500.25 ft": (1500.25, "ft"),
    "1.500,5 m": (1500.5, "m"),
    "1.234.567": (1_234_567, ""),
    "1 500,5 m": (1500.5, "m"),
    **{f"1{space}500{space}m": (1500, "m") for space in " \t\xa0\u2007\u2009\u202f\u3000"},
    "\uff13\uff10": (30, ""),
    "\uff14\uff0e\uff15\uff4d": (4.5, "m"),
    "9米": (9, "米"),
    **dict.fromkeys(["5'6\"", "5' 6", "5'6''", "5\u20196\u201d", "5\u20326\u2033"], (5.5, "ft")),
    **dict.fromkeys(["5 ft 6 in", "5FT6IN", "5 ft. 6 in.", "5 feet, 6 inches"], (5.5, "ft")),
    "5' 1.5\"": (5.125, "ft"),
    "3s": (3, "s"),
    "3 seconds": (3, "seconds"),
    "25 mph": (25, "mph"),
}
AMBIGUOUS = {
    "1.500 m": ("1500 m", "1.5 m"),
    "10.000ft": ("10000ft", "10ft"),
    "1.234": ("1234", "1.2340"),
    "\uff11.\uff15\uff10\uff10\xa0m": ("1500 m", "1.5 m"),
}
UNREADABLE = ["", "ft", "-3ft", "1e9ft", "9" * 100, "1'500", "5'12\"", "1 50 m", "1,5,0", "10²", "1½ m", "1 m 80"]
FEET = {
    **dict.fromkeys(
        ["ft.", "Fuß", "FUSS", "pieds", "pies", "Pés", "pe\u0301s", "piedi", "фт", "フィート"], Fraction(1)
    ),
    **dict.fromkeys(["metros", "mètres", "Meter", "Schritt", "米", "\uff4d", "\xa0m.", "\u334d"], Fraction(10, 3)),
    "Yard": Fraction(3),
    "miles": Fraction(5280),
}
# These count spaces, or differ from game to game, so the GM is asked.
NOT_UNITS = ["", "sq", '"', "hex", "squares", "constructor"]
LANGUAGES = ["en", "de", "de-CH", "fr", "es", "pt-BR", "hi", "ar", "fa", "ja", "not_a_code"]

_MODULE = """
import { readFileSync } from "node:fs";
import { ambiguousReadings, parseMeasure, showMeasure, unitSize } from "./foundry-module/scripts/core/measures.mjs";
const { texts, table, shown } = JSON.parse(readFileSync(0, "utf8"));
const pair = (measure) => measure && [measure.value, measure.unit ?? ""];
console.log(JSON.stringify({
  read: texts.map((text) => [pair(parseMeasure(text)), ambiguousReadings(text), unitSize(table, text) ?? null]),
  shown: shown.map(([value, language]) => showMeasure({ value }, "m", language)),
}));
"""


def in_the_module(texts=(), shown=()):
    table = {unit: float(feet) for unit, feet in FEET_PER.items()}
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", _MODULE],
        input=json.dumps({"texts": texts, "table": table, "shown": shown}),
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        check=True,
    )
    return json.loads(done.stdout)


def or_none(read, text):
    try:
        return read(text)
    except RulesError:
        return None


def in_the_rules(text):
    measure, readings, feet = or_none(split_measure, text), ambiguous_dot_readings(text), or_none(feet_per, text)
    return [measure and list(measure), readings and list(readings), feet and float(feet)]


def generated(count):
    chance = random.Random(1)
    digits = ["0", "1", "5", "11", "12", "500", "000", "234", "\uff13", "\u0663", "²"]
    marks = [*".,.,.,  '\"-\u2019\u2033\xa0\u202f\u200b\ufeff\x1c\x85\n\uff0c", ""]
    units = [*FEET, "", "", "ft", "in", "IN.", "s", "\u0130n", "\u0131n", "in\u017f", "千", "\U0001f600" * 22]
    for _ in range(count):
        number = [chance.choice(kind) for _ in range(chance.randint(0, 3)) for kind in (digits, marks)]
        yield "".join([*number[: chance.choice([-1, 6])], chance.choice(units), chance.choice(["", "", "", *marks])])


@pytest.mark.parametrize(("text", "measure"), READ.items())
def test_measures_are_read_as_typed(text, measure):
    assert split_measure(text) == measure


@pytest.mark.parametrize(("text", "readings"), AMBIGUOUS.items())
def test_an_ambiguous_measure_is_refused_with_two_that_are_not(text, readings):
    with pytest.raises(RulesError, match="Write {} or {}".format(*readings)):
        split_measure(text)
    large, small = (split_measure(reading)[0] for reading in readings)
    assert large == pytest.approx(small * 1000)


@pytest.mark.parametrize("text", UNREADABLE)
def test_what_is_not_a_measure_is_refused(text):
    with pytest.raises(RulesError, match="such as 30ft"):
        split_measure(text)


def test_units_are_known_as_scenes_spell_them():
    assert {unit: or_none(feet_per, unit) for unit in [*FEET, *NOT_UNITS]} == FEET | dict.fromkeys(NOT_UNITS)
    assert [unit for unit in FEET_PER if spelling(unit) != unit] == []


def test_the_module_and_the_rules_read_alike():
    texts = [*READ, *AMBIGUOUS, *UNREADABLE, *FEET, *NOT_UNITS, *FEET_PER, *generated(20_000)]
    ours, theirs = list(map(in_the_rules, texts)), in_the_module(texts)["read"]
    assert [row for row in zip(texts, ours, theirs, strict=True) if row[1] != row[2]] == []
    assert all(sum(bool(answer) for answer in column) > 100 for column in zip(*ours, strict=True))


def test_what_the_module_shows_reads_back_in_any_language():
    cases = [(value, language) for value in (0, 4.5, 1500, 1500.25, 150_000, 1_234_567.5) for language in LANGUAGES]
    shown = in_the_module(shown=cases)["shown"]
    assert list(map(split_measure, shown)) == [(value, "m") for value, _ in cases]
    assert [shown[cases.index((1500.25, language))] for language in ("en", "de")] == ["1,500.25 m", "1\u202f500,25 m"]
