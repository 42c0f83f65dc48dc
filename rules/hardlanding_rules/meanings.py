"""Notes on the consequences of damage. The client picks the note, since only the sheet knows the damage taken."""

from dataclasses import dataclass, field

from .outcomes import Answer
from .text import Phrase, say


@dataclass(frozen=True)
class Concentration:
    """The DC is the damage over `divisor`, from `least` to `most`."""

    divisor: int
    least: int
    most: int | None = None


@dataclass(frozen=True)
class Meaning:
    """The first row whose conditions all hold is told to the GM. A condition that is null always holds.

    `is_down` and `was_down` say whether the sheet has, and had, no hit points left. `excess_from` and `damage_from` are
    multiples of its maximum, which the damage beyond 0 or the whole damage must reach. A row with `concentration` is
    for one who concentrates, and its text has a `dc`. `when` are options that must have these values.
    """

    text: Phrase
    is_down: bool | None = None
    was_down: bool | None = None
    is_character: bool | None = None
    excess_from: int | None = None
    damage_from: int | None = None
    concentration: Concentration | None = None
    when: dict[str, Answer] = field(default_factory=dict)


DOWN = Meaning(say("meaning.down", "No hit points left.").parts, is_down=True, was_down=False)
