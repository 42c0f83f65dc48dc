"""Body locations, and drawing reasonable ones by weight."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from ...errors import RulesError, clip
from ...model import Model, Name, Points, common
from ...text import say, series, term, words_for


class Location(Model):
    name: Name = common(..., "Name")
    weight: Points = common(1, "Weight", "How often it is hit, against the others.")
    armour: Points | None = common(None, "Armour")
    soft_armour: Points | None = common(None, "Soft armour")
    foot: bool = common(False, "Foot")


# HârnMaster's human, weighted for a strike at the middle zone.
HUMAN = [
    Location(name=term("Skull", "Skull"), weight=50),
    Location(name=term("Face", "Face"), weight=50),
    Location(name=term("Neck", "Neck"), weight=50),
    Location(name=term("Thorax", "Thorax"), weight=170),
    Location(name=term("Abdomen", "Abdomen"), weight=100),
    Location(name=term("Groin", "Groin"), weight=40),
    Location(name=term("Left Shoulder", "Left Shoulder"), weight=60),
    Location(name=term("Right Shoulder", "Right Shoulder"), weight=60),
    Location(name=term("Left Upper Arm", "Left Upper Arm"), weight=30),
    Location(name=term("Right Upper Arm", "Right Upper Arm"), weight=30),
    Location(name=term("Left Elbow", "Left Elbow"), weight=10),
    Location(name=term("Right Elbow", "Right Elbow"), weight=10),
    Location(name=term("Left Forearm", "Left Forearm"), weight=20),
    Location(name=term("Right Forearm", "Right Forearm"), weight=20),
    Location(name=term("Left Hand", "Left Hand"), weight=20),
    Location(name=term("Right Hand", "Right Hand"), weight=20),
    Location(name=term("Left Hip", "Left Hip"), weight=30),
    Location(name=term("Right Hip", "Right Hip"), weight=30),
    Location(name=term("Left Thigh", "Left Thigh"), weight=40),
    Location(name=term("Right Thigh", "Right Thigh"), weight=40),
    Location(name=term("Left Knee", "Left Knee"), weight=10),
    Location(name=term("Right Knee", "Right Knee"), weight=10),
    Location(name=term("Left Calf", "Left Calf"), weight=30),
    Location(name=term("Right Calf", "Right Calf"), weight=30),
    Location(name=term("Left Foot", "Left Foot"), weight=20),
    Location(name=term("Right Foot", "Right Foot"), weight=20),
]

_MOST_NAMES_SHOWN = 40
# A sheet's locations have only their names to say what they are.
_LIMB = re.compile(
    r"\b((upper|fore|hind)?(arm|leg|limb|paw|foot|feet)|elbow|wrist|hand|hip|thigh|knee|calf|shin|ankle"
    r"|hoof|claw|wing|tentacle|tail|fin)s?\b"
)
_HEAD_OR_TRUNK = re.compile(r"\b(head|skull|face|eye|neck|shoulder|thorax|chest|torso|body|abdomen|groin)s?\b")
_NEVER_FIRST = re.compile(r"\b(eye|neck|groin)s?\b")


@lru_cache(maxsize=1024)
def _is(kind: re.Pattern[str], name: str) -> bool:
    return kind.search(name.lower()) is not None


def hit_in_a_stumble(locations: Sequence[Location]) -> Sequence[Location]:
    """A stumble hurts only limbs and hips or, on a body with none that is known, neither head nor trunk."""
    possible = _ever_hit(locations)
    return (
        [place for place in possible if place.foot or _is(_LIMB, place.name)]
        or [place for place in possible if not _is(_HEAD_OR_TRUNK, place.name)]
        or possible
    )


def draw(locations: Sequence[Location], draws: Sequence[int], *, spare_vitals: bool = True) -> list[Location]:
    """One distinct location for each 32-bit draw, while any are left."""
    left, weights, firsts = _HUMAN_CHANCES if locations is HUMAN else _chances(locations)
    weights = weights.copy()
    taken: list[Location] = []
    for number in draws[: len(left)]:
        totals = firsts if spare_vitals and firsts[-1] and not taken else list(accumulate(weights))
        index = bisect_right(totals, number * totals[-1] >> 32)
        taken.append(left[index])
        weights[index] = 0
    return taken


def _chances(locations: Sequence[Location]) -> tuple[list[Location], list[int], list[int]]:
    """Those that can be hit, their weights, and the running totals of the weights of those that may be hit first."""
    left = _ever_hit(locations)
    weights = [place.weight or 1 for place in left]
    firsts = (0 if _is(_NEVER_FIRST, place.name) else place.weight or 1 for place in left)
    return left, weights, list(accumulate(firsts))


def _ever_hit(locations: Sequence[Location]) -> list[Location]:
    """Those with a weight. If none has one, they are all as likely."""
    return [place for place in locations if place.weight] or list(locations)


_HUMAN_CHANCES = _chances(HUMAN)


def feet_of(locations: Sequence[Location]) -> list[Location]:
    return [place for place in locations if place.foot or "foot" in place.name.lower().split()]


def named(locations: Sequence[Location], names: Sequence[str]) -> list[Location]:
    by_name = {place.name.lower(): place for place in locations}
    wanted = [" ".join(name.lower().split()) for name in names]
    if len(set(wanted)) < len(wanted):
        raise RulesError(say("harnmaster.say.namedTwice", "Name each location only once."), field="inputs.locations")
    for name in wanted:
        if name not in by_name:
            known = series(words_for(place.name) for place in locations[:_MOST_NAMES_SHOWN])
            message = say(
                "harnmaster.say.noSuchLocation",
                'There is no "{name}". Use some of: {known}.',
                name=clip(name),
                known=known,
            )
            raise RulesError(message, field="inputs.locations")
    return [by_name[name] for name in wanted]
