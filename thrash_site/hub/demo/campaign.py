"""Seeding the demo: its accounts, fighters, two played sessions and a prepared fight.

Its second session was the first of the ready adventure, so the next two are on their run sheets.
"""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from campaigns import services as campaigns
from campaigns.models import Campaign, Member
from campaigns.rulebook import NEW_CAMPAIGN
from characters.models import Fighter
from characters.rules import Purchase
from characters.rules.orders import Order
from characters.rules.ready import quick_start
from characters.services import advances, fighters, ledger
from combat import engine
from combat import services as combat
from combat.engine.bots import decide
from thrash_site.accounts.models import User
from thrash_site.accounts.services import create_account, sign_in_path
from thrash_site.hub.sessions.services.wrap_up import Award, end_session

from . import story

LINK_LIFETIME = timedelta(days=3650)
_HARDENING = Purchase(trait="body-hardening")
# The four fighters: quick starts, and the purchases that bring them level with each other.
CAST = {
    "all-rounder": (Purchase(technique="evade"), Purchase(trait="lore", note="Every post road in the country")),
    "zoner": (Purchase(technique="kick"), _HARDENING),
    "ninja": (Purchase(technique="kick"), _HARDENING),
    "kickboxer": (Purchase(technique="kick"), Purchase(trait="lore", note="Old stadium legends")),
}
SESSIONS = (
    (
        "Opening Night",
        (0, 1),
        "Four strangers got the same unsigned invitation, and two of them settled who goes first through the door.",
        ("Role-playing", "Being a fighter", "Good gaming", "Helping out"),
        story.first_night,
    ),
    (
        "Trouble at the Night Market",
        (2, 3),
        "A misunderstanding cost a noodle cart its wheels. Under the cart: a ticket for the Circuit, and the roof.",
        ("Helping out", "Role-playing", "Being a fighter", "Good gaming"),
        story.second_night,
    ),
)


def seed() -> list[tuple[str, str]]:
    """Make the demo, and return a label and a sign-in path for each person in it."""
    gm = create_account(username="GM", password=None)
    campaign = campaigns.create_campaign(gm=gm, name="Midnight Circuit", options=NEW_CAMPAIGN)
    cast = [_seat(campaign, gm, f"Player{number}", start) for number, start in enumerate(CAST, 1)]
    head = campaign.members.get(user=gm)
    for number, (title, pair, notes, reasons, tell_story) in enumerate(SESSIONS, 1):
        date = timezone.localdate() + timedelta(weeks=number - len(SESSIONS), days=-4)
        campaigns.plan_session(campaign=campaign, number=number, date=date, title=title)
        head.campaign = campaign
        tell_story(head, cast)
        _play(campaign, gm, title, [cast[each] for each in pair])
        awards = {fighter.pk: Award(6, reason) for fighter, reason in zip(cast, reasons, strict=True)}
        end_session(campaign=campaign, number=number, awards=awards, notes=notes, by=gm)
    for fighter, purchases in zip(cast, CAST.values(), strict=True):
        _train(fighter, purchases, gm)
    ledger.adjust(fighter=cast[1], destiny=2, reason="Paid for the noodle cart", by=gm, key=uuid4())
    combat.prepare(
        campaign=campaign,
        name="Rooftop Tag Match",
        picks=[combat.FighterPick(fighter, side=1 + place % 2) for place, fighter in enumerate(cast)],
    )
    story.prepare_the_third(head, cast)

    people = [("GM", gm), *((fighter.name, fighter.owner) for fighter in cast)]
    home = campaign.get_absolute_url()
    return [(label, sign_in_path(user=user, lifetime=LINK_LIFETIME, next_path=home)) for label, user in people if user]


def _seat(campaign: Campaign, gm: User, username: str, start: str) -> Fighter:
    player = Member.objects.create(campaign=campaign, user=create_account(username=username, password=None))
    build = quick_start(start, campaign.rulebook, campaign.power_level)
    return fighters.approve(fighter=fighters.create_fighter(campaign=campaign, build=build, owner=player.user), by=gm)


def _play(campaign: Campaign, gm: User, title: str, pair: list[Fighter]) -> None:
    picks = [combat.FighterPick(fighter, side) for side, fighter in enumerate(pair, 1)]
    fight = combat.begin(encounter=combat.prepare(campaign=campaign, picks=picks, name=title), by=gm, seed=title)
    while fight.is_live:
        state = engine.with_destiny(fight.state, dict.fromkeys(fight.state.fighters, 0))  # it is kept for Advances
        fight = combat.act(encounter=fight, action=decide(state, engine.prompts(state)[0].fighter), by=gm)
    combat.restore_after_fights(campaign=campaign)


def _train(fighter: Fighter, purchases: tuple[Purchase, ...], gm: User) -> None:
    for purchase in purchases:
        advances.buy(fighter=fighter, order=Order(purchase=purchase), by=fighter.owner or gm, key=uuid4())
    advances.wish_for(fighter=fighter, order=Order(purchase=Purchase(attribute="stamina")))
