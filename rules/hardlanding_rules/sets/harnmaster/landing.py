"""The Acrobatics test to land on one's feet."""

from ...dice import Dice
from ...outcomes import Answer, OpenCheck, OwnRoll
from ...text import say, term, words_for
from .models import FallCase, Landing

_ACROBATICS = term("acrobatics", "Acrobatics")
_JUMPING = term("jumping", "Jumping")
_RESULTS: dict[Landing, str] = {
    "critical-success": say("harnmaster.say.criticalSuccess", "The landing is a critical success."),
    "marginal-success": say("harnmaster.say.marginalSuccess", "The landing is a marginal success."),
    "marginal-failure": say("harnmaster.say.marginalFailure", "The landing is a marginal failure."),
    "critical-failure": say("harnmaster.say.criticalFailure", "The landing is a critical failure."),
}


def landing_of(case: FallCase) -> Landing:
    """Returns the landing result from the inputs, or rolls it, and adds it to the card's lead."""
    landing = _rolled(case) if case.inputs.landing == "roll" else case.inputs.landing
    case.add_to_lead(_RESULTS.get(landing, ""))
    return landing


def _rolled(case: FallCase) -> Landing:
    best, own_roll = _best_skill(case), case.inputs.landing_roll
    if best is None or (case.is_subject_helpless and "landing" not in case.event.inputs and not own_roll):
        return "none"
    label, target = best[0], min(95, max(5, best[1]))
    skill = words_for(label)
    options: dict[Answer, str] = {
        "roll": say("harnmaster.say.attempt", "Yes: test {skill} ({target})", skill=skill, target=target),
        "none": say("harnmaster.say.decline", "No"),
    }
    prompt = say("harnmaster.say.askLanding", "Try to land on your feet?")
    if own_roll is None:
        check, typed = OpenCheck("1d100", target), OwnRoll("landing_roll", 1, 100)
        case.ask(case.subject, "landing", prompt, options, check, own_roll=typed)
    rolled = own_roll or case.roll(label, Dice(1, 100), is_damage=False)
    case.working.append(
        say("harnmaster.say.test", "{skill}: {rolled} against {target}.", skill=skill, rolled=rolled, target=target)
    )
    critical = rolled % 5 == 0
    if rolled <= target:
        return "critical-success" if critical else "marginal-success"
    return "critical-failure" if critical else "marginal-failure"


def _best_skill(case: FallCase) -> tuple[str, int] | None:
    traits = case.subject.traits
    best = None if traits.acrobatics is None else (_ACROBATICS, traits.acrobatics)
    if case.options.allow_jumping and traits.jumping is not None:
        jumping = traits.jumping - case.options.jumping_penalty
        if best is None or jumping > best[1]:
            return _JUMPING, jumping
    return best
