"""Gathers the rule sets: built in, from Python packages, and from house-rule files."""

import re
import tomllib
from collections.abc import Iterable
from importlib.metadata import entry_points
from pathlib import Path

from hardlanding_rules import Rulebook, RulesError, RuleSet
from hardlanding_rules.describe import describe
from hardlanding_rules.errors import clip
from hardlanding_rules.house_rules import house_rule

from .places import config_folder
from .problems import printable

ENTRY_POINT_GROUP = "hard_landing.rules"
MAX_FILE_BYTES = 64 * 1024

# Notepad adds ".txt" by default, and Windows hides that extension.
_HOUSE_RULE_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)


def gather_rules(paths: Iterable[Path] = ()) -> tuple[Rulebook, list[str]]:
    """Loads the rule sets. Also returns an error message for each plug-in or file that was left out."""
    book, problems = Rulebook(), []

    def leave_out(name: str, problem: str) -> None:
        problems.append(printable(problem))
        book.left_out[name] = problems[-1]

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            _add_plugin(book, entry.load())
        except (Exception, SystemExit) as error:  # Someone else's code may fail in any way.
            leave_out(entry.name, f"The package's rule set {entry.name} was left out: {clip(error, 300)}")
    for file in _files([config_folder(), *paths]):
        name = printable(_HOUSE_RULE_ENDING.sub("", file.name))
        try:
            book.add(house_rule(book, name, _read(file)))
        except RulesError as error:
            leave_out(name, f"{file.name} was left out. {error}")
    return book, problems


def _add_plugin(book: Rulebook, rules: object) -> None:
    if not isinstance(rules, RuleSet):
        raise TypeError("its entry point must name a RuleSet.")
    describe(rules)  # Fails now, and not at a GM's first connection, if its models lack defaults.
    book.add(rules)
    book.plugins.append(rules.name)


def _files(paths: Iterable[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        inside = [file for file in sorted(path.glob("[!.]*")) if _HOUSE_RULE_ENDING.search(file.name)]
        for file in [path] if path.is_file() else inside:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _read(file: Path) -> dict[str, object]:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise RulesError(f"It is over the limit of {MAX_FILE_BYTES // 1024} KiB. Shorten it.")
        return tomllib.loads(file.read_text("utf-8-sig"))
    except OSError as error:
        raise RulesError(f"It cannot be read ({error.strerror}). Check the file's permissions.") from None
    except UnicodeError:
        raise RulesError("It is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise RulesError(
            f'It is not valid TOML: {clip(error, 160)}. Write each line as key = value, with text in "straight quotes".'
        ) from None
