"""What the manual shows is what the product does."""

import re
import shlex

import pytest

from hardlanding_bridge.cli.main import main
from hardlanding_rules import Rulebook
from hardlanding_rules.describe import describe
from tests.bridge.examples import assert_conversation_holds, assert_python_runs
from tests.docs import PAGES, blocks
from tests.running import ROOT, run

COMMANDS = [entry.partition("\n")[::2] for block in blocks("console") for entry in block.split("$ hard-landing ")[1:]]


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_commands_run_and_print_what_is_shown(command, shown):
    done = run(*shlex.split(command), cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == shown if shown else done.stdout


def test_commands_named_in_passing_exist_with_their_flags():
    named = [line for page in PAGES for line in re.findall(r"`hard-landing (\w[^`]*)`", page.read_text())]
    assert named
    for verb, *words in map(str.split, named):
        flags = {flag for parameter in main.get_command(None, verb).params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags, verb


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code[:30])
def test_python_examples_run(code):
    assert_python_runs(code)


def test_the_example_files_are_shown_as_they_are():
    assert (ROOT / "docs/examples/bouncy.py").read_text() in blocks("python")
    assert (ROOT / "docs/examples/gritty.toml").read_text() in blocks("toml")


async def test_the_protocols_conversation(served):
    (conversation,) = blocks("text", ["docs/protocol.md"])
    await assert_conversation_holds(served, conversation)


@pytest.mark.parametrize("rules", list(map(describe, Rulebook())), ids=lambda rules: rules.name)
def test_each_rule_sets_page_names_all_its_fields(rules):
    page = (ROOT / f"docs/rules/{rules.name}.md").read_text()
    # Fields that several rule sets share are described once, on a page that each links to.
    for shared in {"pushes-and-traps.md", *re.findall(r"\]\((custom\.md|d20\.md)", page)}:
        page += (ROOT / "docs/rules" / shared).read_text()
    fields = [*rules.options, *rules.traits, *(field for kind in rules.kinds for field in kind.inputs)]
    assert [field.name for field in fields if f"`{field.name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
