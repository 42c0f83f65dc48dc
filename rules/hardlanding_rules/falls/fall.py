"""Wraps a rule set's fall rule: climbs, saves, leaps and pushes before it, and the ground's damage after it."""

from collections.abc import Callable
from typing import Any

from ..case import Case
from ..text import say
from ..units import feet_in
from ..wording import ONTO
from .climbs import climb_avoids_fall
from .extra import deal_extra, parse_extra
from .fields import shared
from .leaps import clears_gap
from .pushes import collide, title_push
from .saves import stays_on_edge

_ORDINARY = ("medium", "hard", "soft")

Rule = Callable[[Case[Any, Any, Any]], None]


def resolve_fall(case: Case[Any, Any, Any], rule: Rule) -> None:
    event = case.event
    # Parsed first, so that a typing mistake is refused now and not rounds later with the faller in mid-air.
    extra = parse_extra(case.extra, case.rules.damage_names) if case.extra else []
    push = None if event.state else event.push
    falls = push is None or case.height > 0
    if not event.state and _avoids_fall(case, is_in_danger=falls or bool(extra)):
        return
    if push:
        collide(case, push)
    if falls:
        _apply_rule(case, rule)
    has_landed = case.has_landed()
    if push:
        title_push(case, push, has_landed=has_landed)
    if has_landed and extra:
        deal_extra(case, extra)
    elif has_landed and falls:
        _note_ignored_surface(case)


def _avoids_fall(case: Case[Any, Any, Any], *, is_in_danger: bool) -> bool:
    event = case.event
    if event.save_dc is None and not event.gap and not event.climb:
        return False
    with case.deciding_first():
        if event.climb:
            return climb_avoids_fall(case, event.climb)
        if event.save_dc is not None and is_in_danger and stays_on_edge(case, event.save_dc):
            return True
        return event.gap is not None and clears_gap(case, event.gap.feet)


def _apply_rule(case: Case[Any, Any, Any], rule: Rule) -> None:
    traits = case.subject.traits
    if shorter := shared(traits, "counts_shorter"):
        case.shorter = feet_in(shorter)
    if shared(traits, "takes_half"):
        with case.halving():
            rule(case)
    else:
        rule(case)
    if case.shorter and not case.gentle and not case.is_ongoing():
        case.opening.append(
            say("fall.shorter", "The fall counts as {length} shorter.", length=case.length(case.shorter))
        )


def _note_ignored_surface(case: Case[Any, Any, Any]) -> None:
    heeded, surface = case.rules.surfaces, case.surface
    if heeded is None or surface in heeded or surface in _ORDINARY or case.other:
        return
    case.notes.append(
        say(
            "fall.surfaceIgnored",
            "These rules treat a fall {onto} like any other. Change… can add damage, or lower the height.",
            onto=ONTO[surface],
        )
    )
