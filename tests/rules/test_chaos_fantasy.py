from functools import partial

import pytest

from hardlanding_rules import RulesError
from tests.rules.helpers import (
    below,
    choices,
    damage,
    effects,
    formula,
    notes,
    resolve,
    roll,
    rolling,
    shown,
    state,
    statuses,
)

ram = partial(resolve, "chaos-fantasy", "ram")
burn = partial(resolve, "chaos-fantasy", "burn")


def fall(metres, **fields):
    return resolve("chaos-fantasy", "fall", f"{metres} m", **fields)


def red(outcome, target="a"):
    wounds = effects(outcome, "wound", target)
    assert all((wound.counter, wound.label) == ("red", "Red") for wound in wounds)
    return {wound.location: wound.amount for wound in wounds}


def burning(steps, traits, **inputs):
    outcomes = [burn(traits=traits, inputs=inputs)]
    while len(outcomes) < steps:
        outcomes.append(burn(traits=traits, state=state(outcomes[-1])))
    return outcomes


@pytest.mark.parametrize(
    ("kmh", "bonus"), [(19, 0), (19.99, 0), (20, 1), (24, 1), (25, 2), (50, 7), (70, 11), (100, 17), (160, 29)]
)
def test_speed_hurts_both_sides(kmh, bonus):
    outcome = ram(speed=kmh, other=below())
    assert (damage(outcome, "b"), damage(outcome)) == (bonus, bonus)


@pytest.mark.parametrize(
    ("kmh", "kg", "inputs", "victim", "rammer"),
    [
        (40, 500, {"attack_damage": 4, "striking_kg": 0}, 9, 5),
        (40, 0, {"attack_damage": 4, "strength_bonus": 3, "attachment_damage": 2}, 14, 5),
        (30, 100, {}, 5, 3),
        (30, 99, {}, 4, 3),
        (100, 600, {}, 29, 17),
        (100, 600, {"weight_bonus": 10}, 27, 17),
        (30, 100, {"speed_bonus": 2}, 4, 2),
        (19, 600, {"attack_damage": 4}, 4, 0),
        (200, 600, {"attack_damage": 4, "ranged": True}, 4, 0),
        (50, 0, {"recoil": False}, 7, 0),
        (20, 0, {"strength_bonus": -5}, 0, 1),
    ],
)
def test_rams(kmh, kg, inputs, victim, rammer):
    outcome = ram(speed=kmh, other=below(), body={"mass_kg": kg}, inputs=inputs)
    assert (damage(outcome, "b"), damage(outcome)) == (victim, rammer)


def test_pfb_counts_on_both_sides_and_recoil_is_blunt():
    traits = {"natural_pfb": 1, "armour_pfb": 2}
    outcome = ram(speed=50, traits=traits, other=below(traits=traits), inputs={"damage_type": "piercing"})
    assert [(effect.target, effect.amount, effect.damage_type) for effect in outcome.effects] == [
        ("b", 4, "piercing"),
        ("a", 4, "blunt"),
    ]


def test_the_card_leaves_the_gm_the_moving_penalty_penetration_and_what_red_means():
    outcome = ram(speed=50, other=below(traits={"shock": 2}), inputs={"penetration": 3, "damage_type": "slashing"})
    assert all(words in notes(outcome) for words in ("Moving penalty", "Penetration 3", "Slashing Red"))


def test_being_thrown_takes_the_speed_bonus_alone():
    outcome = ram(speed="25 mph", body={"mass_kg": 600}, traits={"shock": 2}, inputs={"tumble": True})
    assert (damage(outcome), red(outcome)) == (5, {"Left Arm": 1, "Right Arm": 1})


def test_red_goes_to_one_area_unless_a_tumble_spreads_it():
    hit = partial(ram, speed=100, body={"mass_kg": 600}, other=below(traits={"shock": 4}))
    assert red(hit(), "b") == {"Torso": 7}
    assert red(hit(inputs={"area": "head", "tumble": False}), "b") == {"Head": 7}
    tumbled = hit(inputs={"tumble": True})
    assert damage(tumbled, "b") == 29
    spread = {"Left Arm": 2, "Right Arm": 1, "Left Leg": 1, "Right Leg": 1, "Torso": 1, "Head": 1}
    assert red(tumbled, "b") == red(hit(inputs={"spread": True}), "b") == spread
    assert [(choice.body, choice.input) for choice in hit().choices] == [("b", "tumble")]


