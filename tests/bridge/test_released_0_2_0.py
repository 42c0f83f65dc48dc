"""What was written against release 0.2.0 and its manual still works."""

import json

import pytest

from tests.bridge.examples import assert_conversation_holds, assert_python_runs, run_with_plug_in
from tests.running import ROOT, run

RELEASED = ROOT / "tests/fixtures/0.2.0"


async def test_a_protocol_client(served):
    await assert_conversation_holds(served, (RELEASED / "conversation.txt").read_text())


@pytest.mark.parametrize("name", ["library.py.txt", "library-events.py.txt"])
def test_a_library_user(name):
    assert_python_runs((RELEASED / name).read_text())


def test_a_plug_in(tmp_path):
    done = run_with_plug_in(
        "fall 9m --rules bouncy --tucked --padding 1 --json",
        entry_points=["bouncy = bouncy:RULES"],
        source=RELEASED,
        site=tmp_path,
    )
    outcome = json.loads(done.stdout)
    (roll,) = outcome["rolls"]
    (effect,) = outcome["effects"]
    assert (done.stderr, roll["formula"], effect["amount"]) == ("", "4d4", roll["total"] - 1)


def test_a_house_rule_rolls_the_dice_that_the_manual_shows():
    house_rule = RELEASED / "gritty.toml"
    done = run("fall", "25ft", "--rules", "gritty", "--house-rules", house_rule, "--seed", "1", "--json")
    outcome = json.loads(done.stdout)
    (roll,) = outcome["rolls"]
    damage, status = outcome["effects"]
    assert (done.stderr, roll["formula"], roll["faces"]) == ("", "3d6+2", [2, 4, 3])
    assert (damage["amount"], status["status"]) == (11, "prone")
