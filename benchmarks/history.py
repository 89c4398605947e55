"""A campaign of eight fighters with years behind it, all played through the services."""

import random
from dataclasses import dataclass
from uuid import uuid4

from campaigns.models import Campaign, Member
from campaigns.rulebook.topics import topics
from characters.models import Fighter
from characters.services import advances
from characters.story import beats
from combat import engine, services
from combat.tournaments.services import planning
from thrash_site.hub.journal.merging import Draft
from thrash_site.hub.journal.services import Links, write_note
from thrash_site.hub.wrap_up.services import Award, end_session

from .tables import Table, new_campaign

FIGHTERS = 8
WORDS = [word for topic in topics().values() for word in topic.plain_text.split() if word.isalpha()]


@dataclass
class History:
    campaign: Campaign
    gm: Member
    cast: list[Fighter]

    @classmethod
    def of(cls, sessions: int) -> "History":
        campaign, gm, cast = new_campaign(FIGHTERS)
        history = cls(campaign, campaign.members.get(user=gm), cast)
        for number in range(1, sessions + 1):
            history._evening(number, is_last=number == sessions)
        entries = [planning.Entry(fighter, rank) for rank, fighter in enumerate(cast)]
        cup = planning.create(campaign=campaign, terms=planning.Terms("The Cup"), entries=entries)
        planning.announce(tournament=cup)
        Table(0, campaign, gm, cast[:5]).play(until=60)
        return history

    def _evening(self, number: int, *, is_last: bool) -> None:
        """A compel, a fight, a note, an Advance and the awards. Only the last fight is played to its end."""
        chance, gm = random.Random(number), self.gm.user
        star, foe = chance.sample(self.cast, 2)

        def prose(words: int) -> str:
            return " ".join(chance.choices(WORDS, k=words))

        beats.accept_compel(beat=beats.offer_compel(fighter=star, text=prose(20), by=gm, key=uuid4()), by=gm, die=3)
        table = Table(number, self.campaign, gm, [star, foe])
        table.play(until=80 if is_last else 0)
        services.act(encounter=table.fight, action=engine.EndFight(winner="1"), by=gm)
        services.restore_after_fights(campaign=self.campaign)
        note = Draft("event", prose(4), prose(150), secret=number % 3 == 0)
        write_note(member=self.gm, draft=note, links=Links({star.pk}, {number}), key=uuid4())
        awards = {fighter.pk: Award(6, "Role-playing") for fighter in self.cast}
        end_session(campaign=self.campaign, number=number, awards=awards, notes=prose(200), by=gm)
        advances.buy_advance(fighter=star, by=gm, key=uuid4())
        self.campaign.refresh_from_db()
