"""What pages, the big screen and the PDF show of a tournament. It is the same for everyone, and holds no secret."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.rulebook.wording import listed
from characters.figures import Look
from characters.models import Fighter
from combat.models import Tournament, TournamentEntrant

from . import rules
from .rules import wording
from .rules.knock_out import double_rounds
from .rules.pools import pool_name
from .rules.teams import benches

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
    members: tuple["ShownEntrant", ...] = ()  # a team's, as they were entered: never in their fighting order

    @property
    def member_names(self) -> str:
        return listed([each.name for each in self.members])

    @property
    def fighters(self) -> list[Fighter]:
        """The players' among them."""
        return [each.fighter for each in self.members or (self,) if each.fighter]


@dataclass(frozen=True)
class EntrantLine:
    """One side of a match."""

    who: ShownEntrant | None
    awaited: str  # what stands there until someone does
    score: int | None
    won: bool
    lost: bool
    members: tuple[ShownEntrant, ...] = ()  # a team's, where `is_out` is of this match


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

    @property
    def is_for_bots(self) -> bool:
        return self.can_be_fought and not any(line.who and line.who.fighters for line in self.lines)


@dataclass(frozen=True)
class TreeRound:
    name: str
    cards: list[MatchCard]
    forks: bool  # whether two of its matches lead to each of the next round's

    @property
    def is_past(self) -> bool:
        return all(card.match.is_settled for card in self.cards)


@dataclass(frozen=True)
class Pool:
    name: str
    standings: list[tuple[rules.Standing, ShownEntrant]]
    cards: list[MatchCard]


