"""A command that resolves one kind of event, with flags from the rule set that `--rules` names."""

from contextlib import suppress
from typing import Any, get_args

import click

from hardlanding_rules import Event, RulesError
from hardlanding_rules.describe import FieldInfo, fields_of, options_of
from hardlanding_rules.events import KindName, Size
from hardlanding_rules.playout import BURN_PULSES, play_out
from hardlanding_rules.typed import BARE_SPEED, DEFAULT_RULES, key_for, typed_event
from hardlanding_rules.units import FEET_PER, KMH_PER, SPACES, spelling

from ..problems import printable
from . import show
from .flags import make_flags, read_value
from .measures import read_measures
from .shared import HOUSE_RULES_PATH, house_rules_option, load_one, remember_house_rules, seed_option

SIZE = click.Choice(get_args(Size), case_sensitive=False)
# A rule set's field with one of these names replaces the built-in flag. GURPS's `hp` trait is then used for odds too.
_REPLACEABLE_FLAGS = ("hp", "step")


class PlayCommand(click.Command):
    """The command for one kind of event. It parses `--rules` first, because the other flags depend on the rule set."""

    def __init__(self, kind: KindName, text: str, own: list[click.Parameter], name: str = "Someone") -> None:
        self._kind = kind
        self._rules_option = click.Option(
            ["--rules"],
            default=DEFAULT_RULES[kind],
            show_default=True,
            help="The game, such as 5e; it decides the flags.",
        )
        self._fixed = [
            *own,
            self._rules_option,
            click.Option(["--name"], default=name, help="Who or what it happens to."),
            click.Option(["--kg"], type=float, help="Their mass."),
            click.Option(["--size"], type=SIZE),
            click.Option(["--odds"], is_flag=True, help="Give the odds instead, exact where they can be."),
            click.Option(
                ["--hp"],
                type=click.IntRange(1),
                metavar="N",
                help="The chance to drop someone with N hit points.",
            ),
            click.Option(["--runs"], type=click.IntRange(1, 10_000_000), help="Simulate the odds, this many times."),
            click.Option(["--json", "as_json"], is_flag=True, help="Print the replies as JSON, one to a line."),
        ]
        super().__init__(kind, params=self._fixed, help=text, callback=self._play)
        seed_option(house_rules_option(self))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        early = click.Command(
            None,
            params=[self._rules_option, click.Option(["--house-rules"], type=HOUSE_RULES_PATH, multiple=True)],
            add_help_option=False,
        ).make_context(ctx.info_name, list(args), ctx.parent, ignore_unknown_options=True, allow_extra_args=True)
        remember_house_rules(ctx, early.params["house_rules"])
        self._book, self._rules = load_one(ctx, early.params["rules"])
        self._traits = fields_of(self._rules.traits)
        inputs = fields_of(self._rules.kind(self._kind).inputs)
        self._flags = make_flags(
            {"input": inputs, "trait": self._traits, "option": options_of(self._rules)},
            (name for parameter in self._fixed if parameter.name not in _REPLACEABLE_FLAGS for name in parameter.opts),
        )
        taken = {flag.name for flag in self._flags}.intersection(_REPLACEABLE_FLAGS)
        fixed = [parameter for parameter in self._fixed if parameter.name not in taken]
        self.params = [*fixed, *(flag.option() for flag in self._flags)]
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            raise _explained(error, self.params) from None

    def _play(self, **given: Any) -> None:
        events = self._events(given)
        key = key_for(given["seed"])
        if given["odds"] or given["runs"] or given.get("hp") or len(events) > 1:
            self._give_odds(events, key, given)
        else:
            self._give_outcome(events[0], key, given)
        if not given["as_json"]:
            show.line(f"Rules: {show.name_of(self._rules)}", dim=True)

    def _give_outcome(self, event: Event, key: str, given: dict[str, Any]) -> None:
        steps = play_out(self._book, event, key, given.get("pulses", BURN_PULSES))
        if given["as_json"]:
            from hardlanding_rules.replies import outcome_json

            for step in steps:
                click.echo(outcome_json(step.outcome))
            return
        played = list(steps)
        show.card(played[0].outcome)
        if len(played) > 1:
            from .wrapped_tables import later_rounds

            later_rounds(played)

    def _give_odds(self, events: list[Event], key: str, given: dict[str, Any]) -> None:
        from hardlanding_rules.odds import work_out_odds

        from .odds_table import print_table
        from .progress import finish

        hit_points, pulses = self._hit_points(given), given.get("pulses", BURN_PULSES)
        results = finish([work_out_odds(self._book, event, key, pulses, given["runs"]) for event in events])
        if given["as_json"]:
            from hardlanding_rules.replies import odds_json

            for odds in results:
                click.echo(odds_json(odds))
        elif len(events) > 1:
            print_table(list(zip(events, results, strict=True)), hit_points)
        else:
            show.odds(results[0], hit_points)

    def _hit_points(self, given: dict[str, Any]) -> int | None:
        own = next((flag for flag in self._flags if flag.name == "hp" and given[flag.parameter]), None)
        points = read_value(own.field, given[own.parameter]) if own else given.get("hp")
        if points and not self._rules.costs_hit_points:
            raise RulesError(
                f"Under {self._rules.name}, damage does not come straight off one total of hit points. "
                "Use --odds in place of --hp."
            )
        return points if type(points) is int else None

    def _events(self, given: dict[str, Any]) -> list[Event]:
        """Builds an event for each height or speed that was typed."""
        facts = self._facts(given)
        field = "speed" if self._kind == "ram" else "distance"
        if field not in given:
            return [typed_event(self._rules, self._kind, facts)]
        self._refuse_game_name_in(given[field])
        bare_unit = BARE_SPEED if field == "speed" else self._rules.own_unit(facts["options"])
        measures = [(value, unit or bare_unit) for value, unit in read_measures(given[field], given.get("step"))]
        return [
            typed_event(self._rules, self._kind, facts | {field: {"value": value, "unit": unit}})
            for value, unit in measures
        ]

    def _refuse_game_name_in(self, words: tuple[str, ...]) -> None:
        for word in words[1:]:
            with suppress(RulesError):
                if spelling(word) not in (*FEET_PER, *KMH_PER, *SPACES) and self._book.find(word):
                    raise click.UsageError(f"{printable(word)} is a game. Write it as --rules {printable(word)}")

    def _facts(self, given: dict[str, Any]) -> dict[str, Any]:
        values: dict[str, dict[str, Any]] = {"input": {}, "trait": {}, "option": {}}
        for flag in self._flags:
            if given[flag.parameter] is not None:
                values[flag.group][flag.field.name] = read_value(flag.field, given[flag.parameter])
        subject = {"name": given["name"], "mass_kg": given["kg"], "size": given["size"], "traits": values["trait"]}
        facts = {
            **{name: given.get(name) for name in ("surface", "round_seconds", "depth", "speed", "gap", "save_dc")},
            "subject": subject,
            "push": _push(given),
            "extra": " ".join(given["damage"]) if "damage" in given else given.get("extra"),
            "inputs": values["input"],
            "options": values["option"],
        }
        if given.get("other") and not given.get("wall"):
            traits = _other_traits(given["other_trait"], self._traits)
            facts["other"] = {"name": given["other"], "size": given["other_size"], "traits": traits}
        if (jumpers := given.get("jumpers", 1)) > 1:
            subject["name"] = "Jumper 1"
            facts["stick"] = [subject | {"id": f"a{n}", "name": f"Jumper {n}"} for n in range(2, jumpers + 1)]
        return facts


