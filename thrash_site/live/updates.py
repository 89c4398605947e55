"""What a render function returns, and the buffer of what one stream has yet to send."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.http import Http404
from pydantic_core import to_json

from thrash_site.live import cursors


@dataclass(frozen=True)
class LogItem:
    """HTML to add once to the element whose id is `into`. `cursor` is its place in the log."""

    cursor: int
    html: str
    into: str = "log"


@dataclass(frozen=True)
class Update:
    """The HTML of each region by its id, and the log items after the cursor that the render was given.

    `watch` has topics that also wake the stream, until its next render.
    """

    regions: Mapping[str, str] = field(default_factory=dict)
    entries: Sequence[LogItem] = ()
    watch: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Leave:
    """The viewer has lost access: the stream ends and the page goes to `url`."""

    url: str = "/"


Render = Callable[[int], Update | Leave]


@dataclass(frozen=True)
class Feed:
    """Regions that a stream carries beside its page's. They are rendered apart, for topics of their own."""

    topics: frozenset[str]
    render: Render


def outcome_of(render: Render, after: int) -> Update | Leave:
    try:
        return render(after)
    except (Http404, PermissionDenied):
        return Leave()


def event(name: str, **data: object) -> bytes:
    """`to_json` writes the same bytes as a compact `json.dumps`, in a sixth of the time."""
    return b"event: %b\ndata: %b\n\n" % (name.encode(), to_json(data))


def digest(region: str, html: str) -> str:
    return hashlib.blake2s(f"{region} {html}".encode(), digest_size=6).hexdigest()


class Outbox:
    """What one stream has not yet sent. Updates merge here, so a slow phone skips states but never log entries."""

    def __init__(self, cursor: int, event_name: str = "update", *, shown: Collection[str] = ()) -> None:
        """`shown` has the digests of the regions that the page came with."""
        self._shown = shown
        self.cursor = cursor
        self._event_name = event_name
        self.ended = False
        self._farewell = b""
        self._regions: Mapping[str, str] = {}
        self._sent: Mapping[str, int] | None = None  # hashes, or each open page would hold its HTML here
        self._entries: list[LogItem] = []
        self._rendered = False

    def put(self, outcome: Update | Leave) -> None:
        if self.ended:
            return
        if isinstance(outcome, Leave):
            self.end(event("leave", url=outcome.url))
            return
        fresh = [entry for entry in outcome.entries if entry.cursor > self.cursor]
        self.cursor = max((entry.cursor for entry in fresh), default=self.cursor)
        self._entries += fresh
        self._regions = outcome.regions
        self._rendered = True

    def end(self, farewell: bytes = b"") -> None:
        if not self.ended:
            self.ended, self._farewell = True, farewell

    def take(self) -> bytes:
        """The next event to send. Empty if nothing changed for this viewer, so that a secret step is not betrayed."""
        if self.ended or not self._rendered:
            return self._farewell
        sent, self._sent = self._sent, {name: hash(html) for name, html in self._regions.items()}
        regions = {
            name: None if sent is None and self._shown and digest(name, html) in self._shown else html
            for name, html in self._regions.items()
            if not sent or sent.get(name) != self._sent[name]
        }
        entries = [{"into": entry.into, "html": entry.html} for entry in self._entries]
        self._regions, self._entries, self._rendered = {}, [], False
        if sent is not None and not regions and not entries:
            return b""
        return event(self._event_name, regions=regions, entries=entries, after=cursors.seal(self.cursor))
