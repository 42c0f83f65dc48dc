"""The unit `sq`, for games that count grid spaces. Other rule sets reject it, because a space has no fixed size."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

from .events import Event
from .model import Model, rare
from .text import say
from .units import FEET_PER_SQUARE, METRES_PER_FOOT, Length, TypedFeet, exact, feet_in, is_spaces

_SMALLEST, _LARGEST = 1, 1000
_SCHEMA = {"type": "number", "minimum": _SMALLEST, "maximum": _LARGEST, "accepts": "length"}


def _check_space_length(given: float | str) -> float | str:
    if not _SMALLEST <= feet_in(given) <= _LARGEST:
        raise ValueError(
            say(
                "spaces.size",
                "Give a space from {low} to {high} ft, such as 5 ft or 2 m.",
                low=_SMALLEST,
                high=_LARGEST,
            )
        )
    return given


class SpaceOptions(Model):
    space: Annotated[TypedFeet, AfterValidator(_check_space_length), WithJsonSchema(_SCHEMA)] = rare(
        FEET_PER_SQUARE, "Length of a space (ft)", "For a scene or a height that is in feet or metres."
    )


def without_spaces(event: Event, space: Fraction) -> Event:
    """Converts the event's lengths in spaces to metres. The card and the moves are still given in spaces."""

    def real(length: Length | None) -> Length | None:
        if length is None or not is_spaces(length.unit):
            return length
        # In metres, every length of a space is a short, exact decimal.
        return Length.model_construct(value=float(exact(length.value) * space * METRES_PER_FOOT), unit="m")

    changes: dict[str, object] = {name: real(getattr(event, name)) for name in ("distance", "depth", "gap")}
    if push := event.push:
        changes["push"] = push.model_copy(update={"distance": real(push.distance), "moved": real(push.moved)})
    if climb := event.climb:
        changes["climb"] = climb.model_copy(update={"start": real(climb.start), "end": real(climb.end)})
    typed = event.distance or (event.push.distance if event.push else None)
    if event.scene_unit is None and typed and is_spaces(typed.unit):
        changes["scene_unit"] = event.state.unit if event.state else typed.unit
    return event.model_copy(update=changes)
