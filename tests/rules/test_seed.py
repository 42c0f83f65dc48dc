"""An event's seed decides its dice."""

import pytest
from pydantic import ValidationError

from hardlanding_rules import Dice, Kind, Model, Rulebook, RuleSet
from hardlanding_rules.playout import play_out
from tests.rules.helpers import event, odds_of, resolve, roll

SEED = "0123456789abcdef"


def faces(feet=200, **fields):
    return roll(resolve("dnd5e", "fall", feet, **fields)).faces


@pytest.fixture
def rolled():
    return []


@pytest.fixture
def book(rolled):
    """Its burns add each round's faces to `rolled`."""

    def burn(case):
        rolled.append(tuple(case.roll(label, Dice(1, 1000)) for label in "abcd"))
        case.go_on(case.subject, Model(), "scorched")

    return Rulebook([RuleSet("noting", "Noting", {"burn": Kind(burn)})])


def test_the_dice_depend_on_neither_the_key_nor_the_id():
    assert faces(seed=SEED) == faces(seed=SEED, key="other", id="e2")


def test_the_dice_depend_on_the_seed_and_the_body():
    rolls = [faces(), faces(key=SEED), faces(seed=SEED), faces(seed=SEED + "0"), faces(seed=SEED, body={"id": "z"})]
    assert len(set(map(tuple, rolls))) == len(rolls)


def test_body_locations_follow_from_the_seed_too():
    outcomes = [resolve("harnmaster", "fall", 60, seed=SEED, key=str(n), id=str(n)) for n in range(5)]
    assert all(outcome.effects == outcomes[0].effects for outcome in outcomes)


def test_an_amended_event_keeps_its_dice():
    assert faces(30, seed=SEED) == faces(50, seed=SEED, id="e2")[:3]


def test_a_seeds_dice_stay_the_same_from_release_to_release():
    assert faces(60, seed=SEED) == [5, 4, 4, 2, 2, 1]


@pytest.mark.parametrize("seed", ["x" * 15, "x" * 129, "", 10**20, "\ud800" * 16], ids=range(5))
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ValidationError, match="seed"):
        event("dnd5e", seed=seed)


@pytest.mark.parametrize("length", [16, 128])
def test_each_later_round_has_other_dice_that_follow_from_the_seed(book, rolled, length):
    for name in ("one", "two"):
        for step in play_out(book, event("noting", "burn", seed="x" * length, id=name), name):
            assert 16 <= len(step.event.seed) <= 128
    assert (len(set(rolled)), rolled[:4]) == (4, rolled[4:])


def test_odds_vary_between_runs_and_never_use_the_real_dice(book, rolled):
    burn = event("noting", "burn", seed=SEED)
    list(play_out(book, burn, "key"))
    odds_of(burn, book=book, runs=50)
    assert len(set(rolled)) == len(rolled) == 4 * 51