@pytest.mark.parametrize(
    ("metres", "fields", "taken"),
    [
        (3, {}, 0),
        (3.99, {}, 0),
        (4, {}, 1),
        (10, {}, 7),
        (42, {}, 39),
        (43, {}, 40),
        (500, {}, 40),
        (10, {"surface": "soft"}, 3),
        (10, {"surface": "mud"}, 3),
        (10, {"surface": "water", "inputs": {"base_damage": 12}}, 9),
        (500, {"surface": "cushioned", "inputs": {"awkward": True}}, 0),
        (13, {"inputs": {"ground_percent": 20}}, 2),
        (10, {"inputs": {"base_damage": 12}}, 19),
        (10, {"inputs": {"base_damage": 12, "tumble": True}}, 7),
        (10, {"surface": "spikes", "inputs": {"base_damage": 12, "tumble": True}}, 19),
        (3, {"surface": "rocky", "inputs": {"awkward": True}}, 0),
        (10, {"traits": {"natural_pfb": 2, "armour_pfb": 3}}, 5),
        (10, {"traits": {"natural_pfb": 2, "armour_pfb": 3, "fall_armour": True}}, 2),
        (10, {"surface": "soft", "traits": {"natural_pfb": 2}}, 1),
    ],
)
def test_falls(metres, fields, taken):
    assert damage(fall(metres, **fields)) == taken


@pytest.mark.parametrize(
    ("metres", "fields", "bonus"),
    [(1, {"surface": "spikes"}, 0), (3.1, {"surface": "rocky"}, 0), (10, {"inputs": {"awkward": True}}, 7)],
)
def test_a_harsh_landing_adds_10_to_15(metres, fields, bonus):
    outcome = fall(metres, **fields)
    assert (formula(outcome), damage(outcome)) == ("1d6+9", roll(outcome).total + bonus)


@pytest.mark.parametrize(
    ("metres", "surface", "how"), [(36, "hard", "roll"), (37, "hard", "flare"), (90, "water", "dive")]
)
def test_the_three_tumbles(metres, surface, how):
    assert how in fall(metres, surface=surface).choices[0].prompt


@pytest.mark.parametrize(("total", "taken"), [(14, 19), (15, 7)])
def test_a_tumble_is_rolled_for_those_with_a_bonus(total, taken):
    fields = {"traits": {"tumble_bonus": 3}, "inputs": {"base_damage": 12}}
    outcome = rolling({"tumble": total}, "chaos-fantasy", "fall", "10 m", **fields)
    assert (damage(outcome), choices(outcome)) == (taken, {"tumble": ["roll", "skip", True, False]})


def test_a_tumble_is_open_only_where_it_could_help():
    assert (choices(fall(10)), fall(10).rolls) == ({"tumble": ["skip", "roll", True, False]}, [])
    assert not any(outcome.choices for outcome in (fall(3), fall(10, surface="spikes"), fall(10, other=below())))


def test_landing_on_someone():
    onto = partial(fall, body={"mass_kg": 120}, other=below())
    assert (damage(onto(10)), damage(onto(10), "b")) == (7, 9)
    assert damage(onto(10, surface="cushioned"), "b") == 9
    assert damage(onto(10, other=below(traits={"armour_pfb": 4})), "b") == 5
    assert (damage(onto(3), "b"), damage(onto(3.1), "b")) == (0, 2)
    assert damage(onto(10, inputs={"base_damage": 12, "tumble": True})) == 19


def test_a_burn_is_reckoned_on_its_running_total():
    steps = burning(4, {"natural_pfb": 3, "shock": 4}, blast=2, pulse=2, every_ticks=3)
    assert [damage(step) for step in steps] == [0, 1, 2, 2]
    assert [red(step) for step in steps] == [{}, {}, {}, {"Torso": 1}]
    assert "every 3 ticks" in " ".join(steps[-1].card.tags)


@pytest.mark.parametrize(
    ("source", "armour", "blast", "taken", "goes_on"),
    [
        ("fire", "other", 4, 0, False),
        ("fire", "other", 5, 1, True),
        ("fire", "metal", 4, 4, True),
        ("electricity", "metal", 4, 0, False),
        ("acid", "metal", 5, 1, True),
    ],
)
def test_the_blast_must_get_through_the_armour_that_applies(source, armour, blast, taken, goes_on):
    outcome = burn(traits={"armour": armour, "armour_pfb": 4}, inputs={"source": source, "blast": blast, "pulse": 1})
    assert (damage(outcome), bool(state(outcome))) == (taken, goes_on)


