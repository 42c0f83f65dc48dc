"""Redacts cards about the GM's creatures for players. A sentence with a number is private unless marked `public`."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .outcomes import Card, Effect, PublicCard
from .text import sentences
from .wording import plain_title, summarise

if TYPE_CHECKING:
    from .case import Case

_DIGIT = re.compile(r"\d")


def public_card(case: "Case[Any, Any, Any]", card: Card, effects: list[Effect]) -> PublicCard | None:
    """Returns the card without its private sentences, or None if players may read the whole card."""
    whole = [card.title, card.brief or "", card.lead, *card.tags]
    if not any(map(_has_unmarked_number, whole)):
        return None
    event, names = case.event, {party.id: party.name for party in case.parties}
    # The height and speed are public only in the title and brief. Elsewhere the same number may come from a sheet.
    in_heading = list(names.values())
    if any(map(_has_unmarked_number, whole[:2])):
        in_heading += [case.length(case.height)] if event.distance else []
        in_heading += [case.speed(case.kmh)] if event.speed else []
    title, brief = (_public_part(text, in_heading) for text in whole[:2])
    lead, *tags = (_public_part(text, names.values()) for text in whole[2:])
    if [title, brief, lead, *tags] == whole:
        return None
    summary = summarise(lead, effects, names, case.rules.damage_names)
    title = title or plain_title(case.subject.name, event.kind)
    return PublicCard(title, summary, lead, list(filter(None, tags)), brief or None)


def _has_unmarked_number(text: str) -> bool:
    return not getattr(text, "is_public", False) and _DIGIT.search(text) is not None


def _public_part(text: str, known: Iterable[str]) -> str:
    """Removes the sentences with private numbers. Numbers inside `known` text, such as "Goblin 2", are public."""
    if not _has_unmarked_number(text):
        return text
    longest_first = sorted(known, key=len, reverse=True)
    return sentences(*(each for each in _split(text) if not _has_unknown_number(each, longest_first)))


def _has_unknown_number(sentence: str, known: list[str]) -> bool:
    if not _has_unmarked_number(sentence):
        return False
    for each in known:
        sentence = sentence.replace(each, " ")
    return _DIGIT.search(sentence) is not None


def _split(text: str) -> Iterator[str]:
    if parts := getattr(text, "sentences", None):
        for part in parts:
            yield from _split(part)
    else:
        yield text
