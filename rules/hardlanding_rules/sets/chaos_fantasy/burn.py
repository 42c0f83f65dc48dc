"""Burns: a blast, then pulses, all reckoned on one running total."""

import math
from typing import Annotated, Literal

from pydantic import Field

from ...case import Case
from ...dice import MAX_DICE, MAX_PLUS, Dice
from ...errors import RulesError
from ...model import Model, Points, PointsOrDice, Positive, common, rare
from ...text import say
from .harm import Area, Options, Traits, hurt

_MAX_TOTAL = 10**9
_SOURCES = {
    "fire": say("chaos-fantasy.say.fire", "fire"),
    "electricity": say("chaos-fantasy.say.electricity", "electricity"),
    "acid": say("chaos-fantasy.say.acid", "acid"),
}


class Inputs(Model):
    source: Literal["fire", "electricity", "acid"] = common("fire", "Source", when="start")
    blast: PointsOrDice = common(0, "Blast", "The first damage, which must get through worn armour.", when="start")
    pulse: PointsOrDice = common(0, "Pulse", "The damage each time that it burns again.")
    stop: bool = common(False, "Stop it", "This step deals nothing, and is the last.", when="round", role="stop")
    every_ticks: Positive | None = common(None, "Ticks between pulses", when="start")
    penetration: Points = rare(0, "Penetration", "Of the blast alone.", when="start")
    flammable: bool | None = rare(None, "Sets armour alight", "Only fire does, if left empty.", when="start")
    area: Area | None = rare(None, "Red damage goes to")


class _Progress(Model):
    """A burn's state between rounds. `ticks` counts the ticks since the last pulse."""

    total: Annotated[int, Field(ge=0, le=_MAX_TOTAL)]
    alight: bool
    ticks: Points = 0


_Case = Case[Options, Traits, Inputs]


def burn(case: _Case) -> None:
    progress = case.progress(_Progress)
    source, name = _SOURCES[case.inputs.source], case.subject.name
    if case.inputs.stop:
        case.title = say("chaos-fantasy.say.burnStopped", "The {source} on {name} is stopped", source=source, name=name)
        if progress and progress.alight:
            case.status(case.subject, "burning", active=False)
    elif progress:
        case.title = say(
            "chaos-fantasy.say.burnGoesOn", "The {source} goes on burning {name}", source=source, name=name
        )
        pulses, ticks = _count_pulses(case, progress.ticks)
        amount = case.amount("damage", case.inputs.pulse, times=pulses)
        _add(case, progress.model_copy(update={"ticks": ticks}), amount)
    else:
        case.title = say("chaos-fantasy.say.blast", "{name} is hit by {source}", name=name, source=source)
        if case.inputs.blast in (0, "0") and case.inputs.pulse in (0, "0"):
            message = say("chaos-fantasy.say.emptyBurn", "Give the damage of the blast or of a pulse, such as 2d6.")
            raise RulesError(message, field="inputs.blast")
        _check_pulses_fit(case)
        _blast(case)


def _check_pulses_fit(case: _Case) -> None:
    """Checks that a round's pulses fit in one roll. Called at the blast, so that a burn is not refused midway."""
    every, per_round = case.inputs.every_ticks, case.options.ticks_per_round
    if not (every and per_round):
        return
    pulses = math.ceil(per_round / every)
    dice = Dice.parse(str(case.inputs.pulse)).times(pulses)
    if dice.number > MAX_DICE or abs(dice.plus) > MAX_PLUS:
        message = say(
            "chaos-fantasy.say.tooManyPulses",
            "A round's {pulses} pulses come to {dice}, which is too much for one roll. "
            "Give a smaller pulse, or more ticks between pulses.",
            pulses=pulses,
            dice=str(dice),
        )
        raise RulesError(message, field="inputs.pulse")


def _count_pulses(case: _Case, ticks: int) -> tuple[int, int]:
    """This step's pulses, and the ticks that carry over to the next."""
    every, per_round = case.inputs.every_ticks, case.options.ticks_per_round
    if case.event.round_seconds is None:
        case.lead = say("chaos-fantasy.say.onePulse", "One pulse, outside combat.")
        return 1, 0
    if not (every and per_round):
        case.lead = say("chaos-fantasy.say.pulseEachRound", "One pulse a round.")
        if every:
            case.working.append(
                say(
                    "chaos-fantasy.say.ticksUnset",
                    'To count pulses by ticks, set the option "Ticks in a combat round".',
                )
            )
        return 1, 0
    pulses, left = divmod(ticks + per_round, every)
    case.lead = say(
        "chaos-fantasy.say.pulsesByTicks",
        "Pulses in this round of {ticks} ticks: {pulses}.",
        ticks=per_round,
        pulses=pulses,
    )
    case.working.append(say("chaos-fantasy.say.nextPulse", "Ticks until the next pulse: {ticks}.", ticks=every - left))
    return pulses, left


def _armour_applies(case: _Case) -> bool:
    """Whether worn armour counts. Metal conducts heat, and so is no protection from fire."""
    return not (case.subject.traits.armour == "metal" and case.inputs.source == "fire")


def _blast(case: _Case) -> None:
    inputs, subject = case.inputs, case.subject
    blast = case.amount("damage", inputs.blast)
    if inputs.penetration:
        case.notes.append(
            say(
                "chaos-fantasy.say.blastPenetration",
                "Penetration {penetration} is yours to resolve. Only the blast has any.",
                penetration=inputs.penetration,
            )
        )
    worn = subject.traits.armour_pfb
    if not _armour_applies(case):
        case.lead = say("chaos-fantasy.say.metalConducts", "Metal armour is no protection from fire.")
    elif worn and blast <= worn:
        case.lead = say("chaos-fantasy.say.armourStops", "The armour stops it: no damage, and nothing follows.")
        case.working.append(
            say(
                "chaos-fantasy.say.blastStopped",
                "Blast {blast} does not exceed armour PFb {pfb}.",
                blast=blast,
                pfb=worn,
            )
        )
        return
    flammable = inputs.source == "fire" if inputs.flammable is None else inputs.flammable
    alight = flammable and subject.traits.armour == "other"
    _add(case, _Progress(total=0, alight=alight), blast)
    if alight:
        case.status(subject, "burning")
        case.notes.append(say("chaos-fantasy.say.alight", "{name}'s armour has caught fire.", name=subject.name))


def _add(case: _Case, progress: _Progress, amount: int) -> None:
    inputs, subject = case.inputs, case.subject
    total = min(_MAX_TOTAL, progress.total + amount)
    case.working.append(
        say("chaos-fantasy.say.adds", "{amount} more makes a running total of {total}.", amount=amount, total=total)
    )
    conducts = inputs.source == "electricity" and subject.traits.armour == "metal"
    hurt(
        case,
        subject,
        total,
        inputs.source,
        armour=_armour_applies(case),
        spread=conducts,
        area=inputs.area,
        already=progress.total,
    )
    case.tags += [say("chaos-fantasy.say.runningTotal", "Running total {total}", total=total), _pace(case)]
    case.go_on(subject, progress.model_copy(update={"total": total}), "scorched")


def _pace(case: _Case) -> str:
    pulse, every = case.inputs.pulse, case.inputs.every_ticks
    if every is None:
        return say("chaos-fantasy.say.eachPulse", "{pulse} more each pulse, until stopped", pulse=pulse)
    if every == 1:
        return say("chaos-fantasy.say.everyTick", "{pulse} more every tick, until stopped", pulse=pulse)
    return say(
        "chaos-fantasy.say.everyTicks", "{pulse} more every {ticks} ticks, until stopped", pulse=pulse, ticks=every
    )
