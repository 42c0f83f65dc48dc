"""Body locations, and weighted random draws of plausible hit locations."""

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
# A sheet's locations carry no type, so they are classified by name.
_LIMB = re.compile(
    r"\b((upper|fore|hind)?(arm|leg|limb|paw|foot|feet)|elbow|wrist|hand|hip|thigh|knee|calf|shin|ankle"
    r"|hoof|claw|wing|tentacle|tail|fin)s?\b"
)
_HEAD_OR_TRUNK = re.compile(r"\b(head|skull|face|eye|neck|shoulder|thorax|chest|torso|body|abdomen|groin)s?\b")
_NEVER_FIRST = re.compile(r"\b(eye|neck|groin)s?\b")


@lru_cache(maxsize=1024)
def _name_matches(kind: re.Pattern[str], name: str) -> bool:
    return kind.search(name.lower()) is not None


def hit_in_a_stumble(locations: Sequence[Location]) -> Sequence[Location]:
    """Lists the locations that a stumble can hurt: limbs and hips or, failing those, all but the head and trunk."""
    possible = _hittable(locations)
    return (
        [place for place in possible if place.foot or _name_matches(_LIMB, place.name)]
        or [place for place in possible if not _name_matches(_HEAD_OR_TRUNK, place.name)]
        or possible
    )


def draw(locations: Sequence[Location], draws: Sequence[int], *, spare_vitals: bool = True) -> list[Location]:
    """Picks a different location for each 32-bit draw, by weight, until none are left."""
    left, weights, first_hit_weights = _HUMAN_CHANCES if locations is HUMAN else _chances(locations)
    weights = weights.copy()
    taken: list[Location] = []
    for number in draws[: len(left)]:
        totals = (
            first_hit_weights if spare_vitals and first_hit_weights[-1] and not taken else list(accumulate(weights))
        )
        index = bisect_right(totals, number * totals[-1] >> 32)
        taken.append(left[index])
        weights[index] = 0
    return taken


def _chances(locations: Sequence[Location]) -> tuple[list[Location], list[int], list[int]]:
    """Returns the locations that can be hit, their weights, and the cumulative weights for the first hit."""
    left = _hittable(locations)
    weights = [place.weight or 1 for place in left]
    first_hit_weights = (0 if _name_matches(_NEVER_FIRST, place.name) else place.weight or 1 for place in left)
    return left, weights, list(accumulate(first_hit_weights))


def _hittable(locations: Sequence[Location]) -> list[Location]:
    """Returns the locations with a weight above 0, or all locations if none has a weight."""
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