class Board:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.name, self.status = tournament, tournament.name, tournament.status
        self._entrants = list(tournament.entrants.select_related("fighter"))
        fights = list(tournament.fights.all())
        self.bracket = tournament.draw(self._entrants, fights)
        self.names = tournament.names(self._entrants)
        self.member_names = {each.seed: str(each) for each in self._entrants}
        self.sides = tournament.sides(self._entrants)
        self.encounters = {row.pk: row.encounter_id for row in fights}

    @cached_property
    def entrants(self) -> dict[int, ShownEntrant]:
        """By seed. A team has the colours and the face of its first member."""
        everyone = {}
        for seed, side in self.sides.items():
            people = tuple(self._shown(each, seed) for each in side)
            everyone[seed] = people[0]
            if self.tournament.team_match:
                is_in_play = all(each.is_in_play for each in people)
                team = replace(people[0], seed=seed, name=self.names[seed], fighter=None)
                everyone[seed] = replace(team, is_in_play=is_in_play, members=people)
        return everyone

    def _shown(self, entrant: TournamentEntrant, seed: int) -> ShownEntrant:
        bracket = self.bracket
        if fighter := entrant.players_fighter:
            fighter.campaign = self.tournament.campaign
        colors = fighter.build.profile if fighter else entrant
        return ShownEntrant(
            seed=entrant.seed,
            name=str(entrant),
            color=colors.color,
            accent=colors.accent,
            fighter=fighter,
            record=bracket.record(seed),
            is_out=bracket.is_out(seed),
            has_withdrawn=entrant.withdrawn is not None,
            is_champion=seed in bracket.champions,
            can_withdraw=bracket.can_withdraw(seed),
            is_in_play=entrant.is_in_play,
            look=entrant.look,
        )

    @cached_property
    def cards(self) -> dict[str, MatchCard]:
        return {match.key: self._card(match) for match in self.bracket.matches}

    @property
    def rounds(self) -> list[tuple[str, list[MatchCard]]]:
        return [
            (wording.round_name(self.bracket.plan, matches[0].round), [self.cards[match.key] for match in matches])
            for matches in self.bracket.rounds
        ]

    @cached_property
    def trees(self) -> list[tuple[str, list[TreeRound]]]:
        """Each knock-out tree's title and rounds. The grand final ends the winners' bracket."""
        plan, rounds = self.bracket.plan, self.rounds
        match plan.format:
            case "elimination":
                return [("", _tree(rounds))]
            case "pools":
                return [("Knock-out", _tree([each for each in rounds if each[1][0].match.feeders]))]
            case "double":
                staged = list(zip(rounds, double_rounds(plan.size), strict=False))
                upper = _tree([each for each, (stage, _) in staged if stage != "losers"])
                lower = _tree([each for each, (stage, _) in staged if stage == "losers"])
                return [("Winners’ bracket", upper), *([("Losers’ bracket", lower)] if lower else [])]
        return []

    @cached_property
    def pools(self) -> list[Pool]:
        cards = [card for card in self.cards.values() if not card.match.feeders]
        return [
            Pool(
                pool_name(index),
                [(row, self.entrants[row.seed]) for row in table],
                [card for card in cards if any(row.seed in card.match.sides for row in table)],
            )
            for index, table in enumerate(self.bracket.pools)
        ]

    @property
    def is_in_pools(self) -> bool:
        return any(not card.match.is_settled for pool in self.pools for card in pool.cards)

    @property
    def for_bots(self) -> list[MatchCard]:
        return [card for card in self.cards.values() if card.is_for_bots and self.tournament.is_running]

    @property
    def up_next(self) -> list[MatchCard]:
        """Live matches, then those that can be fought now. Where all play all, only the earliest round's."""
        live = [card for card in self.cards.values() if card.match.status == "live"]
        ready = [card for card in self.cards.values() if card.can_be_fought]
        if self.bracket.standings or self.is_in_pools:
            ready = [card for card in ready if card.match.round == ready[0].match.round]
        ready.sort(key=lambda card: card.is_for_bots)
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
        return f"{wording.match_name(self.bracket.plan, match)}: {self.result_of(match, fight)}"

    def result_of(self, match: rules.Match, fight: rules.Fight) -> str:
        """Between teams, the fight that decides the match is the team's win, and any other is one member's."""
        decides = match.is_settled and fight == match.fights[-1]
        return wording.fight_result(fight, self.names, None if decides else self.member_names)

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

    def replay_url(self, fight: rules.Fight) -> str:
        encounter = fight.state != "live" and self.encounters[fight.id]
        return reverse("combat:replay", args=[self.tournament.campaign_id, encounter]) if encounter else ""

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
        plan = self.bracket.plan
        out = {n for bench in benches(plan, match.seeds, match.counted) for n in bench.out} if plan.rosters else set()
        has_score = match.fights and (plan.best_of > 1 or any(each.corners[0].members for each in match.fights))
        for seed, feeder in zip(match.sides, match.feeders or (None, None), strict=True):
            if seed:
                who, score = self.entrants[seed], match.wins(seed) if has_score else None
                members = tuple(replace(each, is_out=each.seed in out) for each in who.members)
                yield EntrantLine(who, "", score, seed == match.winner, seed == match.loser, members)
            elif feeder:
                yield EntrantLine(None, wording.awaited(self.bracket, feeder), None, won=False, lost=False)

    def _note(self, match: rules.Match) -> str:
        """In a relay, what the winner has left, unless that is an NPC's secret."""
        if self.bracket.plan.teams and match.status == "won" and match.winner and self.entrants[match.winner].fighter:
            health = match.counted[-1].corner(match.winner).health
            return "" if health is None else f"{health} Health left"
        if match.status == "ready" and match.counted and self.tournament.team_match:
            return "Under way"
        if match.status == "ready" and not all(self.entrants[seed].is_in_play for seed in match.seeds):
            return "On hold"
        return _NOTES.get("bye" if None in match.feeders else match.status, "")


def _tree(rounds: list[tuple[str, list[MatchCard]]]) -> list[TreeRound]:
    later = [*(len(cards) for _, cards in rounds[1:]), 0]
    return [
        TreeRound(name, cards, 2 * count == len(cards)) for (name, cards), count in zip(rounds, later, strict=False)
    ]


def current_board(campaign: Campaign) -> Board | None:
    """The running tournament that was announced last, or else one that was won in this session."""
    tournaments = campaign.tournaments.announced().filter(called_off=False)
    current = tournaments.filter(Q(champion="", won_in_session=None) | Q(won_in_session=campaign.next_session))
    tournament = current.order_by(F("won_in_session").asc(nulls_first=True), "-announced").first()
    return Board(tournament) if tournament else None
