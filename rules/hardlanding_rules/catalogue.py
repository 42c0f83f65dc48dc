"""The welcome message, which lists the rule sets and units. The bridge and the browser's worker both send it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

from .describe import RulesInfo, describe
from .rulebook import Rulebook
from .units import FEET_PER

PROTOCOL = 1


@dataclass(slots=True)
class Welcome:
    """The reply to a good hello. `units` are lengths, in feet. `problems` name bad house rules.

    `added` names the rule sets that are not built in.
    """

    protocol: int
    version: str
    writer: bool
    rules: list[RulesInfo]
    units: dict[str, float]
    problems: list[str]
    added: list[str] = field(default_factory=list)
    type: Literal["welcome"] = "welcome"

    def json(self) -> bytes:
        return _WELCOME.dump_json(self, exclude_none=True)


_WELCOME = TypeAdapter(Welcome)


def welcome(book: Rulebook, version: str, problems: Sequence[str] = ()) -> Welcome:
    units = {unit: float(feet) for unit, feet in FEET_PER.items()}
    return Welcome(PROTOCOL, version, False, [describe(rules) for rules in book], units, list(problems), book.added)
