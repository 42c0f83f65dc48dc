from collections import Counter
from functools import partial

import pytest

from hardlanding_rules import RulesError
from hardlanding_rules.describe import describe
from hardlanding_rules.sets.harnmaster import body, tables
from tests.rules.helpers import BOOK, amounts, below, choices, effects, formula, resolve, roll, rolling, shown, state

fall = partial(resolve, "harnmaster", "fall")

D6_FROM_FEET = (
    "5 12 20 30 45 65 85 105 130 155 185 220 255 295 335 375 420 470 520 570 630 685 745 810 875 945 "
    "1015 1090 1165 1245 1330 1415 1500 1590 1680 1775 1875"
)


def places(outcome, target="a"):
    return [effect.location for effect in effects(outcome, "damage", target)]


@pytest.mark.parametrize(("dice", "feet"), list(enumerate(map(int, D6_FROM_FEET.split()), start=1)))
def test_each_row_starts_at_its_threshold(dice, feet):
    assert formula(fall(feet)) == f"{dice}d6"
    assert formula(fall(feet - 0.001)) == (f"{dice - 1}d6" if dice > 1 else "1d3")


@pytest.mark.parametrize(
    ("distance", "surface", "dice"),
    [
        (0.5, "rocky", None),
        (1, "medium", "1d3"),
        (4, "medium", "1d3"),
        (11, "medium", "1d6"),
        (1874, "medium", "36d6"),
        (9000, "medium", "37d6"),
        (30, "medium", "4d6"),
        (30, "rocky", "5d6"),
        (30, "spikes", "5d6"),
        (34, "hard", "4d6"),
        (35, "hard", "5d6"),
        (30, "soft", "2d6"),
        (30, "mud", None),
        (31, "mud", "1d3"),
        (50, "water", None),
        (51, "water", "1d3"),
        (51, "cushioned", "1d3"),
        ("9 m", "medium", "4d6"),
    ],
)
def test_surfaces_change_the_effective_height(distance, surface, dice):
    outcome = fall(distance, surface=surface)
    assert formula(outcome) == dice
    assert bool(outcome.effects) == bool(dice)


@pytest.mark.parametrize(
    ("feet", "armour", "dice"),
    [(30, 5, "4d6"), (30, 6, "3d6"), (30, 12, "2d6"), (30, 24, None), (30, 99, None), (4, 5, "1d3"), (4, 6, None)],
)
def test_each_six_points_of_armour_remove_a_die(feet, armour, dice):
    assert formula(fall(feet, traits={"armour": armour})) == dice


