"""What can be found. A source's rows are those that its own pages would show to the member."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Case, F, Func, QuerySet, TextField, Value, When
from django.db.models.expressions import Combinable
from django.db.models.fields.json import KT
from django.db.models.functions import MD5, Cast

from campaigns.models import GameSession, Member
from characters.models import Beat, Fighter, Hook
from combat.models import Encounter, RosterNpc, Tournament
from thrash_site.hub.journal.models import Note

FORMAT = "thrash-words/1"  # in every digest: raise it when `words` changes, and each text is indexed afresh


@dataclass(frozen=True, eq=False)
class Source:
    shelf: str
    rows: Callable[[Member], QuerySet[Any]]
    heading: Combinable
    passage: Combinable
    label: Callable[[Any], str]
    is_secret: Callable[[Any], bool] = lambda row: False
    gm_only: bool = False

    @cached_property
    def digest(self) -> Func:
        return MD5(joined(Value(FORMAT), self.heading, self.passage, by="\x1f"))

    def digests(self, member: Member) -> dict[str, str]:
        """By the row's key, in the source's own order. Keys are text, which is quicker to read by the thousand."""
        return dict(self.rows(member).values_list(Cast("pk", TextField()), self.digest))

    def texts(self, member: Member) -> QuerySet[Any]:
        """The rows, each with its `heading` and its `passage`."""
        texts: QuerySet[Any] = self.rows(member).annotate(heading=self.heading, passage=self.passage)
        return texts


def joined(*parts: Combinable | str, by: str = " · ") -> Func:
    """Those of the fields and expressions that are not empty."""
    before, after = "NULLIF((", ")::text, '')"  # around each. As expressions, they cost more than the query.
    template = f"concat_ws('{by}', {before}%(expressions)s{after})"
    return Func(*parts, template=template, arg_joiner=f"{after}, {before}", output_field=TextField())


def _each(field: str, path: str) -> Func:
    """Every string at a JSON path."""
    template = "(SELECT string_agg(found #>> '{}', ' · ') FROM jsonb_path_query(%(expressions)s::jsonpath) found)"
    return Func(field, Value(path), template=template, output_field=TextField())


_PROFILE = ("concept", "style", "win_quote", "home", "likes", "dislikes", "look", "history")

SOURCES = (
    Source(
        "Fighters",
        lambda member: Fighter.objects.seen_by(member),
        heading=F("name"),
        passage=joined(
            *(KT(f"stored_build__profile__{field}") for field in _PROFILE),
            KT("stored_build__motivation_note"),
            _each("stored_build", "$.maneuvers[*].name"),
            _each("stored_build", "$.traits[*].note"),
        ),
        label=lambda fighter: "NPC" if fighter.is_npc else "Fighter",
        is_secret=lambda fighter: fighter.is_npc,
    ),
    Source(
        "Notes",
        lambda member: Note.objects.seen_by(member),
        heading=F("title"),
        passage=F("text"),
        label=lambda note: f"Note · {note.get_kind_display()}",
        is_secret=lambda note: note.secret,
    ),
    Source(
        "NPCs",
        lambda member: RosterNpc.objects.filter(campaign_id=member.campaign_id),
        heading=F("name"),
        passage=joined("notes", _each("stored", "$.moves[*].name")),
        label=lambda npc: "Simplified NPC",
        gm_only=True,
    ),
    Source(
        "Hooks",
        lambda member: Hook.objects.seen_by(member).select_related("fighter"),
        heading=F("name"),
        passage=joined("premise", "notes"),
        label=lambda hook: f"Story hook · {hook.fighter}",
        is_secret=lambda hook: hook.secret,
    ),
    Source(
        "Hooks",
        lambda member: Hook.objects.seen_by(member).exclude(gm_notes="").select_related("fighter"),
        heading=F("name"),
        passage=F("gm_notes"),
        label=lambda hook: f"Notes on a hook · {hook.fighter}",
        gm_only=True,
    ),
    Source(
        "Hooks",
        lambda member: Beat.objects.seen_by(member).select_related("fighter").order_by("-created"),
        heading=joined(Func("kind", function="initcap"), "subject", by=": "),  # never its hook, which may be secret
        passage=joined("text", "answer"),
        label=lambda beat: f"{beat.fighter} · Session {beat.session}",
        is_secret=lambda beat: beat.secret,
    ),
    Source(
        "Sessions",
        lambda member: GameSession.objects.filter(campaign_id=member.campaign_id).order_by("-number"),
        heading=joined(joined(Value("Session"), "number", by=" "), "title", by=": "),
        passage=joined(Case(When(finished__isnull=False, then="recap")), "details"),
        label=lambda session: "Session",
    ),
    Source(
        "Fights",
        lambda member: Encounter.objects.seen_by(member).defer("stored_state").order_by("-created"),
        heading=joined(Case(When(name="", then="billing"), default="name", output_field=TextField())),
        passage=joined(Case(When(name__gt="", then="billing")), "result"),
        label=lambda fight: f"Fight · Session {fight.session}" if fight.session else "Fight",
        is_secret=lambda fight: fight.is_prepared,
    ),
    Source(
        "Fights",
        lambda member: Tournament.objects.seen_by(member),
        heading=F("name"),
        passage=F("champion"),
        label=lambda tournament: "Tournament",
        is_secret=lambda tournament: tournament.announced is None,
    ),
)
