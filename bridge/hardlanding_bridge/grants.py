"""Which connection may write to each world."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Member = TypeVar("Member", bound=Hashable)


class Grants(Generic[Member]):
    """Tracks each world's connections. The oldest connection is the world's writer."""

    def __init__(self) -> None:
        self._worlds: dict[str, dict[Member, None]] = {}

    def join(self, world: str, member: Member) -> bool:
        """Adds a member, and returns whether that member is the writer."""
        members = self._worlds.setdefault(world, {})
        members[member] = None
        return len(members) == 1

    def leave(self, world: str, member: Member) -> Member | None:
        """Removes a member. If it was the writer, returns the new writer, if any."""
        members = self._worlds[world]
        was_writer = next(iter(members)) is member
        del members[member]
        if not members:
            del self._worlds[world]
        return next(iter(members), None) if was_writer else None