def test_electricity_on_metal_spreads_red_onward_from_step_to_step():
    steps = burning(3, {"armour": "metal", "shock": 1}, source="electricity", blast=1, pulse=3)
    assert [list(red(step)) for step in steps] == [
        ["Left Arm"],
        ["Right Arm", "Left Leg", "Right Leg"],
        ["Left Arm", "Torso", "Head"],
    ]
    assert effects(steps[-1], "damage")[0].damage_type == "electricity"


@pytest.mark.parametrize(
    ("armour", "inputs", "alight"),
    [
        ("other", {}, True),
        ("other", {"flammable": False}, False),
        ("other", {"source": "acid"}, False),
        ("other", {"source": "acid", "flammable": True}, True),
        ("metal", {}, False),
        ("none", {}, False),
    ],
)
def test_other_armour_catches_fire_until_the_burn_is_stopped(armour, inputs, alight):
    first = burn(traits={"armour": armour}, inputs={"blast": 3, "pulse": 2} | inputs)
    stopped = burn(state=state(first), inputs={"stop": True})
    assert (statuses(first), statuses(stopped)) == (({"burning": True}, {"burning": False}) if alight else ({}, {}))
    assert (damage(stopped), state(stopped)) == (0, None)


def test_taking_armour_off_does_not_deal_what_it_had_stopped():
    first = burn(traits={"armour_pfb": 4}, inputs={"blast": 5, "pulse": 2})
    assert damage(burn(state=state(first))) == 2


def test_a_tumble_is_moot_with_no_red_to_spread_and_no_base_to_drop():
    outcomes = fall(10), fall(10, traits={"shock": 2}), fall(10, surface="rocky")
    assert [outcome.choices[0].moot for outcome in outcomes] == [True, None, None]


def pulsing(rounds, every_ticks, pulse=10, **fields):
    """One step for each of `rounds`: its seconds, or None outside combat."""
    outcomes = [burn(inputs={"blast": 1, "pulse": pulse, "every_ticks": every_ticks}, **fields)]
    for seconds in rounds:
        outcomes.append(burn(state=state(outcomes[-1]), round_seconds=seconds))
    return outcomes[1:]


@pytest.mark.parametrize(
    ("every", "per_round", "taken"),
    [(2, 6, [30] * 4), (4, 6, [10, 20, 10, 20]), (10, 4, [0, 0, 10, 0]), (None, 6, [10] * 4), (2, None, [10] * 4)],
)
def test_a_round_holds_the_pulses_that_fall_in_it(every, per_round, taken):
    steps = pulsing([6] * 4, every, options={"ticks_per_round": per_round})
    assert [damage(step) for step in steps] == taken
    assert ("One pulse a round" in steps[0].card.lead) == (None in (every, per_round))


def test_outside_combat_a_step_is_one_pulse_and_the_ticks_start_again():
    steps = pulsing([6, None, 6], 4, options={"ticks_per_round": 6})
    assert [damage(step) for step in steps] == [10, 10, 10]
    assert [step.card.lead for step in steps[:2]] == [
        "Pulses in this round of 6 ticks: 1.",
        "One pulse, outside combat.",
    ]


def test_a_burn_saved_before_ticks_were_counted_goes_on():
    saved = state(burn(inputs={"pulse": 10, "every_ticks": 3})) | {"progress": {"total": 5, "alight": False}}
    assert damage(burn(state=saved, round_seconds=6, options={"ticks_per_round": 6})) == 20


def test_each_pulse_of_a_round_has_its_own_dice():
    (step,) = pulsing([6], 2, "2d4+1", options={"ticks_per_round": 6})
    assert (formula(step), damage(step)) == ("6d4+3", roll(step).total)


@pytest.mark.parametrize(("pulse", "every", "most_ticks"), [("10d6", 1, 100), ("500d6", 4, 8), ("1d6+10000", 1, 90)])
def test_pulses_that_would_not_fit_in_a_roll_are_refused_at_the_blast(pulse, every, most_ticks):
    assert all(map(damage, pulsing([6] * 4, every, pulse, options={"ticks_per_round": most_ticks})))
    with pytest.raises(RulesError, match=r"^inputs\.pulse: .* Give a smaller pulse"):
        pulsing([], every, pulse, options={"ticks_per_round": most_ticks + 1})