def test_armour_is_that_of_the_first_location_and_is_not_subtracted_again():
    traits = {"armour": 6, "locations": [{"name": "Head", "armour": 12}, {"name": "Tail"}]}
    outcome = fall(30, traits=traits, inputs={"locations": ["head", " Tail"]})
    assert formula(outcome) == "2d6"
    assert amounts(outcome) == [roll(outcome).total, roll(outcome).total // 2]
    assert formula(fall(30, traits=traits, inputs={"locations": ["Tail", "Head"]})) == "3d6"


def test_strict_armour_counts_only_the_soft_part():
    traits = {"armour": 13, "soft_armour": 7}
    assert formula(fall(30, traits=traits)) == "2d6"
    assert formula(fall(30, traits=traits, options={"strict_armour": True})) == "3d6"


def test_one_roll_is_repeated_at_half_and_a_quarter():
    outcome = rolling({"damage": 15, "locations": 3}, "harnmaster", "fall", 30)
    assert amounts(outcome) == [15, 7, 3]
    assert len(set(places(outcome))) == 3


def test_a_share_of_nothing_is_no_effect():
    assert amounts(rolling({"damage": 1, "locations": 3}, "harnmaster", "fall", 2)) == [1]


def test_critical_success_puts_three_quarters_on_each_foot():
    outcome = rolling({"damage": 15}, "harnmaster", "fall", 40, inputs={"landing": "critical-success"})
    assert (formula(outcome), amounts(outcome)) == ("4d6", [11, 11])
    assert sorted(places(outcome)) == ["Left Foot", "Right Foot"]


def test_marginal_success_puts_it_all_on_one_foot():
    outcome = fall(30, surface="rocky", traits={"armour": 7}, inputs={"landing": "marginal-success"})
    assert (formula(outcome), amounts(outcome)) == ("3d6", [roll(outcome).total])
    assert places(outcome)[0].endswith(" Foot")


def test_modifiers_are_summed_before_any_floor():
    assert formula(fall(5, surface="rocky", inputs={"landing": "critical-success"})) == "1d6"


@pytest.mark.parametrize("landing", ["marginal-failure", "critical-failure"])
def test_a_failure_is_a_plain_fall(landing):
    assert fall(30, inputs={"landing": landing}).effects == fall(30).effects


@pytest.mark.parametrize(
    ("skill", "rolled", "result"),
    [
        (62, 60, "critical success"),
        (62, 62, "marginal success"),
        (62, 63, "marginal failure"),
        (62, 65, "critical failure"),
        (120, 96, "marginal failure"),
        (0, 4, "marginal success"),
    ],
)
def test_acrobatics_is_rolled_for_those_who_have_it(skill, rolled, result):
    outcome = rolling({"acrobatics": rolled}, "harnmaster", "fall", 30, traits={"acrobatics": skill})
    assert result in outcome.card.lead
    assert formula(outcome) == ("3d6" if "success" in result else "4d6")


def test_the_choice_is_open_only_with_the_skill_and_no_answer():
    assert choices(fall(30, traits={"acrobatics": 50})) == {"landing": ["roll", "none"]}
    assert not fall(30).choices
    assert not fall(30, traits={"acrobatics": 50}, inputs={"landing": "roll"}).choices


def test_jumping_stands_in_only_when_allowed():
    assert not roll(fall(30, traits={"jumping": 70}), "jumping")
    allowed = fall(30, traits={"jumping": 70, "acrobatics": 49}, options={"allow_jumping": True})
    assert roll(allowed, "jumping")
    assert allowed.choices[0].check.against == 50


def test_landing_on_someone_shares_one_roll_and_ignores_the_surface():
    other = below(traits={"armour": 30})
    outcome = rolling({"damage": 15, "locations": 2}, "harnmaster", "fall", 30, surface="rocky", other=other)
    assert (formula(outcome), amounts(outcome)) == ("4d6", [11, 5])
    assert amounts(outcome, "b") == [11, 5, 2][: outcome.rolls[-1].total]


def test_critical_success_onto_someone_takes_three_quarters_again():
    inputs = {"landing": "critical-success"}
    outcome = rolling({"damage": 15}, "harnmaster", "fall", 40, other=below(), inputs=inputs)
    assert (amounts(outcome), amounts(outcome, "b")[0]) == ([8, 8], 11)


def test_locations_are_drawn_by_weight_without_repeats():
    locations = [body.Location(name=name, weight=weight) for name, weight in zip("abcd", (1, 0, 2, 5), strict=True)]
    grid = [(2 * n + 1) * 2**32 // 336 for n in range(168)]
    pairs = Counter("".join(place.name for place in body.draw(locations, (x, y))) for x in grid for y in grid)
    shares = {pair: count / 168**2 for pair, count in pairs.items()}
    assert shares == pytest.approx(
        {"ac": 2 / 56, "ad": 5 / 56, "ca": 2 / 48, "cd": 10 / 48, "da": 5 / 24, "dc": 10 / 24}
    )


def test_the_human_has_26_locations_weighing_1000():
    assert (len(body.HUMAN), sum(place.weight for place in body.HUMAN)) == (26, 1000)


def test_a_body_with_fewer_locations_than_rolled_is_hit_in_all_of_them():
    traits = {"locations": [{"name": "Blob", "weight": 0}]}
    assert places(rolling({"locations": 3}, "harnmaster", "fall", 30, traits=traits)) == ["Blob"]
    assert places(fall(30, traits=traits, inputs={"landing": "critical-success"})) == ["Blob"]


def test_an_unknown_location_names_the_valid_ones():
    with pytest.raises(RulesError, match=r'no "left leg".*Left Calf'):
        fall(30, inputs={"locations": ["Left Leg"]})


def test_fall_time():
    assert tables.feet_after(3, 188) == 136
    assert tables.feet_after(2.5, 188) == 99
    assert "13.7 s" in fall(1880).card.working[0]


def test_a_fall_that_outlasts_the_round_goes_on_and_keeps_its_facts():
    outcome = fall(1880, surface="soft", round_seconds=6, inputs={"landing": "marginal-success"})
    drops = []
    while state(outcome):
        assert not outcome.rolls
        drops += [effects(outcome, "move")[0].down]
        outcome = fall(state=state(outcome), round_seconds=6)
    assert [*drops, effects(outcome, "move")[0].down] == [493, 1061, 326]
    assert (formula(outcome), len(places(outcome))) == ("36d6", 1)


def test_a_fall_within_the_round_or_outside_combat_lands_at_once():
    assert formula(fall(493, round_seconds=6)) == "18d6"
    assert state(fall(494, round_seconds=6))
    assert not effects(fall(5000), "move")


def test_a_distance_beside_state_is_the_height_now_left():
    first = fall("600 m", round_seconds=6)
    assert (effects(first, "move")[0].down, effects(first, "move")[0].unit) == (147.9, "m")
    assert formula(fall(27, state=state(first), round_seconds=6)) == "19d6"


def many(feet, names=(), target="a", **fields):
    traits = {"locations": [{"name": name} for name in names]}
    return [places(fall(feet, traits=traits, key=str(key), **fields), target) for key in range(400)]


def test_a_stumble_hurts_only_limbs_and_hips_whatever_the_surface_adds():
    parts = {name.split(" ", 1)[-1] for hit in many(4.9, surface="rocky") for name in hit}
    assert parts == {"Upper Arm", "Elbow", "Forearm", "Hand", "Hip", "Thigh", "Knee", "Calf", "Foot"}
    assert any("Face" in hit for hit in many(5))


@pytest.mark.parametrize("fields", [{}, {"other": below(), "target": "b"}])
def test_the_first_location_is_never_the_neck_or_groin(fields):
    hits = many(60, **fields)
    assert not {hit[0] for hit in hits} & {"Neck", "Groin"}
    assert {name for hit in hits for name in hit[1:]} >= {"Neck", "Groin"}


@pytest.mark.parametrize(
    ("feet", "names", "first"),
    [
        (2, ["Head", "Carapace", "Left Foreleg", "Wings", "Tail"], {"Left Foreleg", "Wings", "Tail"}),
        (2, ["Head", "Thorax", "Pincer"], {"Pincer"}),
        (2, ["Head", "Body", "Eye"], {"Head", "Body"}),
        (60, ["Left Eye", "NECK", "Eyestalk", "Shell"], {"Eyestalk", "Shell"}),
        (60, ["Eye"], {"Eye"}),
    ],
)
def test_other_creatures_are_hit_in_reasonable_places(feet, names, first):
    assert {hit[0] for hit in many(feet, names)} == first


def test_the_gm_may_name_any_location_and_is_offered_the_human_ones():
    assert places(fall(2, inputs={"locations": ["neck"]})) == ["Neck"]
    (field,) = (field for field in describe(BOOK["harnmaster"]).kinds[0].inputs if field.role == "locations")
    assert [option.value for option in field.options] == [place.name for place in body.HUMAN]


@pytest.mark.parametrize(("impact", "said"), [(1, []), (3, ["2"]), (4, ["3"])])
def test_the_card_counts_only_places_that_are_injured(impact, said):
    outcome = rolling({"damage": impact, "locations": 3}, "harnmaster", "fall", 5)
    assert [line.split()[4] for line in outcome.card.working if "places" in line] == said


@pytest.mark.parametrize(
    ("typed", "unit", "height"),
    [
        ("3 s", None, (136, "ft")),
        ("2.5 SEC", "ft", (99, "ft")),
        ("3 Seconds", "m", (40.8, "m")),
        ("13 s", None, (1742, "ft")),
    ],
)
def test_a_fall_in_seconds_gives_its_height(typed, unit, height):
    distance = fall(typed, scene_unit=unit).distance
    assert (distance.value, distance.unit) == height


@pytest.mark.parametrize("unit", ["ft", "m", "yd", "mi"])
@pytest.mark.parametrize(("seconds", "dice"), [(1, "1d3"), (6, "18d6"), (7, None)])
def test_the_height_of_a_fall_in_seconds_gives_the_same_outcome(unit, seconds, dice):
    fields = {"scene_unit": unit, "surface": "soft", "round_seconds": 6}
    timed = fall(f"{seconds} s", **fields)
    again = fall(f"{timed.distance.value} {unit}", **fields)
    assert (again.effects, again.card, again.distance, formula(timed)) == (timed.effects, timed.card, None, dice)


def test_seconds_are_refused_where_they_mean_nothing():
    with pytest.raises(RulesError, match="no table of falling times"):
        resolve("dnd5e", "fall", "3 s")
    with pytest.raises(RulesError, match="Only the start"):
        fall("3 s", state=state(fall(5000, round_seconds=6)))
    with pytest.raises(RulesError, match="fewer seconds"):
        fall("999999999 s")


def test_a_metric_table_sees_no_feet():
    outcome = fall("9 m", surface="rocky", inputs={"landing": "marginal-success"})
    assert (outcome.card.title, outcome.card.brief) == (
        "Scout falls 9 m onto rocky ground",
        "Falls 9 m onto rocky ground",
    )
    assert outcome.card.lead.endswith("It counts as a fall of 12 m.")
    assert " ft" not in " ".join(shown(outcome))


@pytest.mark.parametrize("surface", ["mud", "water"])
def test_shallow_mud_and_water_count_as_soft_ground(surface):
    assert formula(fall(80, surface=surface, depth=4)) == formula(fall(80, surface="soft")) == "6d6"
    assert formula(fall(80, surface=surface, depth=5)) == formula(fall(80, surface=surface)) != "6d6"
