"""Copies the rules' English into the module's language file. With --check, fails if that is stale."""

import ast
import json
import sys
from collections.abc import Iterator
from typing import Any

from hardlanding_bridge.places import RULES_FOLDER, module_folder
from hardlanding_rules import Rulebook
from hardlanding_rules.describe import FieldInfo, describe
from hardlanding_rules.text import TERMS

TARGET = module_folder() / "lang/en.json"
SECTION = "FromRules"

Entries = Iterator[tuple[str, str]]


def in_the_source() -> Entries:
    for path in sorted(RULES_FOLDER.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "say":
                try:
                    key, english = map(ast.literal_eval, node.args)
                except ValueError:
                    sys.exit(f"{path.name}, line {node.lineno}: give say() its key and its English as literals.")
                yield key, english


def in_fields(fields: list[FieldInfo]) -> Entries:
    for field in fields:
        yield f"{field.key}.label", field.label
        if field.hint:
            yield f"{field.key}.hint", field.hint
        if field.type != "words":  # A `words` field suggests terms, which come from TERMS.
            for option in field.options or ():
                yield f"{field.key}.values.{str(option.value).lower()}", option.label
        yield from in_fields(field.columns or [])


def in_the_catalogue() -> Entries:
    for rules in Rulebook():
        info = describe(rules)
        yield f"{rules.name}.title", rules.title
        yield f"{rules.name}.about", rules.about
        for damage_type, name in rules.damage_names.items():
            yield f"{rules.name}.damage.{damage_type}", name
        yield from in_fields([*info.options, *info.traits, *(field for kind in info.kinds for field in kind.inputs)])
    for words in TERMS.values():
        yield words.parts["key"], str(words)


def extracted() -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for key, english in sorted({*in_the_source(), *in_the_catalogue()}):
        *groups, last = key.split(".")
        branch = tree
        for group in groups:
            branch = branch.setdefault(group, {})
            if not isinstance(branch, dict):
                sys.exit(f"The key {key} begins with another key. Rename one of them.")
        if branch.setdefault(last, english) != english:
            sys.exit(f"The key {key} has two different texts. Give each its own key.")
    return tree


if __name__ == "__main__":
    language, english = json.loads(TARGET.read_text("utf-8")), extracted()
    if "--check" not in sys.argv:
        language["HARDLANDING"][SECTION] = english
        TARGET.write_text(json.dumps(language, indent=2, ensure_ascii=False) + "\n", "utf-8")
    elif language["HARDLANDING"].get(SECTION) != english:
        sys.exit(f"{TARGET.name} is stale. Run: .venv/bin/python scripts/english.py")
