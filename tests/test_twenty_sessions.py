"""Half a year at one table, through the services. The test keeps its own books, from the rules and not from the app."""

from dataclasses import dataclass
from uuid import uuid4

import pytest
from django.db.models import Sum

from campaigns import services
from campaigns.errors import Refused
from characters.models import Fighter
from characters.rules import Purchase, review
from characters.rules.orders import Order
from characters.services import advances
from characters.story.services import beats
from tests.cast import seat
from tests.characters.factories import approved
from tests.characters.pages import fresh, purse
from tests.characters.story.scenes import ask, claim, complicate, offer, rival, set_options
from thrash_site.hub.sessions.services.tallies import catch_up, missed_awards
from thrash_site.hub.sessions.services.wrap_up import Award, correct_session, end_session, reopen

RANK_CAPS = {1: 8, 2: 9, 3: 10, 4: 11, 5: 12}
LEVEL_AFTER = [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4 + [5] * 5  # by sessions played
DESTINY_CAP, ADVANCE = 30, 6
LATE, CORRECTED, REOPENED = 6, 10, 12


@dataclass
class Books:
    fighter: Fighter
    trains: bool = True
    destiny: int = 5
    kick: int = 6
    lost: int = 0

    def earn(self, amount):
        kept = min(amount, DESTINY_CAP - self.destiny)
        self.destiny, self.lost = self.destiny + kept, self.lost + amount - kept
        return kept


def tell_stories(gm, table, number):
    compelled, troubled, curious = (table[(number + offset) % len(table)] for offset in range(3))
    die, weight = number % 6 + 1, number % 4 + 1

    if number % 5 == 0:
        beats.turn_down(beat=offer(gm, compelled.fighter), by=compelled.fighter.owner)
    else:
        beat = offer(gm, compelled.fighter) if number % 2 else claim(compelled.fighter)
        beats.accept_compel(beat=beat, by=gm.user, die=die)
        compelled.earn(die)

    complicate(gm, troubled.fighter, rival(troubled.fighter), weight)
    troubled.earn(weight)

    if curious.destiny >= 5:  # enough that only the hook's limit of 4 can refuse
        hook = rival(curious.fighter)
        beats.turn_down(beat=ask(hook, "aid-revelation"), by=gm.user)
        beats.answer_aid(beat=ask(hook, "aid-strong-lead"), answer="At the docks.")
        with pytest.raises(Refused, match="session"):
            ask(hook, "aid-lead")
        beats.answer_aid(beat=ask(hook, "aid-hint"), answer="After dark.")
        curious.destiny -= 3 + 1


def train(books, level):
    """Raise Kick for as long as Destiny lasts. Returns whether the level's cap is what stopped it."""
    while books.trains and books.destiny >= (price := ADVANCE * (2 if books.kick >= 8 else 1)):
        order = {"fighter": books.fighter, "order": Order(purchase=Purchase(technique="kick")), "key": uuid4()}
        if books.kick == RANK_CAPS[level]:
            with pytest.raises(Refused, match=f"the most is {RANK_CAPS[level]}"):
                advances.buy(**order, by=books.fighter.owner)
            return True
        advances.buy(**order, by=books.fighter.owner)
        books.destiny, books.kick = books.destiny - price, books.kick + 1
    return False


def test_twenty_sessions_with_five_fighters(campaign, gm):
    set_options(campaign, destiny_cap=DESTINY_CAP)
    table = [
        Books(approved(seat(campaign, name), name=name), trains=name != "Miser")
        for name in ("Ana", "Bo", "Cy", "Miser")
    ]
    averages, capped_at = [], set()

    for number in range(1, 21):
        if number == LATE:
            table.append(late := Books(approved(seat(campaign, "Eve"), name="Eve")))
            assert missed_awards(campaign) == {late.fighter.pk: round(sum(averages))}
            catch_up(campaign=campaign, awards=missed_awards(campaign), by=gm.user, key=uuid4())
            late.earn(round(sum(averages)))

        services.start_session(campaign=campaign, number=number)
        tell_stories(gm, table, number)

        present = [books for books in table if books is not table[1] or number % 3]  # Bo misses every third
        amounts = [3 + number % 6 + (books is table[0]) for books in present]
        awards = {books.fighter.pk: Award(each, "Playing") for books, each in zip(present, amounts, strict=True)}
        wrap_up = {"campaign": campaign, "number": number, "by": gm.user}
        if number == REOPENED:
            end_session(**wrap_up, awards=dict.fromkeys(awards, Award(9, "Too soon")), notes="")
            reopen(**wrap_up)
            assert campaign.power_level == LEVEL_AFTER[number - 1]
        if number == CORRECTED:
            end_session(**wrap_up, awards=dict.fromkeys(awards, Award(1, "A slip")), notes="")
            correct_session(**wrap_up, awards=awards, key=uuid4())
        else:
            end_session(**wrap_up, awards=awards, notes="")
        paid = [books.earn(each) for books, each in zip(present, amounts, strict=True)]
        averages.append(sum(paid) / len(paid))

        level = LEVEL_AFTER[number]
        assert campaign.power_level == level
        for books in table:
            if train(books, level):
                capped_at.add(level)
            held = (purse(books.fighter), fresh(books.fighter).build.techniques["kick"])
            assert held == ((books.destiny, 0), books.kick), f"{books.fighter} after session {number}"

    assert capped_at == {1, 2, 3, 4, 5}
    assert table[3].lost > 0
    rises = campaign.game_sessions.exclude(level_reached=None).values_list("number", "level_reached")
    assert dict(rises) == {4: 2, 8: 3, 12: 4, 16: 5}
    for books in table:
        fighter = fresh(books.fighter)
        assert fighter.ledger.aggregate(total=Sum("destiny"))["total"] == books.destiny
        assert review(fighter.build, fighter.rulebook).problems == ()
