"""`rules`: lists or explains the available rule sets."""

import click

from hardlanding_rules.describe import describe
from hardlanding_rules.sets.nicknames import NICKNAMES

from . import wrapped_tables
from .shared import house_rules_option, load_one, load_rules


@click.command()
@click.argument("name", required=False)
@house_rules_option
@click.pass_context
def rules(context: click.Context, name: str | None) -> None:
    """List the rule sets, or explain one."""
    if name is None:
        wrapped_tables.rule_sets(load_rules(context)[0])
    else:
        found = load_one(context, name)[1]
        wrapped_tables.rule_set(describe(found), NICKNAMES.get(found.name))
