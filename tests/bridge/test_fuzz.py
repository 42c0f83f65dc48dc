"""Bad input never crashes, is never an internal error, and is never echoed at length."""

import json
import resource
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardlanding_bridge.rule_sources import gather_rules
from hardlanding_rules import Dice, Event, RulesError
from hardlanding_rules.replies import Replier
from hardlanding_rules.units import split_measure
from tests.rules import strategies
from tests.rules.helpers import BOOK, state
from tests.running import COMMAND, ROOT

REPLIER = Replier(BOOK, "key")
LONG = "Z" * 5000

odd = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        2,
        0.5,
        1e308,
        -1e308,
        10**400,
        float("nan"),
        "",
        " ",
        LONG,
        "\x1b[2J",
        "\ud800",
        [],
        {},
        {LONG: 1},
        [LONG] * 3,
    ]
)
anything = (
    odd
    | st.integers()
    | st.text(max_size=6)
    | st.sampled_from(["aboard", "canopy", "fouled", "roll", "cut-away", "water"])
)


def places(value, path=()):
    yield path
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from places(inner, (*path, key))


def spoil(value, path, replacement):
    if not path:
        return replacement
    copy = value.copy()
    copy[path[0]] = spoil(value[path[0]], path[1:], replacement)
    return copy


def assert_a_decent_reply(message):
    text = REPLIER.whole_reply(message).decode()
    assert json.loads(text, parse_constant=pytest.fail).get("code") != "internal"
    assert "Z" * 300 not in text


@pytest.mark.parametrize(("rules", "kind"), strategies.KINDS)
@given(data=st.data())
def test_spoilt_events_and_state(rules, kind, data):
    event = data.draw(strategies.events(rules, kind))
    if going := state(BOOK.resolve(Event.model_validate(event), "key")):
        event |= {"state": going, "stick": None}
    for path in data.draw(st.lists(st.sampled_from(list(places(event))), min_size=8, max_size=8)):
        assert_a_decent_reply(json.dumps(spoil(event, path, data.draw(anything))))


@given(st.text(max_size=200))
def test_any_text(message):
    assert_a_decent_reply(message)


@given(st.text("0123456789dD+- .,'\"ftmke\u0663", max_size=14) | st.just(LONG) | st.just("9" * 5000))
def test_any_measure_or_dice_is_read_or_refused_briefly(text):
    for read in (split_measure, Dice.parse):
        try:
            assert read(text)[0] >= 0
        except (RulesError, ValueError) as error:
            assert any(remedy in str(error) for remedy in ("such as 30ft", "dice", "two ways. Write"))
            assert len(str(error)) < 200


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=4 * settings().max_examples)
@given(
    st.integers(0, 200),
    st.integers(0, 8),
    st.binary(max_size=3)
    | st.sampled_from([b"nan", b"1e999", b"1979-05-27", b"[[", b'"', b"-", b"9" * 5000, LONG.encode()]),
)
def test_any_house_rule_file_loads_or_is_reported(tmp_path, start, length, patch):
    good = (ROOT / "docs/examples/gritty.toml").read_bytes()
    (tmp_path / "rule.toml").write_bytes(good[:start] + patch + good[start + length :])
    book, problems = gather_rules([tmp_path])
    if problems:
        assert problems[0].startswith("rule.toml was left out") and len(problems[0]) < 1000
    else:
        event = {
            "id": "e",
            "kind": "fall",
            "rules": "rule",
            "subject": {"id": "a"},
            "distance": {"value": 50, "unit": "ft"},
        }
        assert json.loads(Replier(book, "key").whole_reply(json.dumps(event)))["type"] == "outcome"


def test_each_limit_is_refused_under_a_cap_on_time_and_memory(fall):
    jump = fall | {"kind": "jump", "rules": "parachuting", "subject": {"id": "a"}, "inputs": {}}
    table = jump | {"kind": "fall", "rules": "dice-table"}
    stick = [{"id": str(place)} for place in range(65)]
    at_and_past = [
        (fall | {"distance": {"value": feet, "unit": "ft"}} for feet in (200_000, 200_001)),
        (jump | {"speed": {"value": kmh, "unit": "km/h"}} for kmh in (2000, 2001)),
        (jump | {"stick": stick[:count]} for count in (64, 65)),
        (table | {"options": {"rows": [{"from": 0, "dice": f"{dice}d6"}]}} for dice in (1000, 999_999)),
        (fall | {"subject": {"id": "a", "name": "n" * length}} for length in (200, 60_000)),
        (fall, fall | {"inputs": {str(key): 0 for key in range(5000)}}),
        (fall, fall | {"id": "x" * 30_000_000}),
    ]

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        resource.setrlimit(resource.RLIMIT_DATA, (200 * 2**20, 200 * 2**20))

    lines = "\n".join(json.dumps(event) for pair in at_and_past for event in pair)
    done = subprocess.run(
        [*COMMAND, "resolve", "--seed", "1"], input=lines, capture_output=True, text=True, preexec_fn=cap, check=True
    )
    replies = done.stdout.splitlines()
    assert [json.loads(reply).get("code") for reply in replies] == [None, "invalid"] * len(at_and_past)
    assert max(len(json.loads(reply)["message"]) for reply in replies[1::2]) < 400
    assert max(map(len, replies[1::2])) < 2000
