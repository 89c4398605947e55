"""Setting a tournament up, and typing a result in."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.idempotency import OnceForm
from campaigns.models import Campaign
from characters.models import Fighter
from combat.forms.floor_fields import StageField
from combat.models import RosterNpc, Tournament
from thrash_site.forms import ChoiceCard, ChoiceCards

from . import rules
from .board import Board
from .services.planning import NewEntrant, TournamentTerms
from .services.results import TypedResult

_FORMATS = {
    Tournament.Format.ELIMINATION: "Lose once and you are out. The best seeds get any byes.",
    Tournament.Format.ROUND_ROBIN: "Everyone meets everyone, and the table decides.",
    Tournament.Format.RELAY: "Two teams, one at a time. The winner stays on with the Health they have.",
}
DRAW = 0


@dataclass(frozen=True)
class Candidate:
    who: Fighter | RosterNpc
    team: forms.BoundField
    rank: forms.BoundField

    @property
    def is_players(self) -> bool:
        return isinstance(self.who, Fighter) and not self.who.is_npc

    @property
    def colors(self) -> tuple[str, str]:
        look = self.who.build.profile if isinstance(self.who, Fighter) else self.who
        return look.color, look.accent


class TournamentForm(OnceForm):
    name = forms.CharField(max_length=60, widget=forms.TextInput({"placeholder": "The Harbour Cup"}))
    format = forms.ChoiceField(
        choices=[(format.value, ChoiceCard(format.label, summary)) for format, summary in _FORMATS.items()],
        initial=Tournament.Format.ELIMINATION,
        widget=ChoiceCards,
    )
    best_of = forms.TypedChoiceField(
        label="A match is",
        choices=[
            (1, ChoiceCard("A single fight", "Quick, and anything can happen.")),
            (3, ChoiceCard("Best of three", "First to two wins, with a rest between fights.")),
        ],
        coerce=int,
        initial=1,
        widget=ChoiceCards,
    )
    stage = StageField()
    fresh = forms.BooleanField(
        label="Fighters come in fresh",
        help_text="Full Health and Ki for each new match. Otherwise they come as their sheet has them.",
        initial=True,
        required=False,
    )
    audience = forms.BooleanField(label="An audience is watching", initial=True, required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, board: Board | None = None) -> None:
        """With a board, it changes that tournament."""
        initial = {term.name: getattr(board.tournament, term.name) for term in fields(TournamentTerms)} if board else {}
        super().__init__(data, initial=initial)
        self.is_fixed = bool(board and board.bracket.has_begun and not (data and "picking" in data))
        self._candidates: list[Fighter | RosterNpc] = []
        if self.is_fixed:
            self.fields["format"].disabled = self.fields["best_of"].disabled = True
            return
        self._candidates += [*campaign.fighters.in_play().order_by("is_npc", "name"), *campaign.npcs.all()]
        entered = {each.fighter_id or each.npc_id: each for each in board.tournament.entrants.all()} if board else {}
        for who in self._candidates:
            entrant = entered.get(who.pk)
            by_default = 1 if not board and isinstance(who, Fighter) and not who.is_npc else ""
            self.fields[f"team-{who.pk}"] = forms.TypedChoiceField(
                choices=[("", "Out"), (1, "Team 1"), (2, "Team 2")],
                coerce=int,
                required=False,
                initial=entrant.team if entrant else by_default,
                widget=forms.RadioSelect,
            )
            self.fields[f"rank-{who.pk}"] = forms.IntegerField(
                min_value=1,
                max_value=99,
                required=False,
                initial=entrant and entrant.seed,
                widget=forms.NumberInput({"aria-label": f"Seed of {who}", "placeholder": "Seed"}),
            )

    def candidates(self) -> Iterator[Candidate]:
        return (Candidate(who, self[f"team-{who.pk}"], self[f"rank-{who.pk}"]) for who in self._candidates)

    @property
    def terms(self) -> TournamentTerms:
        terms = {term.name: self.cleaned_data[term.name] for term in fields(TournamentTerms)}
        return TournamentTerms(**(terms | {"best_of": 1} if terms["format"] == "relay" else terms))

    @property
    def entries(self) -> list[NewEntrant]:
        data, has_teams = self.cleaned_data, self.terms.format == "relay"
        return [
            NewEntrant(each.who, data[each.rank.name], data[each.team.name] if has_teams else 1)
            for each in self.candidates()
            if data[each.team.name]
        ]


class ResultForm(OnceForm):
    """It asks only for what this game uses: Health where it carries on, and the manner of a win where that pays."""

    winner = forms.TypedChoiceField(
        label="Who won?", coerce=int, widget=ChoiceCards, error_messages={"required": "Pick the winner, or a draw."}
    )
    health = forms.IntegerField(
        label="Health that the winner has left",
        help_text="They take it into their next fight. Leave it empty if they lost none.",
        min_value=1,
        max_value=9999,
        required=False,
    )
    unhurt = forms.BooleanField(label="The winner took no damage", required=False)
    halved = forms.BooleanField(label="The winner lost half their Health or more", required=False)
    by_super = forms.BooleanField(label="A super finished it", required=False)

    def __init__(self, data: QueryDict | None, board: Board, match: rules.Match, fight: rules.Fight | None) -> None:
        initial: dict[str, Any] = {}
        if fight and fight.state == "over":
            initial |= {"winner": fight.winner or DRAW, "by_super": fight.by_super}
            initial |= fight.corner(fight.winner).model_dump() if fight.winner else {}
        super().__init__(data, initial=initial)
        tournament, options = board.tournament, board.tournament.campaign.options
        winner = self.fields["winner"]
        assert isinstance(winner, forms.ChoiceField)
        winner.choices = [*((seed, board.names[seed]) for seed in match.seeds), (DRAW, "A draw")]
        if not (board.bracket.plan.teams or (options.reserve_health and tournament.best_of > 1)):
            del self.fields["health"]
        if not options.pure_combat:
            del self.fields["unhurt"], self.fields["halved"], self.fields["by_super"]

    def clean(self) -> None:
        if self.cleaned_data.get("unhurt") and self.cleaned_data.get("halved"):
            self.add_error("halved", "The winner cannot both take no damage and lose half their Health.")

    @property
    def result(self) -> TypedResult:
        facts = {name: value for name, value in self.cleaned_data.items() if name not in ("once", "winner")}
        return TypedResult(self.cleaned_data["winner"] or None, **facts)
