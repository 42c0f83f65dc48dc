"""Card wording that every rule set shares."""

from collections.abc import Mapping

from .events import Surface
from .outcomes import Damage, DamageType, Effect, Status, Wound
from .text import say, term, words_for

term("damage", "damage")
term("nonlethal", "nonlethal")
term("Reflex", "Reflex")
term("tumble", "Tumble")
term("Tumble", "Tumble")  # d20 Modern capitalises this label, and changing a label changes its dice.
term("fall", "fall")
term("ram", "ram")
term("jump", "parachute jump")
term("burn", "burn")
term("drop", "falling object")
term("hazard", "hazard")

# Cards do not name `medium`, the default surface.
ONTO: dict[Surface, str] = {
    "rocky": say("onto.rocky", "onto rocky ground"),
    "hard": say("onto.hard", "onto hard ground"),
    "soft": say("onto.soft", "onto soft ground"),
    "mud": say("onto.mud", "into deep mud"),
    "water": say("onto.water", "into water"),
    "spikes": say("onto.spikes", "onto spikes"),
    "cushioned": say("onto.cushioned", "onto a cushion"),
}


def onto(surface: Surface, other_name: str | None) -> str | None:
    return ONTO.get(surface) if other_name is None else say("onto.someone", "onto {name}", name=other_name)


def summarise(lead: str, effects: list[Effect], names: dict[str, str], damage_names: Mapping[DamageType, str]) -> str:
    """The rule set's lead sentence, then one sentence for each affected body, in English only."""
    phrases: dict[str, list[str]] = {}
    for effect in effects:
        if phrase := _phrase(effect, damage_names):
            phrases.setdefault(effect.target, []).append(phrase)
    sentences = [f"{names[target]}: {', '.join(parts)}." for target, parts in phrases.items()]
    return " ".join([lead, *sentences] if lead else sentences) or "No damage."


def _phrase(effect: Effect, damage_names: Mapping[DamageType, str]) -> str:
    if isinstance(effect, Damage):
        name = "nonlethal" if effect.nonlethal else damage_names.get(effect.damage_type, effect.damage_type)
        what = f"{effect.amount} {name}"
        return f"{what} ({effect.location})" if effect.location else f"{what} damage"
    if isinstance(effect, Wound):
        what = f"{effect.amount} {effect.label}"
        return f"{what} ({effect.location})" if effect.location else what
    if isinstance(effect, Status):
        return effect.status if effect.active else f"no longer {effect.status}"
    return ""


def plain_title(name: str, kind: str) -> str:
    return say("title", "{name}: {kind}", name=name, kind=words_for(kind))
