"""Named totals that an actor keeps beside its hit points."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counter:
    """A named total. It is stored under `id`, so the id must never change. Cards show `label`."""

    id: str
    label: str

    def __post_init__(self) -> None:
        if not self.id or not self.label:
            raise ValueError('A counter needs an id and a label, such as Counter("stress", "Stress").')
