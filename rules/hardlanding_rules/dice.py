"""Deterministic dice, derived from the event's seed (or the key and the event's id), the body and the roll's label."""

import hashlib
import re
import struct
from functools import lru_cache
from typing import NamedTuple

from .errors import clip
from .text import say

MAX_DICE = 1000
MAX_SIDES = 1000
# The module accepts up to six digits in a roll's constant. This leaves room to add one more five-digit constant.
MAX_PLUS = 900_000

_FORMULA = re.compile(r"(?:(\d{1,6})?d(\d{1,6})([+-]\d{1,5})?|(\d{1,5}))", re.ASCII)


class Dice(NamedTuple):
    """`number` dice of `sides` sides, plus a constant."""

    number: int
    sides: int = 6
    plus: int = 0

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}{self.plus:+}" if self.plus else f"{self.number}d{self.sides}"

    def times(self, count: int) -> "Dice":
        return Dice(self.number * count, self.sides, self.plus * count)

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> "Dice":
        match = _FORMULA.fullmatch(re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower()))
        if match is None:
            raise ValueError(
                say(
                    "dice.unreadable", '"{text}" is not dice. Write them like 3d6, 1d6+2 or a plain 5.', text=clip(text)
                )
            )
        number, sides, plus, flat = match.groups()
        if flat:
            return cls(0, plus=int(flat))
        dice = cls(int(number or 1), int(sides), int(plus or 0))
        if dice.number > MAX_DICE or not 1 <= dice.sides <= MAX_SIDES:
            raise ValueError(
                say(
                    "dice.tooLarge",
                    "A roll may have up to {dice} dice of 1 to {sides} sides.",
                    dice=MAX_DICE,
                    sides=MAX_SIDES,
                )
            )
        return dice


def derive_seed(seed: str, purpose: str) -> str:
    """Derives a seed for `purpose`. The result is a hash, so it fits the length limit and does not reveal `seed`."""
    return hashlib.sha256(f"{len(seed)}:{seed}{purpose}".encode()).hexdigest()


class DiceSource:
    """One event's dice. Asking for more dice under the same label keeps the earlier faces and adds to them."""

    __slots__ = ("_prefix",)

    def __init__(self, key: str, event_id: str, seed: str | None = None) -> None:
        # Each part is prefixed with its length, so that different seeds, keys or ids never join into the same bytes.
        if seed is None:
            self._prefix = f"{len(key)}:{key}{len(event_id)}:{event_id}"
        else:
            self._prefix = f"seed{len(seed)}:{seed}"

    def draws(self, body: str, label: str, number: int, *, changes_damage: bool = True) -> tuple[int, ...]:
        """Returns uniform 32-bit numbers.

        Pass `changes_damage=False` for draws that only choose a hit location, so that odds can stay exact.
        """
        stream = hashlib.shake_256(f"{self._prefix}{len(body)}:{body}{label}".encode())
        return struct.unpack(f">{number}I", stream.digest(4 * number))

    def faces(self, body: str, label: str, number: int, sides: int, *, changes_damage: bool = True) -> list[int]:
        return [(draw * sides >> 32) + 1 for draw in self.draws(body, label, number, changes_damage=changes_damage)]

    def roll(self, body: str, label: str, number: int, sides: int) -> list[int]:
        """Returns the faces of a roll where only the total matters. Exact odds override this to try each total."""
        return self.faces(body, label, number, sides)
