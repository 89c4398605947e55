"""The demo's story: what came up in its two sessions, and what the GM has in store for the third."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from campaigns.models import Member
from campaigns.services import plan_session
from characters.models import Fighter
from characters.story.services import beats, hooks
from combat.tournaments.services import planning
from thrash_site.hub.journal.merging import NoteDraft
from thrash_site.hub.journal.services import Links, write_note


def first_night(gm: Member, cast: list[Fighter]) -> None:
    text = "He will not go in until he has repeated the form that he fumbled on the doorstep."
    offer = beats.offer_compel(fighter=cast[0], text=text, by=gm.user, key=uuid4())
    beats.accept_compel(beat=offer, by=gm.user, die=3)


def second_night(gm: Member, cast: list[Fighter]) -> None:
    spy, text = cast[2], "A stallholder greets her by her real name."
    beats.complicate(fighter=spy, hook=spy.hooks.first(), text=text, weight=2, by=gm.user, key=uuid4())
    body = "Six lanes of stalls under the railway. **Auntie Lim** sells noodles there, and is owed two wheels."
    market = NoteDraft("place", "The Night Market", body, secret=False)
    write_note(member=gm, draft=market, links=Links({spy.pk}, {2}), key=uuid4())


def prepare_the_third(gm: Member, cast: list[Fighter]) -> None:
    campaign, spy, debtor = gm.campaign, cast[2], cast[3]
    date = timezone.localdate() + timedelta(days=3)
    plan_session(campaign=campaign, number=3, date=date, title="Up on the Roof", details="7 pm, the usual table")

    if mission := spy.hooks.first():
        text = "The invitations and the stolen scrolls came from the same desk."
        hooks.write_notes(hook=mission, which="gm_notes", text=text)
        text = "Who told the stallholder my name?"
        beats.ask_for_aid(hook=mission, grade="aid-lead", text=text, by=spy.owner or gm.user, key=uuid4())
    text = "The gamblers have bought the ferry's debts, and want her to lose tonight."
    beats.complicate(
        fighter=debtor, hook=debtor.hooks.first(), text=text, weight=3, by=gm.user, key=uuid4(), planned=True
    )

    host = NoteDraft(
        "person", "The Host", "Sent all four invitations, and will watch from the water tower.", secret=True
    )
    write_note(member=gm, draft=host, links=Links(sessions={3}), key=uuid4())

    entries = [planning.NewEntrant(fighter, rank) for rank, fighter in enumerate(cast)]
    planning.announce(
        tournament=planning.create(campaign=campaign, terms=planning.TournamentTerms("Lantern Cup"), entries=entries)
    )
