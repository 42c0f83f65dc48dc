"""What was written against release 0.1.0 and its manual still works."""

import json

from hardlanding_rules.playout import play_out
from tests.bridge.examples import assert_conversation_holds, assert_python_runs, run_with_plug_in
from tests.rules.helpers import BOOK, event
from tests.running import KEY, ROOT, run

RELEASED = ROOT / "tests/fixtures/0.1.0"


async def test_a_protocol_client(served):
    await assert_conversation_holds(served, (RELEASED / "conversation.txt").read_text())


def test_a_library_user():
    assert_python_runs((RELEASED / "library.py").read_text())


def test_a_plug_in(tmp_path):
    done = run_with_plug_in(
        "fall 9m --rules bouncy --tucked --padding 1 --json",
        entry_points=["bouncy = bouncy:RULES"],
        source=RELEASED,
        site=tmp_path,
    )
    outcome = json.loads(done.stdout)
    (roll,), (effect,) = outcome["rolls"], outcome["effects"]
    assert (done.stderr, roll["formula"], effect["amount"]) == ("", "4d4", roll["total"] - 1)
    assert roll["is_damage"] is True


def test_a_house_rule():
    done = run("fall", "25ft", "--rules", "gritty", "--house-rules", RELEASED / "gritty.toml", "--json")
    outcome = json.loads(done.stdout)
    assert (done.stderr, outcome["rolls"][0]["formula"], outcome["effects"][1]["status"]) == ("", "3d6+2", "prone")


def test_an_event_with_no_seed_keeps_its_dice():
    outcome = BOOK.resolve(event("harnmaster", "fall", 60, id="e1"), KEY)
    assert {roll.label: roll.faces for roll in outcome.rolls} == {"locations": [3], "damage": [5, 3, 3, 3, 4]}
    assert [effect.location for effect in outcome.effects] == ["Right Thigh", "Thorax", "Right Shoulder"]


def test_later_rounds_with_no_seed_keep_their_dice():
    steps = play_out(BOOK, event("parachuting", "jump", 1500, id="e1"), KEY)
    rolled = [(step.round, roll.faces) for step in steps for roll in step.outcome.rolls]
    assert rolled == [(1, [10]), (2, [17]), (3, [8]), (3, [2, 4, 4, 1, 2, 4, 4, 2, 3, 6, 2, 2, 3, 5, 1, 3, 5, 2, 2, 3])]
