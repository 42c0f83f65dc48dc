"""Runs odds calculations, and shows a progress bar if they are slow."""

import sys
from collections.abc import Generator, Iterator
from time import perf_counter

from hardlanding_rules.odds import Odds

_BAR_DELAY_SECONDS = 0.5


def finish(work: list[Generator[float, None, Odds]]) -> list[Odds]:
    results: list[Odds] = []

    def rows_done() -> Iterator[float]:
        for each in work:
            try:
                while True:
                    yield next(each) + len(results)
            except StopIteration as finished:
                results.append(finished.value)

    steps, bar_is_due = rows_done(), perf_counter() + _BAR_DELAY_SECONDS
    for _ in steps:
        if perf_counter() > bar_is_due and sys.stderr.isatty():
            _with_a_bar(steps, len(work))
    return results


def _with_a_bar(steps: Iterator[float], total: int) -> None:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Working out the odds", total=total)
        for done in steps:
            progress.update(task, completed=done)
