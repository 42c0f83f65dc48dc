"""Options and rule-set loading that several commands share."""

from collections.abc import Iterable
from pathlib import Path

import click

from hardlanding_rules import Rulebook, RulesError, RuleSet

from ..rule_sources import gather_rules

HOUSE_RULES_PATH = click.Path(exists=True, path_type=Path)
_PATHS = "house-rule paths"


def remember_house_rules(context: click.Context, paths: Iterable[Path]) -> None:
    context.meta.setdefault(_PATHS, []).extend(paths)


def house_rule_paths(context: click.Context) -> list[Path]:
    return list(context.meta.get(_PATHS, ()))


house_rules_option = click.option(
    "--house-rules",
    type=HOUSE_RULES_PATH,
    multiple=True,
    expose_value=False,
    callback=lambda context, _parameter, paths: remember_house_rules(context, paths),
    help="A TOML file of house rules, or a folder of them.",
)
seed_option = click.option("--seed", metavar="TEXT", help="The same seed gives the same dice.")


def load_rules(context: click.Context) -> tuple[Rulebook, list[str]]:
    book, problems = gather_rules(house_rule_paths(context))
    _report(problems)
    return book, problems


def load_one(context: click.Context, typed: str) -> tuple[Rulebook, RuleSet]:
    """Loads the rules and finds the named rule set. If that set failed to load, its problem is raised, not printed."""
    book, problems = gather_rules(house_rule_paths(context))
    try:
        rules = book.find(typed)
    except RulesError as error:
        _report(problem for problem in problems if problem != error.message)
        raise
    _report(problems)
    return book, rules


def _report(problems: Iterable[str]) -> None:
    for problem in problems:
        click.echo(problem, err=True)
