"""The extra panel on a practice fight's page: the coach, and a challenged player who has yet to come."""

from dataclasses import dataclass

from combat import engine
from combat.models import Practice
from combat.selectors import FightContext

from .coach import Coach, coach


@dataclass(frozen=True)
class PracticePanel:
    fighter: object  # the id of the viewer's own fighter, unless they borrowed one
    coach: Coach | None
    challenged: str  # who has yet to turn up, as the host is told


def practice_panel_for(fight_context: FightContext) -> PracticePanel | None:
    encounter, me = fight_context.encounter, fight_context.member.user_id
    practice = Practice.objects.filter(encounter=encounter).first() if encounter.is_practice else None
    if practice is None:
        return None
    own, other = sorted(fight_context.seats.values(), key=lambda seat: seat.sparrer_id != me)
    advice = None
    if practice.guided:
        stored = encounter.steps.filter(number__lte=encounter.version).values_list("stored_events", flat=True)
        events = (engine.event_from_json(event) for step in stored for event in step)
        state = fight_context.state
        advice = coach(state, own.key, engine.choices(state, own.key, add_ons=False), events)
    challenged = other.sparrer if practice.host_id == me and not other.bot else None
    if challenged and encounter.steps.filter(by=challenged).exists():
        challenged = None
    return PracticePanel(own.double_of_id, advice, challenged.username if challenged else "")
