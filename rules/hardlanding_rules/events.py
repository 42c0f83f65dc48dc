"""What happened: the input to a rule set."""

from typing import Annotated, Any, Literal

from pydantic import Field

from .model import Kilograms, Model, Name
from .units import Length, Speed, UnitName

MAX_IN_STICK = 64

KindName = Literal["fall", "ram", "jump", "burn", "drop", "hazard"]
Surface = Literal["rocky", "hard", "medium", "soft", "mud", "water", "spikes", "cushioned"]
Obstacle = Literal["wall", "creature", "cliff", "object"]
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]

Id = Annotated[str, Field(min_length=1, max_length=128)]
Seed = Annotated[str, Field(min_length=16, max_length=128)]
Dc = Annotated[int, Field(ge=0, le=200)]
# Damage as people type it, such as "2d10 piercing, 7 fire".
Extra = Annotated[str, Field(max_length=200)]
# Checked later, against the rule set's own model.
Values = Annotated[dict[str, Any], Field(default_factory=dict, max_length=64)]


class Body(Model):
    """Someone or something that falls, rams, is hit or burns."""

    id: Id
    name: Annotated[str, Field(max_length=200)] = "Someone"
    mass_kg: Kilograms | None = None
    size: Size | None = None
    traits: Values


class Push(Model):
    """Forced movement before a fall. `distance` was asked for, and `moved` is how far it went."""

    distance: Length
    moved: Length
    obstacle: Obstacle | None = None
    pull: bool = False


class Climb(Model):
    """A climb that may end in a fall. `start` and `end` are heights above the foot of what is climbed."""

    dc: Dc
    start: Length
    end: Length


class State(Model):
    """What a fall, jump or burn carries between rounds: the first event's lasting facts, and its progress."""

    rules: Name
    version: Annotated[int, Field(ge=0, le=1_000_000)]
    kind: KindName
    unit: UnitName
    surface: Surface
    depth: Length | None = None
    extra: Extra | None = None
    options: Values
    inputs: Values
    progress: Values


class Event(Model):
    """One thing to resolve. Its dice follow from `seed`, or without one from the key and `id`.

    A later round that `skips` is played together with those after it, for as long as they only go straight down.
    With `is_lava`, the card gives that name to the ground that deals the `extra` damage.
    The checks that decide whether there is a fall at all follow from `first_seed`, if that is given. A client can so
    settle those checks, and then ask about reactions before any damage is rolled.
    """

    type: Literal["event", "odds"] = "event"
    id: Id
    seed: Seed | None = None
    first_seed: Seed | None = None
    is_lava: bool | None = None
    skips: bool | None = None
    kind: KindName
    rules: Name
    subject: Body
    other: Body | None = None
    stick: Annotated[list[Body], Field(max_length=MAX_IN_STICK)] | None = None
    distance: Length | None = None
    depth: Length | None = None
    speed: Speed | None = None
    surface: Surface | None = None
    push: Push | None = None
    gap: Length | None = None
    long_jump: bool | None = None
    climb: Climb | None = None
    extra: Extra | None = None
    save_dc: Dc | None = None
    round_seconds: Annotated[float, Field(ge=0, le=86_400)] | None = None
    scene_unit: UnitName | None = None
    inputs: Values
    options: Values
    state: State | None = None

    @property
    def lengths(self) -> dict[str, Length | None]:
        """The event's lengths, keyed by field path."""
        lengths = {"distance": self.distance, "depth": self.depth, "gap": self.gap}
        return lengths | {"push.distance": self.push.distance, "push.moved": self.push.moved} if self.push else lengths

    @property
    def bodies(self) -> list[Body]:
        return [self.subject, *([self.other] if self.other else ()), *(self.stick or ())]


class LeapQuery(Model):
    """Asks how wide a gap the subject can clear."""

    type: Literal["leap"] = "leap"
    id: Id
    rules: Name
    subject: Body
    scene_unit: UnitName = "ft"
    options: Values
