from campaigns.rulebook import HouseRules
from characters.rules.animations import animation_name
from tests.characters.factories import approved


def test_homebrew_picks_an_animation(tab, player):
    tab("new_rule", "attack").save(name="Fang", summary="A bite.", animation="headbutt")
    sora = approved(player, maneuvers=[{"id": "house-fang"}])
    assert animation_name(sora.sheet.moves["house-fang"]).id == "headbutt"


def test_a_defence_is_not_offered_an_attacks_animation(tab):
    assert "animation" in tab("new_rule", "defense").send(name="Fang", summary="A bite.", animation="jab").errors


def test_automatic_puts_the_books_animation_back(tab, campaign):
    tab("change_rule", "maneuvers", "punch").save(animation="chop")
    assert campaign.house_rules.entries == {"maneuvers": {"punch": {"animation": "chop"}}}

    tab("change_rule", "maneuvers", "punch").save(animation="")
    assert campaign.house_rules == HouseRules()
