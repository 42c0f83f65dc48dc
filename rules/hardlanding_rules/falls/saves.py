"""The save against a trap or a falling object."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..case import Case, Party
from ..checks import Result, is_attempted, make_check, offer_check
from ..model import Check
from ..text import say, term
from .fields import save_trait, shared

_EDGE_SAVE = term("edge save", "Save at the edge")


@dataclass(frozen=True)
class Save:
    """A game's saving throw.

    `name` is a term, and labels the roll. The bonus is the trait with the role `save`. With `helpless_fail`, a helpless
    body that is struck gets no save. `share` returns the share of a falling object's given damage for a result.
    """

    name: str
    passes: Callable[[Result], bool] = lambda result: result.passed
    helpless_fail: bool = True
    share: Callable[[Result], Fraction] = lambda result: Fraction(1, 2) if result.passed else Fraction(1)


HOUSE_SAVE = Save(term("save", "Save"))
REFLEX = Save("Reflex", helpless_fail=False)


def offered_save(
    case: Case[Any, Any, Any], who: Party[Any], name: str, given: Check, dc: int, prompt: str, label: str | None = None
) -> Result | None:
    """Opens the choice that the input `name` answers, and rolls unless it is declined."""
    trait = save_trait(type(who.traits))
    bonus = getattr(who.traits, trait) if trait else None
    offer_check(case, name, prompt, bonus, dc, by_default=True, who=who)
    if not is_attempted(given, by_default=True):
        return None
    own = (case.rules.save or HOUSE_SAVE).name
    return make_check(case, label or own, given, bonus, dc, who=who, shown_as=own)


def has_passed(case: Case[Any, Any, Any], result: Result | None) -> bool:
    return result is not None and (case.rules.save or HOUSE_SAVE).passes(result)


def stays_on_edge(case: Case[Any, Any, Any], dc: int) -> bool:
    # The roll has its own label, as a rule set may roll the same save again on landing.
    prompt, name = say("saves.askEdge", "Save to stay on the edge?"), case.subject.name
    result = offered_save(case, case.subject, "edge_save", shared(case.inputs, "edge_save"), dc, prompt, _EDGE_SAVE)
    if case.rules.save is None:
        case.notes.append(say("saves.houseRule", "House rule: the save to stay on the edge is a d20 plus a bonus."))
    if not has_passed(case, result):
        if result:
            case.opening.append(say("saves.failed", "The save to stay on the edge fails."))
        elif "edge_save" in case.denied:
            case.opening.append(say("saves.helpless", "The helpless get no save to stay on the edge."))
        return False
    case.stays = True
    case.title = say("saves.stays", "{name} stays on the edge", name=name)
    case.brief = say("saves.staysBrief", "Stays on the edge")
    case.lead = say("saves.passed", "The save succeeds: no fall and no harm.")
    return True
