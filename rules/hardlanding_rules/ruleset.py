"""The interface that a rule set fills in."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from .case import Case, Party
from .dice import DiceSource
from .errors import RulesError, validated
from .events import Body, Event, KindName, LeapQuery, Push, State, Surface
from .falls import fields
from .falls.climbs import Climbing, ClimbInputs, ClimbTraits
from .falls.drops import DropInputs, drop_with_given_damage, house_drop, title_drop
from .falls.extra import hazard
from .falls.fall import resolve_fall
from .falls.helpless import denied_inputs, is_helpless
from .falls.leaps import Reach
from .falls.saves import HOUSE_SAVE, Save
from .meanings import DOWN, Meaning
from .model import Model, details_of
from .outcomes import CheckedLeap, DamageType, Leap, Outcome
from .roll_pushes import OwnPushOptions, RollPush
from .spaces import SpaceOptions, without_spaces
from .text import measure, say, series, words_for
from .units import FEET_PER, MAX_FEET, Length, exact, feet_in, feet_per, feet_per_in, is_spaces, spelling

_SECONDS = ("s", "sec", "secs", "second", "seconds")


@dataclass(frozen=True)
class Kind:
    """How a rule set resolves one kind of event."""

    resolve: Callable[[Case[Any, Any, Any]], None]
    inputs: type[Model] = Model

    @cached_property
    def default_inputs(self) -> Model:
        return self.inputs()


_HOUSE_DROP = Kind(house_drop, DropInputs)
_HAZARD = Kind(hazard)


@dataclass(frozen=True)
class RuleSet:
    """A game's rules. A rule set with a fall also gets the shared fields, and a default `drop` and `hazard`.

    `version`: increase it when older `ongoing` state would be misread.
    `presets`: a house rule's option values.
    `damage_names`: the game's words for types of damage.
    `time_table`: returns the feet fallen, given the options and seconds. It lets a fall be given in seconds.
    `surfaces`: the surfaces that the fall rule takes into account.
    `leap`: returns a body's reach, given the options and its traits.
    `collision`: called when a push ends at an obstacle.
    `harm`: deals damage from the shared rules, such as spikes. Its last argument is a label for any dice it rolls.
    `counts_spaces`: accepts lengths in `sq`, and adds an option for the length of a space.
    `unit`: the unit of a bare number, unless an option called `unit` overrides it.
    `costs_hit_points`: false if damage is not subtracted directly from one total.
    `band`: for a game with an injury table, returns an effect's `band`, given the damage to one location.
    `pushes_cross_gaps`: a push travels its full length over any drop, and its target falls only at the end.
    `ground_damage`: the game's damage for `spikes` and `lava`, as a GM would type it. Forms use it as a default.
    `pushes_hurt_both`: a creature that stops a push is sent as the event's other body.
    `climbing`: the rule for a climb that has a DC.
    `long_jump`: makes the check to clear a gap of the given feet, and returns whether it succeeds.
    `roll_pushes`, `meanings`: tables that are sent to clients.
    """

    name: str
    title: str
    kinds: Mapping[KindName, Kind]
    about: str = ""
    options: type[Model] = Model
    traits: type[Model] = Model
    version: int = 1
    base: str | None = None
    presets: Mapping[str, Any] = field(default_factory=dict)
    damage_names: Mapping[DamageType, str] = field(default_factory=dict)
    time_table: Callable[[Any, float], float] | None = None
    surfaces: Sequence[Surface] | None = None
    save: Save | None = None
    advantage: bool = False
    leap: Callable[[Any, Any], Reach] | None = None
    collision: Callable[[Case[Any, Any, Any], Push], None] | None = None
    harm: Callable[[Case[Any, Any, Any], Party[Any], int, DamageType, str], None] | None = None
    counts_spaces: bool = False
    unit: str = "ft"
    costs_hit_points: bool = True
    band: Callable[[int], int] | None = None
    pushes_cross_gaps: bool = False
    ground_damage: Mapping[str, str] = field(default_factory=dict)
    pushes_hurt_both: bool = False
    climbing: Climbing | None = None
    long_jump: Callable[[Case[Any, Any, Any], Fraction], bool] | None = None
    roll_pushes: Sequence[RollPush] = ()
    meanings: Sequence[Meaning] = (DOWN,)

    def __post_init__(self) -> None:
        if "fall" not in self.kinds:
            return
        fall, kinds = self.kinds["fall"], dict(self.kinds)
        inputs: list[type[Model]] = [fields.FallInputs, ClimbInputs] if self.climbing else [fields.FallInputs]
        kinds["fall"] = replace(fall, inputs=fields.extended(fall.inputs, *inputs))
        drop = kinds.get("drop", _HOUSE_DROP)
        kinds["drop"] = replace(drop, inputs=fields.extended(drop.inputs, DropInputs))
        kinds.setdefault("hazard", _HAZARD)
        traits: list[type[Model]] = [fields.FallTraits, fields.HelplessTrait]
        if any(details_of(each).get("reaction") for each in fall.inputs.model_fields.values()):
            traits.append(fields.ReactionTrait)
        if not fields.save_trait(self.traits):
            traits.append(fields.SaveTrait)
        if self.climbing:
            traits.append(ClimbTraits)
        options: list[type[Model]] = [] if self.collision else [fields.CollisionOptions]
        if self.roll_pushes:
            options.append(OwnPushOptions)
        if drop.resolve is house_drop:
            options.append(fields.DropOptions)
        if self.counts_spaces:
            options.append(SpaceOptions)
        object.__setattr__(self, "kinds", kinds)
        object.__setattr__(self, "traits", fields.extended(self.traits, *traits))
        object.__setattr__(self, "options", fields.extended(self.options, *options))

    @cached_property
    def default_options(self) -> Model:
        return validated(self.options, dict(self.presets), "options")

    @cached_property
    def _default_traits(self) -> Model:
        return self.traits()

    def resolve(self, event: Event, key: str, dice: DiceSource | None = None) -> Outcome:
        kind = self.kind(event.kind)
        given_options, inputs = event.options, event.inputs
        if state := event.state:
            self._check_state(event, state)
            given_options, inputs = state.options | given_options, state.inputs | inputs
        options = self._options(given_options)
        # Convert seconds to a height first, so that an event sent with that height has the same outcome.
        if height := self._height_from_seconds(event, options):
            event = event.model_copy(update={"distance": height})
        if space := self.space_feet(options):
            event = without_spaces(event, space)
        _check_shape(event, space)
        parties = [self._party(body) for body in event.bodies]
        denied = denied_inputs(kind.inputs, parties[0], parties[1] if event.other else None, self.save or HOUSE_SAVE)
        denied = {name: value for name, value in denied.items() if inputs.get(name) is None}
        inputs = inputs | denied
        case = Case(
            event,
            dice or DiceSource(key, event.id, event.seed),
            options,
            validated(kind.inputs, inputs, "inputs") if inputs else kind.default_inputs,
            parties,
            self,
            space,
        )
        case.distance, case.denied, case.is_subject_helpless = height, denied, is_helpless(parties[0])
        if event.first_seed and dice is None:
            case.first_dice = DiceSource(key, event.id, event.first_seed)
        if event.kind == "drop":
            title_drop(case)
        if event.kind == "fall":
            resolve_fall(case, kind.resolve)
        elif event.kind == "drop" and event.extra:
            drop_with_given_damage(case)
        else:
            kind.resolve(case)
        return case.outcome()

    def reach(self, query: LeapQuery) -> Leap:
        options, who = self._options(query.options), self._party(query.subject)
        reach = self.leap(options, who.traits) if self.leap else Reach()
        if is_helpless(who):
            reach = Reach(0, 0)
        per = feet_per_in(query.scene_unit, self.space_feet(options))

        def in_unit(feet: Fraction | int) -> float:
            return round(float(feet / per), 6)

        standing, running = (None if feet is None else in_unit(feet) for feet in (reach.standing, reach.running))
        with_check = CheckedLeap(*map(in_unit, reach.with_check)) if reach.with_check else None
        return Leap(query.id, standing, running, in_unit(reach.run_up), query.scene_unit, with_check=with_check)

    def own_unit(self, options: Mapping[str, Any]) -> str:
        unit = getattr(self._options(options), "unit", None)
        is_length = isinstance(unit, str) and (spelling(unit) in FEET_PER or (self.counts_spaces and is_spaces(unit)))
        return str(unit) if is_length else self.unit

    def space_feet(self, options: Model) -> Fraction | None:
        return feet_in(fields.shared(options, "space")) if self.counts_spaces else None

    def _options(self, given: Mapping[str, Any]) -> Model:
        return validated(self.options, {**self.presets, **given}, "options") if given else self.default_options

    def kind(self, name: KindName) -> Kind:
        if name not in self.kinds:
            message = say(
                "ruleset.noSuchKind",
                "{rules} has no rule for a {kind}, only for: {kinds}. Pick another rule set.",
                rules=self.name,
                kind=words_for(name),
                kinds=series(map(words_for, self.kinds)),
            )
            raise RulesError(message, "unsupported")
        return self.kinds[name]

    def _check_state(self, event: Event, state: State) -> None:
        if (state.rules, state.kind, state.version) != (self.name, event.kind, self.version):
            message = say(
                "ruleset.otherState",
                "This state is from a {oldKind} under {oldRules} version {oldVersion}, not a "
                "{kind} under {rules} version {version}. Start it again without state.",
                oldKind=words_for(state.kind),
                oldRules=state.rules,
                oldVersion=state.version,
                kind=words_for(event.kind),
                rules=self.name,
                version=self.version,
            )
            raise RulesError(message)

    def _height_from_seconds(self, event: Event, options: Model) -> Length | None:
        """Converts a distance in seconds to a height. Returns None if the distance is not in seconds."""
        given = event.distance
        if given is None or given.unit.strip().lower().removesuffix(".") not in _SECONDS:
            return None
        if self.time_table is None:
            message = say(
                "ruleset.noTimeTable",
                "{rules} has no table of falling times. Give a height, such as 30 ft, in place of seconds.",
                rules=self.name,
            )
            raise RulesError(message, field="distance")
        if event.kind != "fall" or event.state:
            message = say(
                "ruleset.secondsAtStart",
                "Only the start of a fall can be given in seconds. Give a height, such as 30 ft.",
            )
            raise RulesError(message, field="distance")
        return _height(
            exact(self.time_table(options, given.value)), "ft" if event.scene_unit is None else event.scene_unit
        )

    def _party(self, body: Body) -> Party[Model]:
        traits = validated(self.traits, body.traits, "traits") if body.traits else self._default_traits
        return Party(body.id, body.name, body.mass_kg, body.size, traits)


def _height(feet: Fraction, unit: str) -> Length:
    per = feet_per(unit)
    if feet > MAX_FEET:
        most = measure(MAX_FEET / per, unit)
        message = say("ruleset.tooLong", "That fall is over the limit of {most}. Give fewer seconds.", most=most)
        raise RulesError(message, field="distance")
    # A measure keeps six decimals. Rounding up stops 16 ft, in yards, from coming back as 15.999999.
    return Length(value=math.ceil(feet / per * 10**6) / 10**6, unit=unit)


def _check_shape(event: Event, space: Fraction | None) -> None:
    """Rejects an event that is invalid under every rule set, even if this rule set ignores the bad field."""
    if event.stick and (event.kind != "jump" or event.state):
        raise RulesError(say("ruleset.noStick", "Only a jump's first event takes a stick. Leave it out."))
    if event.other and event.kind in ("jump", "burn", "hazard"):
        raise RulesError(
            say("ruleset.noOther", "A {kind} takes no other body. Leave it out.", kind=words_for(event.kind))
        )
    if (event.other or event.stick) and len({body.id for body in event.bodies}) < len(event.bodies):
        raise RulesError(say("ruleset.sharedId", "Two bodies share an id. Give each its own."))
    if event.kind != "fall":
        _refuse_fall_fields(event)
    if event.scene_unit is not None:
        feet_per_in(event.scene_unit, space)
    # Reading a measure checks its unit and its limit.
    for length in event.lengths.values():
        _ = length and length.feet
    _ = event.speed and event.speed.kmh


def _refuse_fall_fields(event: Event) -> None:
    extra = None if event.kind in ("hazard", "drop", "jump") else event.extra or None
    if event.kind == "drop" and event.save_dc is not None and not event.extra:
        message = say("ruleset.dcNeedsDamage", "A save DC goes with a book's own dice. Give the damage too, or no DC.")
        raise RulesError(message, field="save_dc")
    save_dc = None if event.kind == "drop" else event.save_dc
    given = {"push": event.push, "gap": event.gap, "climb": event.climb, "save_dc": save_dc, "extra": extra}
    for name, value in given.items():
        if value is not None:
            message = say("ruleset.onlyFalls", "A {kind} does not take this. Leave it out.", kind=words_for(event.kind))
            raise RulesError(message, field=name)
