"""What follows from an event: the output of a rule set."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from .events import State
from .text import Phrase
from .units import Length

DamageType = Literal[
    "blunt", "slashing", "piercing", "fire", "electricity", "acid",
    "cold", "poison", "force", "sonic", "necrotic", "radiant", "psychic",
]  # fmt: skip
Icon = Literal["falling", "canopy", "scorched"]
Answer = bool | int | str


@dataclass(slots=True)
class Roll:
    """Dice that were rolled for a body. `is_damage` is true if the total adds to damage, and false for a check."""

    label: str
    body: str
    formula: str
    faces: list[int]
    total: int
    is_damage: bool


@dataclass(slots=True)
class Damage:
    """Harm before the sheet's own resistances. Never 0.

    In a game with an injury table, damage to a `location` has a `band`: the least amount of its column in that table.
    """

    target: str
    amount: int
    damage_type: DamageType
    location: str | None = None
    nonlethal: bool | None = None
    band: int | None = None
    type: Literal["damage"] = "damage"


@dataclass(slots=True)
class Wound:
    """Adds to a named counter, and costs no hit points. An empty `location` is the whole body."""

    target: str
    amount: int
    location: str
    counter: str
    label: str
    type: Literal["wound"] = "wound"


@dataclass(slots=True)
class Status:
    """A condition to set or clear; with `if_damaged`, only if damage got through."""

    target: str
    status: str
    active: bool
    if_damaged: bool
    type: Literal["status"] = "status"


@dataclass(slots=True)
class Move:
    """One round's travel."""

    target: str
    down: float
    east: float
    north: float
    unit: str
    type: Literal["move"] = "move"


@dataclass(slots=True)
class Touchdown:
    """In which round of the jump a jumper will land if nothing changes, and how far from where they are now."""

    round: int
    east: float
    north: float


@dataclass(slots=True)
class Ongoing:
    """The fall, jump or burn continues next round. `height` is what is left to fall, in the state's unit."""

    target: str
    state: State
    icon: Icon
    height: float | None = None
    touchdown: Touchdown | None = None
    type: Literal["ongoing"] = "ongoing"


Effect = Annotated[Damage | Wound | Status | Move | Ongoing, Field(discriminator="type")]


@dataclass(slots=True)
class Option:
    """One answer to a choice, or one value of a field."""

    value: Answer
    label: str


@dataclass(slots=True)
class OpenCheck:
    """What is rolled if a choice is answered with "roll"."""

    formula: str
    against: int


@dataclass(slots=True)
class Choice:
    """A decision still open to a body. The first option is what happens if nobody answers.

    A `moot` choice cannot change the effects, and is not worth stopping a player for.
    One that `takes_total` may also be answered with the whole number that the table rolled.
    """

    body: str
    input: str
    prompt: str
    options: list[Option]
    check: OpenCheck | None = None
    moot: bool | None = None
    takes_total: bool | None = None


@dataclass(slots=True)
class Card:
    """Plain text for people.

    `summary` is `lead` followed by the effects in words. `notes` are calls for the GM; `tags` hold for this round.
    `brief` is the title without the name, for a row of a table. `warnings` are the notes to see beforehand.
    """

    title: str
    summary: str
    lead: str
    working: list[str]
    notes: list[str]
    tags: list[str]
    brief: str | None = None
    warnings: list[str] | None = None


@dataclass(slots=True)
class Outcome:
    """The reply to an event. `crashed` is set when a jump reaches the ground.

    `distance` is set for a fall that was given in seconds. `texts` has the key and values of each string that has them.
    `stays` is set when a save keeps the subject on the edge, and there are then no effects.
    """

    id: str
    rolls: list[Roll]
    effects: list[Effect]
    card: Card
    choices: list[Choice]
    crashed: bool | None = None
    distance: Length | None = None
    texts: list[Phrase] = field(default_factory=list)
    type: Literal["outcome"] = "outcome"
    stays: bool | None = None


@dataclass(slots=True)
class Leap:
    """The reply to a leap: the widest gap cleared from `standing`, and `running` after `run_up`. Null is unknown."""

    id: str
    standing: float | None
    running: float | None
    run_up: float
    unit: str
    type: Literal["leap"] = "leap"
