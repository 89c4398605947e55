"""A campaign of eight fighters and many sessions. The first and last are played, and the rest are copied."""

from dataclasses import dataclass, field
from random import Random
from uuid import UUID, uuid4

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.rulebook.topics import topics
from characters.checks import services as checks
from characters.models import Beat, Fighter
from characters.rules.ready import quick_start, quick_starts
from characters.services import advances, fighters
from characters.story.services import beats
from combat import engine, services
from combat.big_screen.services import switch_on
from combat.npcs import move_lists
from combat.roster.services import add_npc
from combat.tournaments.services import planning
from thrash_site.hub.journal.merging import NoteDraft
from thrash_site.hub.journal.models import Note, Version
from thrash_site.hub.journal.services import Links, write_note
from thrash_site.hub.sessions.services.wrap_up import Award, end_session

from .reruns import Rerun, keys_in
from .tables import Table, new_campaign
from .training import train

FIGHTERS = 8
SEASON = 8  # sessions
# Each fighter spends what 150 sessions pay. A longer campaign spreads the same out, since a sheet has its limits.
TRAININGS, ADVANCES_EACH = 17, 7
STEPS, STEPS_OF_THE_LAST = 10, 80  # of a fight. Only a fight's own pages read its log.
BEAT, TITLE, NOTE, RECAP = 20, 4, 150, 200  # in words
WORDS = [word for topic in topics().values() for word in topic.plain_text.split() if word.isalpha()]


@dataclass
class History:
    campaign: Campaign
    gm: Member
    cast: list[Fighter]
    apart: dict[UUID, str] = field(default_factory=dict)  # those whose pages are unlike the others'
    random: Random = field(default_factory=lambda: Random(1))

    @classmethod
    def of(cls, sessions: int) -> "History":
        campaign, gm, cast = new_campaign(FIGHTERS)
        history = cls(campaign, campaign.members.get(user=gm), cast)
        if seasons := (sessions - 1) // SEASON:
            history._play_and_copy_seasons(seasons)
        while campaign.sessions_played < sessions:
            history._play_session(STEPS_OF_THE_LAST if campaign.next_session == sessions else STEPS)
        history._add_one_of_everything()
        return history

    def _prose(self, words: int) -> str:
        return " ".join(self.random.choices(WORDS, k=words))

    def _play_and_copy_seasons(self, count: int) -> None:
        before, began = keys_in(self.campaign), timezone.now()
        for _ in range(SEASON):
            self._play_session(STEPS)
        made = {table: keys - before[table] for table, keys in keys_in(self.campaign).items()}
        rerun = Rerun(self.campaign, range(1, SEASON + 1), began, made)
        with_training = range(count - 1, 0, -max(1, (count - 1) // TRAININGS))[:TRAININGS]
        for season in range(1, count):
            rerun.play()
            for fighter in self.cast if season in with_training else ():
                train(fighter, ADVANCES_EACH, self.gm.user)
        self._reword()

    def _reword(self) -> None:
        """Give each copied row a text of its own, or search would have too little to index."""
        told = list(Beat.objects.filter(fighter__campaign=self.campaign).only("pk"))
        notes, sessions = list(self.campaign.notes.only("pk")), list(self.campaign.game_sessions.only("pk"))
        for beat in told:
            beat.text = self._prose(BEAT)
        for note in notes:
            note.title = self._prose(TITLE)
            note.body = note.text = self._prose(NOTE)
        for session in sessions:
            session.recap = self._prose(RECAP)
        Beat.objects.bulk_update(told, ["text"], 200)
        Note.objects.bulk_update(notes, ["title", "body", "text"], 200)
        self.campaign.game_sessions.bulk_update(sessions, ["recap"], 200)
        latest = Note.objects.filter(pk=OuterRef("note"))
        words = {name: Subquery(latest.values(name)) for name in ("title", "body")}
        Version.objects.filter(note__campaign=self.campaign).update(**words)

    def _play_session(self, steps: int) -> None:
        """A compel, a check, a fight, a note, the awards and an Advance."""
        number, gm = self.campaign.next_session, self.gm.user
        star, foe = (self.cast[(number + offset) % FIGHTERS] for offset in (0, 3))
        offer = beats.offer_compel(fighter=star, text=self._prose(BEAT), by=gm, key=uuid4())
        beats.accept_compel(beat=offer, by=gm, die=3)
        task = checks.Task(purpose=self._prose(TITLE), target=12)
        checks.start(member=self.gm, task=task, attempt=checks.Attempt(foe, "agility", die=5), key=uuid4())
        table = Table(number, self.campaign, gm, [star, foe])
        table.play(until=steps)
        if not table.fight.ended:
            services.act(encounter=table.fight, action=engine.EndFight(winner="1"), by=gm)
        services.restore_after_fights(campaign=self.campaign)
        note = NoteDraft("event", self._prose(TITLE), self._prose(NOTE), secret=number % 3 == 0)
        write_note(member=self.gm, draft=note, links=Links({star.pk}, {number}), key=uuid4())
        awards = {fighter.pk: Award(6, "Role-playing") for fighter in self.cast}
        end_session(campaign=self.campaign, number=number, awards=awards, notes=self._prose(RECAP), by=gm)
        advances.buy_advance(fighter=star, by=gm, key=uuid4())

    def _add_one_of_everything(self) -> None:
        """One of each thing that has pages of its own."""
        campaign, rulebook = self.campaign, self.campaign.rulebook
        entries = [planning.NewEntrant(fighter, rank) for rank, fighter in enumerate(self.cast)]
        cup = planning.create(campaign=campaign, terms=planning.TournamentTerms("The Cup"), entries=entries)
        planning.announce(tournament=cup)
        newcomer = quick_start(quick_starts(rulebook)[-1].id, rulebook, campaign.power_level)
        draft = fighters.create_fighter(campaign=campaign, build=newcomer, owner=self.cast[0].owner)
        fighters.start_rebuild(fighter=self.cast[-1])
        add_npc(campaign=campaign, move_list=next(iter(move_lists().values())), level=campaign.power_level)
        switch_on(campaign=campaign)
        services.prepare(
            campaign=campaign, picks=[services.FighterPick(self.cast[5], 1), services.FighterPick(self.cast[6], 2)]
        )
        table = Table(0, campaign, self.gm.user, self.cast[:5])
        table.play(until=60)
        self.apart = {draft.pk: "draft", self.cast[-1].pk: "rebuild", table.fight.pk: "live"}
