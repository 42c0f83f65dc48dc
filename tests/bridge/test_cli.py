import json
import os
import pty
import signal
import stat
import subprocess

import pytest
from websockets.sync.client import connect

from hardlanding_bridge.address import note_address
from hardlanding_bridge.cli.flags import read_value
from hardlanding_rules.describe import FieldInfo
from tests.running import COMMAND, KEY, RunningBridge, run


def outcome(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def on_a_terminal(*arguments, until):
    ours, theirs = pty.openpty()
    environment = os.environ | {"HARD_LANDING_KEY": KEY, "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        seen = b""
        try:
            while until.encode() not in seen:
                seen += os.read(ours, 4096)
        finally:
            process.kill()
            os.close(ours)
    return seen.decode(errors="replace")


def test_a_fall_shows_its_working():
    shown = run("fall", "30", "ft", "--armour", "7", "--name", "[bold]Scout :smile:").stdout
    assert "[bold]Scout :smile: falls 30 ft" in shown
    assert "30 ft: 4d6" in shown
    assert "leaves 3d6" in shown


def test_flags_come_from_the_rule_set():
    fall = outcome("fall", "--slow-fall", "9m", "--monk-level", "20", "--rules", "dnd5e", "--surface", "Rocky")
    assert (fall["rolls"][0]["formula"], fall["effects"]) == ("3d6", [])
    assert "--monk-level" in run("fall", "--help", "--rules=dnd5e").stdout
    assert "--monk-level" not in run("fall", "--help").stdout


@pytest.mark.parametrize(
    ("accepts", "typed", "sent"),
    [
        ("dice", "10d10", "10d10"),
        ("dice", " 12 ", 12),
        ("speed", "25mph", "25mph"),
        ("speed", "4,5", 4.5),
        (None, "1,500", 1500),
        (None, "-3", -3),
    ],
)
def test_a_flag_sends_a_number_as_one_and_dice_or_a_speed_as_text(accepts, typed, sent):
    value = read_value(FieldInfo("x", "X", "", "number", False, "both", accepts=accepts), typed)
    assert (value, type(value)) == (sent, type(sent))


def test_rolls_are_printed_by_their_terms_and_odds_with_their_warnings():
    fall = ["fall", "30ft", "--rules", "dnd5e"]
    assert "  Dive 1d20: " in run(*fall, "--surface", "water", "--dive-check", "roll").stdout
    assert "GM: Slow Fall does nothing" in run(*fall, "--slow-fall", "--runs", "2").stdout


def test_a_seed_fixes_the_dice():
    assert outcome("fall", "900ft", "--seed", "1") == outcome("fall", "900ft", "--seed", "1")
    assert outcome("fall", "900ft") != outcome("fall", "900ft")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("fall 30fet", "ft, yd, m"),
        ("fall 1.500 m", "Write 1500 m or 1.5 m"),
        ("fall 30ft --rules pf2e --most-feet 1.500", "Write 1500 or 1.5"),
        ("fall thirty", "such as 30ft"),
        ("fall 30ft --surface lava", "rocky"),
        ("fall 30ft --rules hrn", "harnmaster, dnd5e"),
        ("fall 30ft --armour lots", "traits.armour"),
        ("fall 30ft --kg nan", "mass_kg: Type a number from 0 to"),
        ("fall 300000ft", "200,000"),
        ("rules hrn", "harnmaster, dnd5e"),
        ("serve --host 127.0.0.1 --port 99999", "65535"),
        ("fal 30ft", "fall"),
        ("--host 127.0.0..1 serve", "not an address"),
        ("install --data-path ~Nobody/Data", "no folder"),
        ("fall 30ft --round-seconds 0.00000001 --json", "5,000 rounds"),
        ("fall 2000ft --round-seconds 6 --locations skul --json", "Skull"),
    ],
)
def test_a_mistake_names_what_is_valid(arguments, words):
    done = run(*arguments.split())
    assert done.returncode != 0
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_control_characters_never_reach_the_terminal():
    named = run("fall", "30ft", "--name", "A\x1b[2J\x9bB\u202e\rC")
    refused = run("fall", "30ft", "--rules", "x\x1b]0;y\x07")
    assert "falls 30 ft" in named.stdout
    assert not set(named.stdout + refused.stderr) & set("\x1b\x9b\x07\u202e\r")


def test_resolve_answers_each_line(fall):
    lines = ["\ufeff" + json.dumps(fall), "", "{", " " * 70_000 + "x", json.dumps(fall | {"type": "odds"})]
    replies = [json.loads(line) for line in run("resolve", stdin="\r\n".join(lines)).stdout.splitlines()]
    assert [reply["type"] for reply in replies] == ["outcome", "error", "error", "odds"]
    assert "64 KiB" in replies[2]["message"]


def test_rules_lists_and_explains():
    assert "harnmaster" in run("rules").stdout
    assert "strict_armour" in run("rules", "harnmaster").stdout


def test_the_key_is_private_kept_and_replaceable(tmp_path):
    link = run("key").stdout
    assert link.startswith("ws://127.0.0.1:29180/#")
    assert stat.S_IMODE((tmp_path / "config/hard-landing/key").stat().st_mode) == 0o600
    assert run("key").stdout == link
    assert link != run("key", "--new").stdout == run("key").stdout


def test_the_environment_overrides_the_key():
    assert run("key", HARD_LANDING_KEY="a b#c").stdout.strip().endswith("#a%20b%23c")
    assert "unset" in run("key", "--new", HARD_LANDING_KEY="x").stderr


