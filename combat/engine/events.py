"""What happened, as data that needs neither the state nor today's rules to be understood."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import cast

from . import kinds
from .kinds import Common, Data, ReadableKind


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
    """Compare `kind` with a constant in `kinds`, and get at `data` through `read` or `common`, which are typed."""

    kind: str
    data: Mapping[str, object] = field(default_factory=dict)
    audience: tuple[str, ...] | None = None  # None is everyone; otherwise the GM and these fighters' players
    secret: Mapping[str, object] = field(default_factory=dict)  # more data, for the GM and the insiders
    insiders: tuple[str, ...] = ()

    def read(self, *wanted: ReadableKind[Data]) -> Data | None:
        """The data, if the event is of one of these kinds."""
        return cast(Data, self.data) if self.kind in wanted else None

    @property
    def common(self) -> Common:
        """The data, for a reader that goes by which keys are there, whatever the kind."""
        return cast(Common, self.data)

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
        if spent := event.read(kinds.DESTINY):
            yield Spending(spent["who"], spent["amount"], spent["reason"])
