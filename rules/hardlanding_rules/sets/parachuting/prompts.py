"""What a jumper is asked each round."""

from fractions import Fraction

from ...outcomes import Answer
from ...text import say, sentences
from .models import Action, JumpCase, Jumper

NO_CHUTE_LEFT = say("parachuting.say.noChuteLeft", "No chute left.")
ACTIONS: dict[Action, str] = {
    "none": say("parachuting.say.doNothing", "Do nothing"),
    "glide": say("parachuting.say.glide", "Glide"),
    "deploy": say("parachuting.say.deploy", "Deploy a chute"),
    "cut-away": say("parachuting.say.cutAway", "Cut away the fouled chute"),
}
_COMPASS: dict[Answer, str] = {
    0: say("parachuting.say.north", "North"),
    45: say("parachuting.say.northEast", "North-east"),
    90: say("parachuting.say.east", "East"),
    135: say("parachuting.say.southEast", "South-east"),
    180: say("parachuting.say.south", "South"),
    225: say("parachuting.say.southWest", "South-west"),
    270: say("parachuting.say.west", "West"),
    315: say("parachuting.say.northWest", "North-west"),
}


def ask_action(case: JumpCase, jumper: Jumper, left: Fraction, actions: list[Action]) -> None:
    """Asks for the jumper's action, and for a heading if a glide is possible. The first action is the default."""
    question = say("parachuting.say.whatNow", "At {height}, what do you do this round?", height=case.length(left))
    case.ask(
        case.subject,
        "action",
        sentences(_glide_under_way(jumper), _chutes_left(jumper), question),
        {action: ACTIONS[action] for action in actions},
    )
    if "glide" in actions:
        current = round(case.inputs.heading) % 360
        prompt = say("parachuting.say.whichWay", "If you glide, which way?")
        case.ask(case.subject, "heading", prompt, {current: direction(current)} | _COMPASS)


def _glide_under_way(jumper: Jumper) -> str:
    if jumper.glide is None:
        return ""
    way = direction(round(jumper.glide) % 360)
    return say("parachuting.say.stillGliding", "Your glide goes on by itself: {way}.", way=way)


def _chutes_left(jumper: Jumper) -> str:
    if jumper.chutes:
        is_last = jumper.phase == "free-fall" and jumper.chutes == 1
        return say("parachuting.say.lastChute", "You have only one chute to open.") if is_last else ""
    if jumper.phase == "canopy":
        return say("parachuting.say.noSpareChute", "No chute left if a glide fouls this one.")
    return NO_CHUTE_LEFT


def direction(degrees: int) -> str:
    if degrees in _COMPASS:
        return _COMPASS[degrees]
    before = degrees - degrees % 45
    return say(
        "parachuting.say.between",
        "Between {first} and {second}",
        first=_COMPASS[before],
        second=_COMPASS[(before + 45) % 360],
    )
