"""Tables of sentences, wrapped to the terminal: later rounds, and rule sets. Import it late, as rich is slow."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from hardlanding_rules import RuleSet
from hardlanding_rules.describe import FieldInfo, RulesInfo
from hardlanding_rules.playout import Step

from ..problems import printable
from . import show
from .flags import spell


def _table(headings: list[str], rows: Iterable[list[str]]) -> None:
    table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*map(printable, row))
    # Names are people's own text, so nothing in them is read as markup.
    Console(markup=False, emoji=False, highlight=False).print(table)


def later_rounds(played: list[Step]) -> None:
    first, *later = played
    _table(["Round", "What happens", "Working"], map(_round, later))
    notes = (note for step in later for note in step.outcome.card.notes)
    show.for_the_gm([note for note in notes if note not in first.outcome.card.notes])


def _round(step: Step) -> list[str]:
    card = step.outcome.card
    return [str(step.round), f"{card.title}. {card.summary}", " ".join(card.working)]


def rule_sets(all_rules: Iterable[RuleSet]) -> None:
    rows = ([rules.name, rules.own_unit({}), ", ".join(rules.kinds), rules.about] for rules in all_rules)
    _table(["Name", "Unit", "Resolves", "About"], rows)


def rule_set(rules: RulesInfo, nicknames: str | None) -> None:
    show.line(f"{rules.name}: {rules.title}", bold=True)
    show.line(rules.about)
    if nicknames:
        show.line(f"Also found as: {nicknames}.")
    groups = {f"Inputs of a {kind.kind}": kind.inputs for kind in rules.kinds}
    for heading, fields in (groups | {"Traits": rules.traits, "Options": rules.options}).items():
        if fields:
            _table([heading, "Default", "Meaning"], map(_field, fields))


def _field(field: FieldInfo) -> list[str]:
    default = field.default
    shown = "" if default is None else f"{len(default)} rows" if field.type == "table" else spell(default)
    lead = "Such as" if field.type == "words" else "One of"
    values = f"{lead}: {', '.join(spell(option.value) for option in field.options)}." if field.options else ""
    return [field.name, shown, " ".join(filter(None, [f"{field.label}.", field.hint, values]))]