def test_dice_work_wherever_damage_is_typed():
    blast, landing = burn(inputs={"blast": "10d10"}), fall(10, inputs={"base_damage": "2D6 + 3"})
    assert (formula(blast), damage(blast)) == ("10d10", roll(blast).total)
    assert (formula(landing), damage(landing)) == ("2d6+3", roll(landing).total + 7)
    hit = ram(speed=50, other=below(), inputs={"attack_damage": "2d6", "attachment_damage": "d4"})
    assert (formula(hit), formula(hit, "attachment")) == ("2d6", "1d4")
    assert damage(hit, "b") == sum(each.total for each in hit.rolls) + 7


def test_dice_that_come_to_less_than_nothing_take_nothing_off():
    assert damage(fall(10, inputs={"base_damage": "1d4-9"})) == 7
    assert damage(ram(speed=50, other=below(), inputs={"attack_damage": "1d4-9"}), "b") == 7


@pytest.mark.parametrize("blast", ["lots", "2000d6", "0d6-2", "99999", -1, 1.5, True])
def test_damage_that_is_neither_points_nor_dice_is_refused(blast):
    with pytest.raises(RulesError, match="blast"):
        burn(inputs={"blast": blast})


@pytest.mark.parametrize(
    ("other_speed", "direction", "bonus"),
    [
        (30, "towards", 11),
        (15, "away", 2),
        (30, "away", 0),
        (90, "away", 0),
        (30, "across", 5),
        ("25 mph", "towards", 13),
        ("30", "towards", 11),
    ],
)
def test_a_ram_goes_by_the_closing_speed(other_speed, direction, bonus):
    outcome = ram(speed=40, other=below(), inputs={"other_speed": other_speed, "other_direction": direction})
    assert (damage(outcome, "b"), damage(outcome)) == (bonus, bonus)


def test_weight_counts_from_the_closing_speed():
    assert damage(ram(speed=10, body={"mass_kg": 100}, other=below(), inputs={"other_speed": 10}), "b") == 3


@pytest.mark.parametrize("speed", ["fast", "25 ft", "9000 mph", -1])
def test_a_bad_speed_for_the_target_is_refused(speed):
    with pytest.raises(RulesError, match="other_speed"):
        ram(speed=40, other=below(), inputs={"other_speed": speed})


def test_speeds_are_shown_in_the_unit_typed():
    outcome = ram(speed="25 mph", other=below(), inputs={"other_speed": "10 mph"})
    assert outcome.card.title == "Scout rams Guard at 25 mph"
    assert outcome.card.lead.endswith("The closing speed is 35 mph.")
    assert "km/h" not in " ".join(shown(outcome))


def test_the_moving_penalty_is_a_warning_for_rams_alone():
    assert ram(speed=40, other=below()).card.warnings == ["The attack roll for a ram is at the Moving penalty."]
    assert ram(speed=40, other=below(), inputs={"ranged": True}).card.warnings is None


def test_someone_thrown_is_always_offered_the_tumble():
    fast, slow = (ram(speed=kmh, inputs={"thrown": True, "other_speed": 50}) for kmh in (50, 10))
    assert (fast.card.title, damage(fast), damage(slow)) == ("Scout is thrown off at 50 km/h", 7, 0)
    assert [outcome.choices[0].moot for outcome in (fast, slow)] == [None, True]


def test_someone_thrown_into_another_rams_them():
    outcome = ram(speed=50, other=below(), inputs={"thrown": True})
    assert (damage(outcome, "b"), "counts as a ram" in outcome.card.warnings[-1]) == (7, True)


@pytest.mark.parametrize(("answer", "taken", "reported"), [(True, 7, True), (False, 19, True), ("skip", 19, False)])
def test_a_player_can_report_a_tumble_or_decline_it(answer, taken, reported):
    outcome = fall(10, traits={"tumble_bonus": 30}, inputs={"base_damage": 12, "tumble": answer})
    assert (damage(outcome), "reported" in outcome.card.lead, outcome.rolls) == (taken, reported, [])


def test_the_lead_says_what_lessened_the_damage():
    lead = fall(13, surface="soft", traits={"natural_pfb": 2}).card.lead
    assert lead == "The ground deals only 50% of the damage. Scout's PFb stops some of it."
