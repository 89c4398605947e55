"""A change to a module that would alter a sheet is shown to the GM first."""

import re
from html import unescape

from django.urls import reverse

from tests.characters.factories import SORA, approved
from thrash_site.modules.dojo.rules.commands import RollFighter
from thrash_site.modules.dojo.rules.schema import rows

from .switching import switch


def send(client, campaign, **data):
    response = client.post(reverse("modules:switches", args=[campaign.pk]), data)
    campaign.refresh_from_db()
    return response


def shown(response):
    return unescape(re.search(r'name="shown" value="([^"]*)"', response.text)[1])


def test_switching_the_dojo_off_warns_that_a_rolled_fighter_turns_illegal(campaign, player, gm_client):
    switch(campaign, "dojo")
    approved(
        player, RollFighter(main="kick", dice=dict.fromkeys(rows(), 90), typed=True).apply(SORA, campaign.rulebook)
    )

    warning = send(gm_client, campaign, module="dojo", do="off")

    assert campaign.options.modules == ("dojo",)
    assert all(words in warning.text for words in ("Sora", "Becomes illegal", "attribute points too many"))
    send(gm_client, campaign, module="dojo", do="off", shown=shown(warning))
    assert campaign.options.modules == ()


def test_a_switch_that_no_sheet_notices_needs_no_second_tap(campaign, player, gm_client):
    switch(campaign, "dojo")
    approved(player)

    assert send(gm_client, campaign, module="dojo", do="off").status_code == 302
    assert campaign.options.modules == ()


def test_a_modules_setting_that_alters_a_sheet_is_shown_first_too(campaign, player, gm_client):
    switch(campaign, "drama-dice", power_moves=True)
    approved(player, traits=[{"id": "power-move"}, *({"id": id, "ranks": 3} for id in ("spot", "lore"))])
    settings = campaign.options.settings_of("drama-dice")
    fields = {f"{start}drama-dice-{name}": value for name, value in settings for start in ("", "initial-")}
    del fields["drama-dice-power_moves"]

    warning = send(gm_client, campaign, module="drama-dice", do="save", **fields)

    assert "These settings would change 1 sheet" in warning.text
    assert campaign.options.settings_of("drama-dice").power_moves
    send(gm_client, campaign, module="drama-dice", do="save", shown=shown(warning), **fields)
    assert not campaign.options.settings_of("drama-dice").power_moves
