"""A fall's way down, at once or round by round."""

from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from .case import Case
from .model import Model
from .text import public, say
from .units import StoredMetres, from_stored, to_stored
from .wording import onto

_NONE = Fraction(0)
_USUAL_ROUND_SECONDS = 6


class _Progress(Model):
    left_m: StoredMetres
    fallen_m: StoredMetres
    slowed_m: StoredMetres
    seconds: Annotated[float, Field(ge=0, le=1e9)]


class Descent:
    """Tracks a fall's progress, in feet.

    `slowed` is the part of `fallen` that magic slowed. `whole` is the fall's real length, and `total` is the length
    that counts for damage.
    """

    __slots__ = ("_case", "fallen", "left", "seconds", "slowed", "total", "whole")

    def __init__(self, case: Case[Any, Any, Any]) -> None:
        self._case = case
        progress = case.progress(_Progress)
        if progress is None:
            self.left = self.whole = case.height
            self.fallen = self.slowed = _NONE
            self.seconds = 0.0
        else:
            self.left = case.height if case.event.distance else from_stored(progress.left_m)
            self.fallen = from_stored(progress.fallen_m)
            self.slowed = from_stored(progress.slowed_m)
            self.whole = self.fallen + self.left
            self.seconds = progress.seconds
        self.total = max(_NONE, self.whole - case.shorter) if case.shorter else self.whole
        case.to_ground = self.left

    @property
    def round_seconds(self) -> float | None:
        """The length of a combat round. None outside combat, where a fall lands at once."""
        seconds = self._case.event.round_seconds
        return None if seconds is None else seconds or _USUAL_ROUND_SECONDS

    def goes_on(self, feet: Fraction | int, *, slowed: bool = False) -> bool:
        """Spends a combat round falling `feet`. Returns False outside combat, or if the ground comes first."""
        seconds = self.round_seconds
        if seconds is None or feet >= self.left:
            return False
        case, left = self._case, self.left - feet
        progress = _Progress(
            left_m=to_stored(left),
            fallen_m=to_stored(self.fallen + feet),
            slowed_m=to_stored(self.slowed + (feet if slowed else 0)),
            seconds=self.seconds + seconds,
        )
        case.move(case.subject, Fraction(feet))
        case.go_on(case.subject, progress, "falling", left)
        if slowed:
            case.title = say("descent.drifting", "{name} is drifting down", name=case.subject.name)
            case.brief = say("descent.driftingBrief", "Drifting down")
        else:
            case.title = say("descent.falling", "{name} is falling", name=case.subject.name)
            case.brief = say("descent.fallingBrief", "Falling")
        fallen = case.length(self.fallen + feet)
        case.lead = public(say("descent.toGo", "{fallen} fallen, {left} to go.", fallen=fallen, left=case.length(left)))
        return True

    def land(self) -> Fraction:
        """Ends the fall on the ground, and returns the length that counts for damage."""
        case = self._case
        if case.event.state:
            case.move(case.subject, self.left)
        name, length = case.subject.name, case.length(self.whole)
        if where := onto(case.surface, case.other.name if case.other else None):
            case.title = public(
                say("descent.fallsOnto", "{name} falls {length} {onto}", name=name, length=length, onto=where)
            )
            case.brief = public(say("descent.fallsOntoBrief", "Falls {length} {onto}", length=length, onto=where))
        else:
            case.title = public(say("descent.falls", "{name} falls {length}", name=name, length=length))
            case.brief = public(say("descent.fallsBrief", "Falls {length}", length=length))
        return self.total