def test_ctrl_c_stops_cleanly_and_a_restart_gives_the_same_outcome(fall):
    bridge, replies = RunningBridge(), []
    for _ in range(2):
        with bridge, connect(f"ws://127.0.0.1:{bridge.port}") as client:
            client.send(json.dumps({"type": "hello", "protocol": 1, "key": KEY, "world": "w"}))
            client.recv()
            client.send(json.dumps(fall))
            replies.append(client.recv())
            printed = bridge.stop(signal.SIGINT)
        assert bridge.process.returncode == 0
        assert "Traceback" not in printed
        assert KEY not in printed
    assert replies[0] == replies[1] == run("resolve", stdin=json.dumps(fall), HARD_LANDING_KEY=KEY).stdout.strip()


def test_a_port_in_use_gets_one_sentence():
    with RunningBridge() as bridge:
        done = run("--port", bridge.port)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert f"Port {bridge.port} is already in use" in done.stderr


def test_a_terminal_is_shown_both_links():
    shown = on_a_terminal("--port", "0", until="http://")
    assert "ws://127.0.0.1:" in shown
    assert f"/#{KEY}" in shown


def test_a_ram_has_a_victim_unless_it_hits_a_wall():
    hit = outcome("ram", "100", "--kg", "600", "--other-trait", "armour-pfb=4")
    assert [(effect["target"], effect["amount"]) for effect in hit["effects"]] == [("b", 25), ("a", 17)]
    assert [effect["amount"] for effect in outcome("ram", "25 mph", "--wall", "--tumble", "TRUE")["effects"]] == [5]


def test_a_burn_plays_its_pulses():
    lines = run("burn", "--blast", "2", "--pulse", "2", "--natural-pfb", "3", "--json").stdout.splitlines()
    dealt = [sum(effect.get("amount", 0) for effect in json.loads(line)["effects"]) for line in lines]
    assert dealt == [0, 1, 2, 2]


def test_a_jump_plays_to_the_ground_as_a_table():
    shown = run("jump", "500ft", "--rig", "static-line", "--bonus", "+30", "--hazards", "Trees, shrubs").stdout
    rows = [line.split() for line in shown.splitlines() if line.strip()[:1].isdigit()]
    assert [row[0] for row in rows] == ["1", "2", "3", "4"]
    assert "lands. A safe landing" in shown
    assert "against DC 22" in shown


def test_odds_are_labelled_as_simulated():
    shown = run("jump", "1,500 ft", "--odds", "--jumpers", "2").stdout
    assert shown.count("Chance of a crash") == 2
    assert "Simulated from" in shown
    assert outcome("fall", "30ft", "--odds", "--runs", "50")["runs"] == 50


def test_a_long_run_shows_progress():
    assert "Working out" in on_a_terminal("jump", "30000ft", "--runs", "1000000", until="%")


def test_binding_beyond_loopback_without_tls_warns():
    for host, warns in (("0.0.0.0", True), ("127.0.0.1", False)):
        with RunningBridge("--host", host) as bridge:
            assert ("without TLS" in bridge.stop(signal.SIGINT)) == warns


def test_a_bad_certificate_gets_one_sentence(tmp_path):
    (tmp_path / "cert.pem").write_text("not a certificate")
    assert "Give a PEM certificate" in run("serve", "--tls-cert", tmp_path / "cert.pem").stderr


def test_a_pushs_details_need_the_push():
    done = run("fall", "0ft", "--obstacle", "wall")
    assert (done.returncode, "such as --push 10ft" in done.stderr) == (1, True)


def test_the_link_fits_the_running_bridge_or_says_what_it_assumes():
    with RunningBridge() as bridge:
        done = run("key")
        assert (done.stdout.partition("#")[0], done.stderr) == (f"ws://127.0.0.1:{bridge.port}/", "")
        assert run("key", "--port", 4000).stdout.startswith("ws://127.0.0.1:4000/#")
    done = run("key")
    assert (":29180/#" in done.stdout, "assumes port 29180" in done.stderr) == (True, True)


def test_a_second_bridge_does_not_hide_the_first():
    with RunningBridge() as first:
        with RunningBridge() as second:
            assert f":{second.port}/#" in run("key").stdout
        done = run("key")
        assert (f":{first.port}/#" in done.stdout, done.stderr) == (True, "")


def test_the_link_for_a_port_has_that_bridges_scheme():
    with RunningBridge() as first:
        note_address("wss", "127.0.0.1", first.port)
        with RunningBridge():
            assert run("key", "--port", first.port).stdout.startswith(f"wss://127.0.0.1:{first.port}/#")


def test_a_fall_loads_neither_the_server_nor_other_games():
    loaded = run("fall", 30, "--rules", "5e", PYTHONVERBOSE="1").stderr
    assert "import 'hardlanding_rules.sets.dnd5e'" in loaded
    assert [
        name
        for name in ("websockets", "asyncio", "rich", "hardlanding_rules.sets.pf2e")
        if f"import '{name}'" in loaded
    ] == []


def test_a_flags_value_is_not_taken_for_the_command(tmp_path):
    (tmp_path / "rules").mkdir()
    done = run("--house-rules", "rules", "--name", "key", "fall", "30", "--rules", "pf2e", cwd=tmp_path)
    assert done.stdout.startswith("key falls 30 ft")


def test_an_open_choice_names_a_flag_that_answers_it():
    monk = ("fall", "30", "--rules", "5e", "--monk-level", "5")
    assert "(--slow-fall)" in run(*monk).stdout
    assert "Slow Fall" in outcome(*monk, "--slow-fall")["card"]["summary"]
