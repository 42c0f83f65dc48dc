"""The available rule sets, by name."""

from collections.abc import Iterable, Iterator

from . import sets
from .dice import DiceSource
from .errors import RulesError, clip, listed
from .events import Event
from .outcomes import Outcome
from .ruleset import RuleSet
from .sets.nicknames import by_nickname, plain
from .text import say
from .units import Length, Speed


class Rulebook:
    def __init__(self, rule_sets: Iterable[RuleSet] | None = None) -> None:
        # None marks a built-in rule set that has not been imported yet.
        self._sets: dict[str, RuleSet | None] = dict.fromkeys(sets.NAMES if rule_sets is None else ())
        self.added: list[str] = []
        # The added rule sets that are code from another package.
        self.plugins: list[str] = []
        # The error for each house rule or plug-in that failed to load, by name.
        self.left_out: dict[str, str] = {}
        for rule_set in rule_sets or ():
            self.add(rule_set)

    @property
    def names(self) -> list[str]:
        return list(self._sets)

    def __iter__(self) -> Iterator[RuleSet]:
        return (self[name] for name in self.names)

    def __getitem__(self, name: str) -> RuleSet:
        if name not in self._sets:
            if name in self.left_out:
                raise RulesError(self.left_out[name], "unknown-rules")
            message = say(
                "error.unknownRules",
                'There is no rule set "{name}". Use one of: {names}.',
                name=clip(name),
                names=listed(self._sets),
            )
            raise RulesError(message, "unknown-rules")
        rules = self._sets[name] = self._sets[name] or sets.load(name)
        return rules

    def find(self, typed: str) -> RuleSet:
        """Finds a rule set by name, ignoring case and punctuation, or else by a nickname of the game."""
        names, wanted = [*self._sets, *self.left_out], plain(typed)
        alike = typed if typed in names else next((name for name in names if wanted and plain(name) == wanted), None)
        nickname = by_nickname(typed)
        return self[alike or (nickname if nickname and nickname in self._sets else typed)]

    def add(self, rule_set: RuleSet) -> None:
        """Adds a house rule or plug-in. It replaces a built-in rule set of the same name."""
        if rule_set.name in self.added:
            raise RulesError(
                say(
                    "error.rulesTwice",
                    'There is already a rule set "{name}". Give this one another name.',
                    name=rule_set.name,
                )
            )
        self._sets[rule_set.name] = rule_set
        self.added.append(rule_set.name)

    def resolve(self, event: Event, key: str, dice: DiceSource | None = None) -> Outcome:
        """Resolves an event. The dice derive from the event's seed or, with no seed, from `key` and the event's id."""
        try:
            return self[event.rules].resolve(event, key, dice)
        except RulesError as error:
            if field := _measure_at_fault(event, error):
                raise RulesError(error.message, error.code, field=field) from None
            raise


def _measure_at_fault(event: Event, error: RulesError) -> str | None:
    """Finds the field whose measure raised `error`, by reading each again. A measure does not know its own field."""
    measures: dict[str, Length | Speed | None] = {**event.lengths, "speed": event.speed}
    for field, measure in measures.items():
        try:
            _ = measure.kmh if isinstance(measure, Speed) else measure and measure.feet
        except RulesError as own:
            if own.message == error.message:
                return field
    return None
