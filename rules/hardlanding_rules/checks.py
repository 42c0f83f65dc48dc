"""Checks and saves, using either a total that the players rolled or the rules' own dice."""

from typing import Any, NamedTuple

from .case import Case, Party
from .model import Check
from .outcomes import Answer, OpenCheck
from .rolling import D20, CheckDice, numbered
from .text import say, words_for

_PASSED = say("checks.passed", "passed")
_FAILED = say("checks.failed", "failed")


class Result(NamedTuple):
    """A check's result. `margin` is 0 or more on a pass. `die` is the natural roll, or None if a total was given."""

    margin: int
    die: int | None
    total: int = 0

    @property
    def passed(self) -> bool:
        return self.margin >= 0


def make_check(
    case: Case[Any, Any, Any],
    label: str,
    given: Check,
    bonus: int | None,
    dc: int,
    *,
    who: Party[Any] | None = None,
    modifier: int = 0,
    shown_as: str | None = None,
    dice: CheckDice = D20,
) -> Result:
    """Makes a check. A number in `given` is the total, and otherwise dice are rolled. `modifier` always applies."""
    die, who = None, who or case.subject
    if isinstance(given, int):
        total = given
        case.closing.append(
            say(
                "checks.ownCheck",
                "{name}'s own roll ({check}): {total}.",
                name=who.name,
                check=name_of_roll(shown_as or label),
                total=total,
            )
        )
    else:
        total = _rolled(case, label, given, dice, bonus, who)
        die = total - dice.with_bonus(bonus).plus
    target = dice.target(dc, bonus)
    result = Result((target - total if dice.under else total - target) + modifier, die, total)
    words = {
        "name": who.name,
        "check": name_of_roll(shown_as or label),
        "verdict": _PASSED if result.passed else _FAILED,
    }
    if dice.under:
        line = say(
            "checks.resultUnder",
            "{name}, {check} check: {total} against {target} or less, {verdict}.",
            total=total,
            target=target + modifier,
            **words,
        )
    else:
        shown = f"{total} {modifier:+}" if modifier else total
        line = say(
            "checks.result", "{name}, {check} check: {total} against DC {dc}, {verdict}.", total=shown, dc=dc, **words
        )
    case.working.append(line)
    return result


def _rolled(
    case: Case[Any, Any, Any], label: str, given: Check, dice: CheckDice, bonus: int | None, who: Party[Any]
) -> int:
    """Rolls a check. Advantage and disadvantage add a separate roll, so the first roll is the same without them."""
    labels = numbered(label)
    first = dice.roll(case, labels, bonus, who)
    better, worse = (min, max) if dice.under else (max, min)
    if given == "advantage":
        case.closing.append(say("checks.hadAdvantage", "{name} rolls with advantage.", name=who.name))
        return better(first, dice.roll(case, labels, bonus, who))
    if given == "disadvantage":
        case.closing.append(say("checks.hadDisadvantage", "{name} rolls with disadvantage.", name=who.name))
        return worse(first, dice.roll(case, labels, bonus, who))
    return first


def name_of_roll(label: str) -> str:
    """Returns a roll's display name. Numbered rolls, such as "prop wash 2", share one translated term."""
    name, _, number = label.rpartition(" ")
    if name and number.isdecimal():
        return say("checks.numbered", "{check} {number}", check=words_for(name), number=number)
    return words_for(label)


def is_attempted(given: Check, *, by_default: bool) -> bool:
    return by_default if given is None else given != "skip"


def offer_check(
    case: Case[Any, Any, Any],
    name: str,
    prompt: str,
    bonus: int | None,
    dc: int,
    *,
    by_default: bool = False,
    who: Party[Any] | None = None,
    dice: CheckDice = D20,
) -> None:
    """Lets `who`, or the subject, choose whether to attempt the check that the input `name` answers."""
    check = OpenCheck(str(dice.with_bonus(bonus)), dice.target(dc, bonus))
    yes = say("checks.attempt", "Yes: roll {formula} against DC {dc}", formula=check.formula, dc=dc)
    if dice.under:
        yes = say(
            "checks.attemptUnder",
            "Yes: roll {target} or less on {formula}",
            formula=check.formula,
            target=check.against,
        )
    attempt: dict[Answer, str] = {"roll": yes}
    if case.rules.advantage:
        attempt["advantage"] = say("checks.advantage", "Yes, with advantage")
        attempt["disadvantage"] = say("checks.disadvantage", "Yes, with disadvantage")
    decline: dict[Answer, str] = {"skip": say("checks.decline", "No")}
    options = attempt | decline if by_default else decline | attempt
    case.ask(who or case.subject, name, prompt, options, check, takes_total=True)


def offer_roll(case: Case[Any, Any, Any], name: str, prompt: str, bonus: int | None, dc: int) -> None:
    """Lets the subject give their own total for a check that must be made. `prompt` should name the DC."""
    check = OpenCheck(str(D20.with_bonus(bonus)), dc)
    options: dict[Answer, str] = {"roll": say("checks.rollIt", "Roll {formula} for me", formula=check.formula)}
    if case.rules.advantage:
        options["advantage"] = say("checks.withAdvantage", "Roll with advantage")
        options["disadvantage"] = say("checks.withDisadvantage", "Roll with disadvantage")
    case.ask(case.subject, name, prompt, options, check, takes_total=True)
