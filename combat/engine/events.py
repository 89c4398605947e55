"""What happened, as data that needs neither the state nor today's rules to be understood."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Viewer:
    """Who is looking: the GM, the player of some fighters, or (with neither) a spectator."""

    gm: bool = False
    fighters: frozenset[str] = frozenset()

    def plays(self, *keys: str) -> bool:
        return self.gm or not self.fighters.isdisjoint(keys)


GM = Viewer(gm=True)
SPECTATOR = Viewer()


@dataclass(frozen=True)
class Event:
    """`data` names its subject as `who` (a key) and `name`, and any other party as `on` and `on_name`."""

    kind: str
    data: Mapping[str, Any] = field(default_factory=dict)
    audience: tuple[str, ...] | None = None  # None is everyone; otherwise the GM and these fighters' players
    secret: Mapping[str, Any] = field(default_factory=dict)  # more data, for the GM and the insiders
    insiders: tuple[str, ...] = ()

    def seen_by(self, viewer: Viewer) -> "Event | None":
        """The event with only what this viewer may know, or None if they may know nothing of it."""
        if self.audience is not None and not viewer.plays(*self.audience):
            return None
        return Event(self.kind, {**self.data, **self.secret} if viewer.plays(*self.insiders) else self.data)


@dataclass(frozen=True, slots=True)
class Spending:
    fighter: str
    amount: int  # below 0 when Destiny comes back
    reason: str


def destiny_spent(events: Iterable[Event]) -> Iterator[Spending]:
    """The rows that the ledger must add for these events."""
    for event in events:
        if event.kind == "destiny":
            yield Spending(event.data["who"], event.data["amount"], event.data["reason"])