def _explained(error: click.NoSuchOption, known: list[click.Parameter]) -> click.UsageError:
    """Rewords click's unknown-option error for a negative number, or for a choice typed as a flag (`--water`)."""
    word = error.option_name.lstrip("-").lower()
    if word[:1].isdigit() or word[:1] == ".":
        return click.UsageError("A height or a speed cannot be negative. Write it without the minus sign.")
    for parameter in known:
        if isinstance(parameter.type, click.Choice) and word in parameter.type.choices:
            return click.UsageError(f"Write --{word} as {parameter.opts[0]} {word}")
    return error


def _push(given: dict[str, Any]) -> dict[str, Any] | None:
    asked = given.get("push")
    if not asked:
        if given.get("moved") or given.get("obstacle") or given.get("pull"):
            raise RulesError("--moved, --obstacle and --pull need the length of the push, such as --push 10ft.")
        return None
    return {"distance": asked, "moved": given["moved"], "obstacle": given["obstacle"], "pull": given["pull"]}


def _other_traits(pairs: tuple[str, ...], fields: list[FieldInfo]) -> dict[str, Any]:
    known = {field.name: field for field in fields}
    traits = {}
    for pair in pairs:
        name, equals, typed = pair.partition("=")
        if not equals:
            raise RulesError("Write --other-trait as NAME=VALUE, such as armour=6.")
        name = name.strip().replace("-", "_")
        traits[name] = read_value(known[name], typed) if name in known else typed
    return traits
