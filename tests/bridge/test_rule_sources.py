import json
import re

import pytest

from hardlanding_bridge.rule_sources import gather_rules
from hardlanding_rules import Event, RulesError
from tests.bridge.examples import run_with_plug_in
from tests.running import ROOT, run

GRITTY = (ROOT / "docs/examples/gritty.toml").read_text()


def damage_roll(book, rules, feet):
    fields = {
        "id": "e",
        "kind": "fall",
        "rules": rules,
        "subject": {"id": "a"},
        "distance": {"value": feet, "unit": "ft"},
    }
    return [roll.formula for roll in book.resolve(Event.model_validate(fields), "key").rolls]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("gritty.toml", GRITTY.encode()),
        ("gritty.TOML", b"\xef\xbb\xbf" + GRITTY.replace("\n", "\r\n").encode()),
        ("gritty.toml.txt", GRITTY.encode()),
    ],
    ids=["clean", "notepad-bom", "notepad-txt"],
)
def test_a_file_in_the_config_folder_is_a_rule_set(tmp_path, name, saved):
    folder = tmp_path / "config/hard-landing"
    folder.mkdir(parents=True)
    (folder / name).write_bytes(saved)
    book, problems = gather_rules([folder])
    assert problems == []
    assert [damage_roll(book, "gritty", feet) for feet in (9, 10, 19, 20, 900)] == [
        [],
        ["1d6"],
        ["1d6"],
        ["3d6+2"],
        ["10d6"],
    ]


def test_rows_may_be_metric_flat_and_in_any_order(tmp_path):
    rows = '[{ from = 6, dice = "d8" }, { from = 3, dice = 2 }]'
    (tmp_path / "mine.toml").write_text(f'base = "dice-table"\n[options]\nunit = "Metres"\nrows = {rows}')
    outcomes = [
        json.loads(run("fall", feet, "--rules", "mine", "--house-rules", tmp_path, "--json").stdout)
        for feet in ("10ft", "20ft")
    ]
    assert (outcomes[0]["effects"][0]["amount"], outcomes[1]["rolls"][0]["formula"]) == (2, "1d8")


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (b"", "base: Missing"),
        (b'base = "dund"', "base: There is no rule set"),
        (b'base = "dnd5e"\ndie = 8', "die: Not a known name. Use one of: base, title, about, options"),
        (b'base = "dnd5e"\n[options]\nsides = 8', "options.sides: Not a known name. Use one of: edition"),
        (b'base = "dnd5e"\n[options]\ndie = 1', "options.die: Type a whole number from 2 to 100"),
        (GRITTY.replace("10d6", "1001d6").encode(), "options.rows.2.dice: A roll may have up to 1,000 dice"),
        (GRITTY.replace("40", "20").encode(), "Two rows are from 20"),
        (GRITTY.replace('"ft"', '"sq"').encode(), "options.unit: .* ft, yd, m"),
        ("base = \u201cdnd5e\u201d".encode(), "line 1.*straight quotes"),
        (GRITTY.encode("utf-16"), "encoding UTF-8"),
        (b"x = " + b"[" * 5000, "not valid TOML"),
        (b"#" * 70_000, "64 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_key_and_remedy_and_the_rest_load(tmp_path, saved, words):
    (tmp_path / "bad.toml").write_bytes(saved)
    (tmp_path / "gritty.toml").write_text(GRITTY)
    book, (problem,) = gather_rules([tmp_path])
    assert re.match(f"bad.toml was left out. .*{words}", problem)
    assert damage_roll(book, "gritty", 10) == ["1d6"]


@pytest.mark.parametrize("name", ["dnd5e", "gurps"])
def test_a_file_replaces_the_built_in_rule_set_of_its_name(tmp_path, name):
    (tmp_path / f"{name}.toml").write_text(GRITTY)
    book, problems = gather_rules([tmp_path])
    assert (problems, damage_roll(book, name, 20)) == ([], ["3d6+2"])


def test_a_file_may_be_based_on_the_rule_set_that_it_replaces(tmp_path):
    (tmp_path / "dnd5e.toml").write_text('base = "dnd5e"\n[options]\ndie = 8')
    book, problems = gather_rules([tmp_path])
    assert (problems, damage_roll(book, "dnd5e", 20)) == ([], ["2d8"])


def test_a_second_file_of_one_name_is_left_out(tmp_path):
    (tmp_path / "gritty.toml").write_text(GRITTY)
    (tmp_path / "gritty.toml.txt").write_text('base = "dnd5e"')
    book, (problem,) = gather_rules([tmp_path])
    assert ("another name" in problem, damage_roll(book, "gritty", 20)) == (True, ["3d6+2"])


def test_the_documented_rule_set_loads_through_its_entry_point(tmp_path):
    done = run_with_plug_in(
        "fall 9m --rules bouncy --tucked --padding 1 --json",
        entry_points=["bouncy = bouncy:RULES", "bad = bouncy:fall"],
        source=ROOT / "docs/examples",
        site=tmp_path,
    )
    outcome = json.loads(done.stdout)
    assert (outcome["rolls"][0]["formula"], outcome["effects"][0]["amount"]) == (
        "4d4",
        outcome["rolls"][0]["total"] - 1,
    )
    assert "bad was left out" in done.stderr


@pytest.mark.parametrize("command", ["fall 30 --rules gritty", "fall 30 --rules Gritty", "rules gritty"])
def test_asking_for_a_file_that_was_left_out_gives_one_error(tmp_path, command):
    (tmp_path / "gritty.toml").write_text(GRITTY.replace("10d6", "lots"))
    done = run(*command.split(), "--house-rules", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(r"Error: gritty.toml was left out. options.rows.2.dice: .*\n", done.stderr)


def test_nothing_says_that_a_file_that_was_left_out_does_not_exist(tmp_path):
    (tmp_path / "bad.toml").write_text("")
    (tmp_path / "built-on.toml").write_text('base = "bad"')
    book, problems = gather_rules([tmp_path])
    assert problems[1] == 'built-on.toml was left out. base: Mend "bad" first.'
    with pytest.raises(RulesError) as refused:
        damage_roll(book, "bad", 10)
    assert (refused.value.code, refused.value.message) == ("unknown-rules", problems[0])
