"""The odds of several heights or speeds, a row for each, in plain text that prints anywhere."""

from hardlanding_rules import Event
from hardlanding_rules.odds import Odds, TargetOdds
from hardlanding_rules.text import measure

from . import show

Row = tuple[Event, Odds]


def print_table(rows: list[Row], hit_points: int | None) -> None:
    cells = [_cells(event, odds, target, hit_points) for event, odds in rows for target in odds.targets]
    widths = {heading: max(len(heading), *(len(row[heading]) for row in cells)) for heading in cells[0]}
    widths = {heading: width for heading, width in widths.items() if any(row[heading] for row in cells)}
    headings = {heading: heading for heading in widths}
    rule = {heading: "-" * width for heading, width in widths.items()}
    for row in (headings, rule, *cells):
        show.line("  ".join(row[heading].rjust(width) for heading, width in widths.items()), bold=row is headings)
    show.for_the_gm([warning for _, odds in rows for warning in odds.warnings])
    if runs := [odds.runs for _, odds in rows if odds.simulated]:
        show.line(f"Rows marked ~ are simulated, from at least {min(runs):,} runs. Any others are exact.", dim=True)
    else:
        show.line(rows[0][1].note, dim=True)


def _cells(event: Event, odds: Odds, target: TargetOdds, hit_points: int | None) -> dict[str, str]:
    heading, given = ("Speed", event.speed) if event.kind == "ram" else ("Height", event.distance)
    return {
        heading: measure(given.value, given.unit) if given else "",
        "Who": target.name if len(odds.targets) > 1 else "",
        "Dice": target.formula or "",
        "Average": ("~" if odds.simulated else "") + show.average(target.average, simulated=odds.simulated),
        "Least": f"{target.min:,}",
        "Most": f"{target.max:,}",
        f"Drops at {hit_points} hp": show.percent(target.chance_of(hit_points)) if hit_points else "",
        "Crash": "" if target.crash is None else show.percent(target.crash),
    }
