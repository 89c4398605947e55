from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Fighter
from characters.rules.build import Purchase
from characters.rules.growth import grow
from tests.characters.factories import approved
from tests.characters.pages import url


def test_a_grown_fighters_post_is_copied_by_a_player_and_pasted_by_the_gm(campaign, screens, gm, player):
    fighter = approved(player)
    told = fighter.build.replace(profile={"history": "One.\nTwo “three” [four]."})
    grown = grow(told, fighter.rulebook, Purchase(technique="kick"))
    fighter.set_build(grown)
    fighter.save()
    phone, laptop = screens.phone(player.user), screens.laptop(gm.user)
    phone.goto(url("export", fighter, "bbcode"))

    laptop.goto(reverse("characters:import", args=[campaign.pk]))
    laptop.locator("textarea[name=text]").fill(phone.get_by_label("As BBCode").input_value())
    laptop.get_by_role("button", name="Read it").click()
    laptop.get_by_role("button", name="Import as a new fighter").click()

    expect(laptop.locator("textarea[name=text]")).to_have_count(0)
    assert Fighter.objects.exclude(pk=fighter.pk).get().build == grown
