"""Prints one event's outcome or odds for people."""

from typing import TYPE_CHECKING

import click

from hardlanding_rules import Outcome, RuleSet
from hardlanding_rules.checks import name_of_roll
from hardlanding_rules.text import figure

from ..problems import printable
from .flags import spell

if TYPE_CHECKING:
    from hardlanding_rules.odds import Odds

_BAR_WIDTH = 30


def line(text: str, *, bold: bool = False, dim: bool = False, colour: str | None = None) -> None:
    click.secho(printable(text), bold=bold or None, dim=dim or None, fg=colour)


def for_the_gm(notes: list[str]) -> None:
    for note in dict.fromkeys(notes):
        line(f"GM: {note}", colour="yellow")


def name_of(rules: RuleSet) -> str:
    return rules.name if rules.title == rules.name else f"{rules.title} ({rules.name})"


def card(outcome: Outcome) -> None:
    line(outcome.card.title, bold=True)
    summary = outcome.card.summary
    is_unsaid = not (outcome.effects or outcome.stays or "no damage" in summary.lower())
    line(f"{summary} No damage." if is_unsaid else summary)
    for working in outcome.card.working:
        line(f"  {working}", dim=True)
    for roll in outcome.rolls:
        faces = " ".join(map(str, roll.faces))
        line(f"  {name_of_roll(roll.label)} {roll.formula}: {faces} = {roll.total}", dim=True)
    for_the_gm(outcome.card.notes)
    for choice in outcome.choices:
        values = [option.value for option in choice.options]
        is_switch = all(isinstance(value, bool) for value in values)
        flag = "--" + choice.input.replace("_", "-") + ("" if is_switch else " " + "|".join(map(spell, values)))
        line(f"Open choice: {choice.prompt} ({flag})", colour="cyan")


def percent(share: float) -> str:
    """Formats a probability. Rounding never turns a small chance into 0% or a large chance into 100%."""
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{figure(round(share * 100, 1))}%"


def average(value: float, *, simulated: bool) -> str:
    return figure(round(value, 1) if simulated else value)


def odds(result: "Odds", hit_points: int | None) -> None:
    for target in result.targets:
        line(target.name, bold=True)
        dice = f" ({target.formula})" if target.formula else ""
        mean = average(target.average, simulated=result.simulated)
        is_fixed = target.min == target.max
        amount = mean if is_fixed else f"{mean} on average, from {target.min} to {target.max}"
        line(f"Damage{dice}: {amount}.")
        if hit_points:
            points = "1 hit point" if hit_points == 1 else f"{hit_points} hit points"
            line(f"Chance to drop someone with {points}: {percent(target.chance_of(hit_points))}.")
        if target.crash is not None:
            line(f"Chance of a crash: {percent(target.crash)}.")
        tallest = max(bar.share for bar in target.histogram)
        for bar in () if is_fixed else target.histogram:
            span = str(bar.low) if bar.low == bar.high else f"{bar.low}-{bar.high}"
            line(f"{span:>9} {bar.share:6.1%} {'#' * round(_BAR_WIDTH * bar.share / tallest)}".rstrip())
    for_the_gm(result.warnings)
    line(result.note, dim=True)
