"""The object that a rule set works with: an event's validated data, its dice, and the outcome being built."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .counters import Counter
from .dice import MAX_DICE, Dice, DiceSource
from .errors import RulesError, clip, validated
from .events import Event, Size, State, Surface
from .model import Model, details_of
from .outcomes import (
    Answer,
    Card,
    Choice,
    Damage,
    DamageType,
    Effect,
    Icon,
    Move,
    Ongoing,
    OpenCheck,
    Option,
    Outcome,
    OwnRoll,
    Roll,
    Status,
    Touchdown,
    Wound,
)
from .privacy import public_card
from .text import measure, phrases_in, say, sentences, words_for
from .units import Length, feet_per_in, in_units, kmh_per
from .wording import plain_title, summarise

if TYPE_CHECKING:
    from .ruleset import RuleSet

_NO_FEET = Fraction(0)

Options = TypeVar("Options", bound=Model)
Traits = TypeVar("Traits", bound=Model)
Inputs = TypeVar("Inputs", bound=Model)
Progress = TypeVar("Progress", bound=Model)


@dataclass(slots=True)
class Party(Generic[Traits]):
    """A body, with its traits in the rule set's own model."""

    id: str
    name: str
    mass_kg: float | None
    size: Size | None
    traits: Traits


class Case(Generic[Options, Traits, Inputs]):
    def __init__(
        self,
        event: Event,
        dice: DiceSource,
        options: Options,
        inputs: Inputs,
        parties: list[Party[Traits]],
        rules: "RuleSet",
        space: Fraction | None = None,
    ) -> None:
        self.event = event
        self.dice = dice
        self.options = options
        self.inputs = inputs
        self.parties = parties
        self.subject = parties[0]
        self.other = parties[1] if event.other else None
        self.rules = rules
        self._space = space

        state = event.state
        self.surface: Surface = event.surface or (state.surface if state else "medium")
        self.depth = event.depth or (state.depth if state else None)
        self.extra = state.extra if state and event.extra is None else event.extra
        self.unit = event.scene_unit or (state.unit if state else event.distance.unit if event.distance else "ft")

        self.title = ""
        self.brief: str | None = None
        self.lead = ""
        # Sentences shown before and after the lead. They are kept apart because a rule set may overwrite `lead`.
        self.opening: list[str] = []
        self.closing: list[str] = []
        self.working: list[str] = []
        self.notes: list[str] = []
        self.tags: list[str] = []
        self.warnings: list[str] = []
        # These five become the `Outcome` fields of the same names.
        self.climbed_to: Fraction | None = None
        self.option_off: str | None = None
        self.distance: Length | None = None
        self.crashed: bool | None = None
        self.stays: bool | None = None
        self.gentle = False  # Set for a landing that avoids the ground's spikes.
        self.shorter = _NO_FEET  # The faller's `counts_shorter`.
        self.to_ground: Fraction | None = None  # Feet left to fall as this round begins.
        self.denied: Collection[str] = ()  # Inputs refused to a body that is helpless or cannot react.
        self.is_subject_helpless = False
        self.first_dice = dice  # The dice from the event's `first_seed`, if it has one.
        self._is_halving = self._is_first = self._is_added_damage = False
        self._reactions: list[str] = []
        self._rolls: list[Roll] = []
        self._effects: list[Effect] = []
        self._choices: list[Choice] = []

    @property
    def feet(self) -> Fraction:
        """The distance that counts for damage: `height`, less the faller's `counts_shorter`."""
        return max(_NO_FEET, self.height - self.shorter) if self.shorter else self.height

    @property
    def height(self) -> Fraction:
        if self.event.distance is None:
            kind = words_for(self.event.kind)
            message = say("case.needsDistance", "A {kind} needs a distance, such as 30 ft.", kind=kind)
            raise RulesError(message, field="distance")
        return self.event.distance.feet

    @property
    def kmh(self) -> Fraction:
        if self.event.speed is None:
            kind = words_for(self.event.kind)
            message = say("case.needsSpeed", "A {kind} needs a speed, such as 40 km/h.", kind=kind)
            raise RulesError(message, field="speed")
        return self.event.speed.kmh

    def progress(self, model: type[Progress]) -> Progress | None:
        """The progress that the last round saved, or None on the first event."""
        state = self.event.state
        return validated(model, state.progress, "state.progress") if state else None

    def feet_per(self, unit: str) -> Fraction:
        """The feet in one `unit`. Also accepts `sq` in a rule set that counts spaces."""
        return feet_per_in(unit, self._space)

    def spaces(self, feet: Fraction | int) -> int:
        """Converts feet to whole grid spaces, in a rule set that counts spaces."""
        return feet // self.feet_per("sq")

    def length(self, feet: Fraction | float) -> str:
        """Formats a length in the scene's unit or, with no scene, in the unit that was typed."""
        unit = self.event.distance.unit if self.event.distance and not self.event.scene_unit else self.unit
        return measure(in_units(feet, feet_per_in(unit, self._space)), unit)

    def speed(self, kmh: Fraction | int) -> str:
        """Formats a speed in the unit that was typed."""
        unit = self.event.speed.unit if self.event.speed else "km/h"
        return measure(in_units(kmh, kmh_per(unit)), unit)

    def add_to_lead(self, sentence: str) -> None:
        self.lead = sentences(self.lead, sentence)

    def warn(self, note: str) -> None:
        """Adds a GM's note that is also shown beforehand, beside the odds."""
        self.notes.append(note)
        self.warnings.append(note)

    def roll(self, label: str, dice: Dice, who: Party[Traits] | None = None, *, is_damage: bool = True) -> int:
        """Rolls damage, which every player sees. Pass `is_damage=False` for dice that do not add to damage."""
        if not dice.number:
            return dice.plus
        if dice.number > MAX_DICE:
            raise RulesError(
                say(
                    "case.tooManyDice",
                    "That needs {number} dice, over the limit of {most} a roll. Give fewer.",
                    number=dice.number,
                    most=MAX_DICE,
                )
            )
        body = (who or self.subject).id
        faces = self.dice.roll(body, label, dice.number, dice.sides)
        total = sum(faces) + dice.plus
        self._rolls.append(Roll(label, body, str(dice), faces, total, is_damage))
        return total

    def amount(self, label: str, given: int | str, who: Party[Traits] | None = None, *, times: int = 1) -> int:
        """Evaluates a `PointsOrDice` input, never below 0. `times` multiplies the points or the dice, as one roll."""
        if isinstance(given, int):
            return given * times
        return max(0, self.roll(label, Dice.parse(given).times(times), who))

    def damage(
        self,
        who: Party[Traits],
        amount: int,
        damage_type: DamageType = "blunt",
        *,
        location: str | None = None,
        nonlethal: bool = False,
    ) -> None:
        if (amount := self._whole(amount)) > 0:
            band = self.rules.band(amount) if self.rules.band and location is not None else None
            added = self._is_added_damage or None
            self._effects.append(Damage(who.id, amount, damage_type, location, nonlethal or None, band, added=added))

    def harm(self, who: Party[Traits], amount: int, damage_type: DamageType, label: str) -> None:
        """Deals added damage, such as from spikes, through the rule set's `harm` function if it has one."""
        self._is_added_damage = True
        if self._whole(amount) > 0 and self.rules.harm:
            self.rules.harm(self, who, amount, damage_type, label)
        else:
            self.damage(who, amount, damage_type)
        self._is_added_damage = False

    def react(self, name: str) -> None:
        """Records that the input `name` used a reaction, so that a client can spend the reaction."""
        self._reactions.append(name)

    @contextmanager
    def deciding_first(self) -> Iterator[None]:
        """Wraps the checks that decide whether there is a fall: they use `first_dice`, and choices are `first`."""
        later_dice, self.dice, self._is_first = self.dice, self.first_dice, True
        yield
        self.dice, self._is_first = later_dice, False

    @contextmanager
    def halving(self) -> Iterator[None]:
        """Halves the damage dealt to the subject inside the block, unless the block calls `take_half` itself."""
        self._is_halving, start = True, len(self._effects)
        yield
        if not self._is_halving:
            return
        dealt, self._effects = self._effects[start:], self._effects[:start]
        for effect in dealt:
            if isinstance(effect, Damage) and effect.target == self.subject.id:
                self._is_halving = True
                half, nonlethal = self.take_half(effect.amount), bool(effect.nonlethal)
                self.damage(self.subject, half, effect.damage_type, location=effect.location, nonlethal=nonlethal)
            else:
                self._effects.append(effect)
        self._is_halving = False

    def take_half(self, amount: int) -> int:
        """Applies the faller's `takes_half` early, for a rule set that derives other effects from the damage."""
        if not (self._is_halving and amount):
            return amount
        self._is_halving = False
        sentence = say("case.takesHalf", "{name} takes half from falls.", name=self.subject.name)
        if sentence not in self.closing:
            self.closing.append(sentence)
        return amount // 2

    def is_ongoing(self) -> bool:
        return any(isinstance(effect, Ongoing) for effect in self._effects)

    def has_landed(self) -> bool:
        """False if the fall continues next round, or if the subject's moves stop short of the ground."""
        moves = []
        for effect in self._effects:
            if isinstance(effect, Ongoing):
                return False
            if isinstance(effect, Move) and effect.target == self.subject.id:
                moves.append(effect.down)
        if not moves:
            return True
        return sum(moves) >= self.scaled(self.to_ground or (self.height if self.event.distance else _NO_FEET))

    def count(self, who: Party[Traits], counter: Counter, amount: int, location: str = "") -> None:
        """Adds to a counter, at one location or for the whole body."""
        if (amount := self._whole(amount)) > 0:
            self._effects.append(Wound(who.id, amount, location, counter.id, counter.label))

    def status(self, who: Party[Traits], status: str, *, active: bool = True, if_damaged: bool = False) -> None:
        self._effects.append(Status(who.id, status, active, if_damaged))

    def move(self, who: Party[Traits], down: Fraction, east: float = 0, north: float = 0) -> None:
        """Adds one round's travel, given in feet."""
        self._effects.append(Move(who.id, self.scaled(down), self.scaled(east), self.scaled(north), self.unit))

    def go_on(
        self,
        who: Party[Traits],
        progress: Model,
        icon: Icon,
        height: Fraction | None = None,
        touchdown: Touchdown | None = None,
    ) -> None:
        """Continues the fall, jump or burn next round, from `progress`. Lengths are given in feet."""
        if touchdown:
            touchdown = Touchdown(touchdown.round, self.scaled(touchdown.east), self.scaled(touchdown.north))
        event = self.event
        state = State(
            rules=event.rules,
            version=self.rules.version,
            kind=event.kind,
            unit=self.unit,
            surface=self.surface,
            depth=self.depth,
            extra=self.extra,
            options={**event.state.options, **event.options} if event.state else event.options,
            inputs=self._lasting_inputs(),
            progress=progress.model_dump(exclude_none=True),
        )
        self._effects.append(Ongoing(who.id, state, icon, None if height is None else self.scaled(height), touchdown))

    def ask(
        self,
        who: Party[Traits],
        name: str,
        prompt: str,
        options: dict[Answer, str],
        check: OpenCheck | None = None,
        *,
        moot: bool = False,
        takes_total: bool = False,
        own_roll: OwnRoll | None = None,
    ) -> None:
        """Opens a choice, unless the event has answered it. The first option is the default."""
        if self.event.inputs.get(name) is not None or name in self.denied:
            return
        if self.is_subject_helpless and who is self.subject:
            return
        field = type(self.inputs).model_fields.get(name)
        choice = Choice(
            who.id,
            name,
            prompt,
            [Option(value, label) for value, label in options.items()],
            check,
            moot=moot or None,
            takes_total=takes_total or bool(own_roll) or None,
            own_roll=own_roll,
            first=self._is_first or None,
            reaction=details_of(field).get("reaction") if field else None,
        )
        self._choices.append(choice)

    def outcome(self) -> Outcome:
        event, names = self.event, {party.id: party.name for party in self.parties}
        if self.opening or self.closing:
            self.lead = sentences(*self.opening, self.lead, *self.closing)
        summary = summarise(self.lead, self._effects, names, self.rules.damage_names)
        title = self.title or plain_title(self.subject.name, event.kind)
        card = Card(title, summary, self.lead, self.working, self.notes, self.tags, self.brief, self.warnings or None)
        shown = [title, self.lead, self.brief or "", *self.working, *self.notes, *self.tags]
        if for_players := public_card(self, card, self._effects):
            card.public = for_players
            shown += [for_players.title, for_players.lead]
        for choice in self._choices:
            shown += [choice.prompt, *(option.label for option in choice.options)]
        texts = phrases_in(shown)
        return Outcome(
            event.id,
            self._rolls,
            self._effects,
            card,
            self._choices,
            self.crashed,
            self.distance,
            texts,
            stays=self.stays,
            climbed_to=None if self.climbed_to is None else self.scaled(self.climbed_to),
            reactions=self._reactions or None,
            option_off=self.option_off,
        )

    def _whole(self, amount: object) -> int:
        """Checks that damage is a whole number. A NaN from a plug-in would otherwise count as no damage."""
        if type(amount) is int:
            return amount
        if isinstance(amount, float | Fraction) and amount % 1 == 0:
            return int(amount)
        message = say(
            "case.notWhole",
            'The rule set "{name}" gave {amount} as damage, which must be a whole number. Its author must mend that.',
            name=self.rules.name,
            amount=clip(repr(amount)),
        )
        raise RulesError(message, "internal")

    def scaled(self, feet: Fraction | float) -> float:
        """Converts feet to the unit of the outcome's lengths."""
        return round(in_units(feet, self.feet_per(self.unit)), 6) + 0.0  # Adding zero turns -0.0 into 0.0.

    def _lasting_inputs(self) -> dict[str, Any]:
        fields = type(self.inputs).model_fields
        return {
            name: value
            for name, value in self.inputs.model_dump(exclude_unset=True, exclude_none=True).items()
            if name not in self.denied and details_of(fields[name]).get("when") != "round"
        }
