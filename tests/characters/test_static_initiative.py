from campaigns.services import change_settings
from characters.rules import make_sheet
from combat import engine
from tests.characters.factories import SORA, approved, npc
from tests.characters.pages import fresh, url
from tests.combat.scenes import begun
from tests.thrash_site.modules.dojo.students import with_items
from tests.thrash_site.modules.switching import switch

ALERT = SORA.replace(traits=[{"id": "alertness", "ranks": 2}])  # Agility 6


def static(campaign):
    change_settings(campaign=campaign, options={"static_initiative": True})
    campaign.refresh_from_db()


def roll_offered(fighter):
    fight = begun(fresh(fighter), npc(fighter.campaign))
    choice = next(each for each in engine.choices(fight.state, "sora") if each.id == "initiative")
    return choice.av.total, choice.dice[0].sides


def test_the_sheet_and_the_fight_agree(campaign, player, player_client):
    sora = approved(player, ALERT)
    assert "<span>Initiative</span><b>3</b>" in player_client.get(url("sheet", sora)).text
    static(campaign)

    page = player_client.get(url("sheet", sora)).text

    assert "<span>Initiative</span><b>10</b>" in page
    assert ("Agility 6 + Alertness 4" in page, "Added to a d10" in page, "to a d6" in page) == (True, True, False)
    assert roll_offered(sora) == (10, 10)


def test_quick_strike_counts_once_on_both(campaign, player):
    switch(campaign, "dojo")
    static(campaign)
    sora = approved(player, with_items(ALERT, "form-quick-strike"))

    assert make_sheet(sora.build, campaign.rulebook).initiative_bonus.total == 12
    assert roll_offered(sora) == (12, 10)
