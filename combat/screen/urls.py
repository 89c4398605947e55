"""The addresses on a fight's page."""

from dataclasses import dataclass, field
from typing import Self
from uuid import UUID

from django.urls import reverse

from combat.selectors import FightContext


@dataclass(frozen=True)
class FightUrls:
    """The screens of a fight share one of these, so each address is reversed once and not with every tap."""

    campaign_id: UUID
    fight_id: UUID
    _reversed: dict[tuple[object, ...], str] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, fight_context: FightContext) -> Self:
        encounter = fight_context.encounter
        return fight_context.kept("urls", lambda: cls(encounter.campaign_id, encounter.pk))

    def to(self, route: str, *more: object) -> str:
        """`more` is what the route takes after the fight, such as a fighter's key."""
        if (route, more) not in self._reversed:
            self._reversed[route, more] = reverse(route, args=[self.campaign_id, self.fight_id, *more])
        return self._reversed[route, more]
