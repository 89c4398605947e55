"""What pages, the big screen and the PDF show of a tournament. It is the same for everyone, and holds no secret."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaigns.models import Campaign
from characters.figures import Look
from characters.models import Fighter
from combat.models import Tournament

from . import rules
from .rules import wording

_NOTES = {"live": "Live now", "drawn": "Draw", "bye": "Bye", "walkover": "Walkover", "void": "Not fought"}


@dataclass(frozen=True)
class ShownEntrant:
    seed: int
    name: str
    color: str
    accent: str
    fighter: Fighter | None  # only a player's
    record: rules.WinLoss
    is_out: bool
    has_withdrawn: bool
    is_champion: bool
    can_withdraw: bool
    is_in_play: bool  # neither retired nor deleted
    look: Look = field(default_factory=Look)


@dataclass(frozen=True)
class EntrantLine:
    """One side of a match."""

    who: ShownEntrant | None
    awaited: str  # what stands there until someone does
    score: int | None
    won: bool
    lost: bool


@dataclass(frozen=True)
class MatchCard:
    match: rules.Match
    title: str
    lines: tuple[EntrantLine, ...]
    note: str
    url: str
    live_url: str

    @property
    def billing(self) -> str:
        return " vs ".join(line.who.name if line.who else line.awaited for line in self.lines)

    @property
    def can_be_fought(self) -> bool:
        return self.match.status == "ready" and all(line.who and line.who.is_in_play for line in self.lines)


class Board:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.name, self.status = tournament, tournament.name, tournament.status
        self._entrants = list(tournament.entrants.select_related("fighter"))
        fights = list(tournament.fights.all())
        self.bracket = tournament.draw(self._entrants, fights)
        self.names = {each.seed: str(each) for each in self._entrants}
        self.encounters = {row.pk: row.encounter_id for row in fights}

    @cached_property
    def entrants(self) -> dict[int, ShownEntrant]:
        bracket, everyone = self.bracket, {}
        for each in self._entrants:
            if fighter := each.players_fighter:
                fighter.campaign = self.tournament.campaign
            colors = fighter.build.profile if fighter else each
            everyone[each.seed] = ShownEntrant(
                seed=each.seed,
                name=str(each),
                color=colors.color,
                accent=colors.accent,
                fighter=fighter,
                record=bracket.record(each.seed),
                is_out=bracket.is_out(each.seed),
                has_withdrawn=each.withdrawn is not None,
                is_champion=each.seed in bracket.champions,
                can_withdraw=bracket.can_withdraw(each.seed),
                is_in_play=each.is_in_play,
                look=each.look,
            )
        return everyone

    @cached_property
    def cards(self) -> dict[str, MatchCard]:
        return {match.key: self._card(match) for match in self.bracket.matches}

    @property
    def rounds(self) -> list[tuple[str, list[MatchCard]]]:
        return [
            (wording.round_name(self.bracket.plan, matches[0].round), [self.cards[match.key] for match in matches])
            for matches in self.bracket.rounds
        ]

    @property
    def up_next(self) -> list[MatchCard]:
        """Live matches, then those that can be fought now. Of a round robin's, only the earliest round's."""
        live = [card for card in self.cards.values() if card.match.status == "live"]
        ready = [card for card in self.cards.values() if card.can_be_fought]
        if self.bracket.standings:
            ready = [card for card in ready if card.match.round == ready[0].match.round]
        return live + ready if self.tournament.is_running else live

    @property
    def absent(self) -> list[ShownEntrant]:
        """Retired or deleted with a match to come, which waits until the GM withdraws them or types its result in."""
        due = {seed for match in self.bracket.matches if match.status in ("waiting", "ready") for seed in match.seeds}
        due |= {seed for team in self.bracket.plan.teams for seed in team if not self.bracket.is_over}
        return [who for who in self.entrants.values() if who.seed in due and who.can_withdraw and not who.is_in_play]

    @property
    def latest(self) -> str:
        """Who won it or, until someone has, the last result. It is empty before the first."""
        if self.bracket.is_over:
            return f"{self.name} went to {self.champion or 'nobody'}"
        counted = {fight.id: (match, fight) for match in self.bracket.matches for fight in match.counted}
        ended = Coalesce("encounter__ended", "entered", "tournament__announced")
        last = self.tournament.fights.filter(pk__in=counted).order_by(ended, "pk").values_list("pk", flat=True).last()
        if last is None:
            return ""
        match, fight = counted[last]
        return f"{wording.match_name(self.bracket.plan, match)}: {wording.fight_result(fight, self.names)}"

    @property
    def standings(self) -> list[tuple[rules.Standing, ShownEntrant]]:
        return [(row, self.entrants[row.seed]) for row in self.bracket.standings]

    @property
    def teams(self) -> list[list[ShownEntrant]]:
        return [[self.entrants[seed] for seed in team] for team in self.bracket.plan.teams]

    @property
    def champions(self) -> list[ShownEntrant]:
        return [self.entrants[seed] for seed in self.bracket.champions]

    @property
    def champion(self) -> str:
        return wording.champion(self.bracket, self.names)

    def fight_url(self, fight: rules.Fight) -> str:
        encounter = self.encounters[fight.id]
        return reverse("combat:fight", args=[self.tournament.campaign_id, encounter]) if encounter else ""

    def _card(self, match: rules.Match) -> MatchCard:
        return MatchCard(
            match=match,
            title=wording.match_name(self.bracket.plan, match),
            lines=tuple(self._lines(match)),
            note=self._note(match),
            url=reverse("combat:match", args=[self.tournament.campaign_id, self.tournament.pk, match.key]),
            live_url=self.fight_url(match.fights[-1]) if match.status == "live" else "",
        )

    def _lines(self, match: rules.Match) -> Iterator[EntrantLine]:
        for side, seed in enumerate(match.sides):
            if seed:
                score = match.wins(seed) if self.tournament.best_of > 1 and match.fights else None
                yield EntrantLine(self.entrants[seed], "", score, won=seed == match.winner, lost=seed == match.loser)
            elif feeder := self.bracket.by_key.get(f"{match.round - 1}-{2 * match.place - 1 + side}"):
                awaited = f"Winner of {wording.match_name(self.bracket.plan, feeder).lower()}"
                yield EntrantLine(None, "Nobody" if feeder.is_settled else awaited, None, won=False, lost=False)

    def _note(self, match: rules.Match) -> str:
        """In a relay, what the winner has left, unless that is an NPC's secret."""
        if self.bracket.plan.teams and match.status == "won" and match.winner and self.entrants[match.winner].fighter:
            health = match.counted[-1].corner(match.winner).health
            return "" if health is None else f"{health} Health left"
        if match.status == "ready" and not all(self.entrants[seed].is_in_play for seed in match.seeds):
            return "On hold"
        return _NOTES.get(match.status, "")


def current_board(campaign: Campaign) -> Board | None:
    """The running tournament that was announced last, or else one that was won in this session."""
    tournaments = campaign.tournaments.announced().filter(called_off=False)
    current = tournaments.filter(Q(champion="", won_in_session=None) | Q(won_in_session=campaign.next_session))
    tournament = current.order_by(F("won_in_session").asc(nulls_first=True), "-announced").first()
    return Board(tournament) if tournament else None
