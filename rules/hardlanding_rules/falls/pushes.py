"""A push or pull: its card text, and the damage from hitting an obstacle."""

from typing import Any

from ..case import Case
from ..events import Push
from ..model import details_of
from ..text import public, say, term
from ..wording import onto
from .fields import shared

_COLLISION = term("collision", "collision")
_MOST_STEPS = 20
_STOPPED_BY = {
    "wall": say("push.wall", "A wall stops them."),
    "creature": say("push.creature", "A creature stops them."),
    "object": say("push.object", "An object stops them."),
    "cliff": say("push.cliff", "A cliff face stops them."),
}


def house_collision(case: Case[Any, Any, Any], push: Push) -> None:
    """Deals collision damage by the house rule, in a game with no rule of its own.

    A pull that a creature stops deals none, because the target has most likely just reached the puller.
    """
    if not shared(case.options, "collision_damage") or (push.pull and push.obstacle == "creature"):
        return
    step, dice = shared(case.options, "collision_feet"), shared(case.options, "collision_dice")
    steps = min(_MOST_STEPS, (push.distance.feet - push.moved.feet) // step)
    case.working.append(
        public(
            say(
                "push.rule",
                "House rule: {dice} for each {length} that was left.",
                dice=str(dice),
                length=case.length(step),
            )
        )
    )
    if steps > 0:
        case.opening.append(say("push.hurts", "The collision hurts (house rule)."))
        case.harm(case.subject, case.amount(_COLLISION, dice, times=steps), "blunt", _COLLISION)


def _has_stability(case: Case[Any, Any, Any]) -> bool:
    traits = case.subject.traits
    fields = type(traits).model_fields.items()
    return any(getattr(traits, name) for name, field in fields if details_of(field).get("role") == "stability")


def collide(case: Case[Any, Any, Any], push: Push) -> None:
    if push.obstacle is None:
        if push.moved.feet < push.distance.feet and _has_stability(case):
            case.opening.append(say("push.stability", "Stability shortens the push."))
        return
    case.opening.append(_STOPPED_BY[push.obstacle])
    moved, asked = case.length(push.moved.feet), case.length(push.distance.feet)
    case.working.append(say("push.moved", "Moved {moved} of {asked}.", moved=moved, asked=asked))
    (case.rules.collision or house_collision)(case, push)
    # The fall that may follow writes its own lead.
    case.opening.append(case.lead)
    case.lead = ""


def _moved(case: Case[Any, Any, Any], push: Push) -> tuple[str, str]:
    """Returns the card's title and brief for the push alone."""
    name, length = case.subject.name, case.length(push.moved.feet)
    if not push.moved.feet:
        return public(say("push.unmoved", "{name} does not budge", name=name)), say(
            "push.unmovedBrief", "Does not budge"
        )
    if push.pull:
        title = public(say("push.pulled", "{name} is pulled {length}", name=name, length=length))
        return title, public(say("push.pulledBrief", "Pulled {length}", length=length))
    title = public(say("push.pushed", "{name} is pushed {length}", name=name, length=length))
    return title, public(say("push.pushedBrief", "Pushed {length}", length=length))


def title_push(case: Case[Any, Any, Any], push: Push, *, has_landed: bool) -> None:
    title, brief = _moved(case, push)
    if not case.height:
        case.title, case.brief = title, brief
    elif not push.moved.feet:
        return
    elif has_landed:
        case.title, case.brief = _and_falls(case, title), _and_falls(case, brief)
    else:
        # The rule set's own title says more: still falling, or hanging from an edge.
        case.opening.insert(0, public(say("push.sentence", "{moved}.", moved=brief)))


def _and_falls(case: Case[Any, Any, Any], moved: str) -> str:
    length = case.length(case.height)
    if where := onto(case.surface, case.other.name if case.other else None):
        return public(
            say("push.andFallsOnto", "{moved} and falls {length} {onto}", moved=moved, length=length, onto=where)
        )
    return public(say("push.andFalls", "{moved} and falls {length}", moved=moved, length=length))
