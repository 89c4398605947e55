import json

import pytest

from campaigns.rulebook import HouseRules, Options
from tests.characters.factories import approved
from tests.thrash_site.hub.house_rules.desk import DRAGON_FANG, Tab, set_house_rules
from thrash_site.hub.house_rules.services import pack_of


def pack(options=None, banned=(), **entries):
    rules = {"entries": entries, "banned": banned}
    return json.dumps({"format": "thrash-rules-pack/1", "options": options or {}, "house_rules": rules})


def test_a_pack_carries_one_campaigns_rules_whole_into_another(tab, campaign, other_campaign, outsider_client):
    campaign.options = Options(advance_price=4, weapons=True)
    campaign.save()
    tab("new_rule", "attack").save(name="竜 Fang", summary="A bite.")
    tab("change_rule", "maneuvers", "throw").save(**{"effects__knock-down": []})
    tab("ban_rule", "traits", "spot").confirm()

    theirs = Tab(outsider_client, other_campaign, "import_rules").upload(tab("export_rules").response.content)
    assert "Price of an Advance:</span> 6 → <strong>4" in theirs.text
    assert other_campaign.house_rules == HouseRules()
    theirs.confirm()

    assert pack_of(other_campaign) == pack_of(campaign)


@pytest.mark.parametrize(("mode", "changed", "price"), [("merge", {"punch", "kick"}, 4), ("replace", {"kick"}, 6)])
def test_merging_keeps_our_rules_and_replacing_drops_them(tab, campaign, mode, changed, price):
    campaign.options = Options(advance_price=4)
    set_house_rules(campaign, maneuvers={"punch": {"ap": 1}, "kick": {"ap": 1}})

    tab("import_rules").upload(pack({"weapons": True}, maneuvers={"kick": {"ap": 3}}).encode(), mode).confirm()

    assert set(campaign.house_rules.entries["maneuvers"]) == changed
    assert campaign.rulebook.maneuvers["kick"].ap == 3
    assert (campaign.options.advance_price, campaign.options.weapons) == (price, True)


def test_a_pack_cannot_take_an_entry_from_under_a_fighter(tab, campaign, player):
    set_house_rules(campaign, maneuvers={"fang": DRAGON_FANG})
    replace = tab("import_rules").upload(pack().encode(), "replace")
    approved(player, maneuvers=[{"id": "fang"}])

    assert replace.confirm().response.status_code == 302
    assert "fang" in campaign.rulebook.maneuvers


def test_replacing_does_not_drop_a_rule_that_was_made_after_the_preview(tab, campaign):
    replace = tab("import_rules").upload(pack({"weapons": True}).encode(), "replace")
    tab("change_rule", "maneuvers", "punch").save(ap=1)

    assert "changed in another tab" in replace.confirm().text
    assert campaign.rulebook.maneuvers["punch"].ap == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_reads_as_people_save_and_type_it(tab, campaign, encoding):
    text = """{"Format": " Thrash-Rules-Pack/1", "Options": {"Advance Price": "4"},\r\n "House Rules": {"Entries":
        {"MANEUVERS": {"Ki Blast": {"Name": "Café Ray ", "AP": 2.0, "Move": 1.0}}}, "Banned": ["Traits/Air Block"]}}"""

    tab("import_rules").upload(text.encode(encoding)).confirm()

    entries = {"maneuvers": {"ki-blast": {"name": "Café Ray", "ap": 2, "move": "1"}}}
    assert campaign.house_rules == HouseRules(entries=entries, banned=["traits/air-block"])
    assert campaign.options.advance_price == 4


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "empty"),
        ("[1]", "not a rules pack"),
        ('{"format": "thrash-fighter/1"}', "This is a fighter"),
        ('{"format": "thrash-rules-pack/2"}', "another version"),
        (" " * 1_100_000, "over 1 MB"),
        (pack({"groove": "nowhere"}), "“nowhere”"),
        (pack({"advance_price": 0}), "options › advance_price"),
        (pack(maneuvers={"punch": {"ap": -1}}), "maneuvers/punch: ap"),
        (pack(traits={"spot": {"asks": "\x00"}}), "NUL"),
        (pack(numbers={"points-destiny": {"least": 0, "value": 0}}), "least cannot be changed"),
        (pack(traits={"spot": {"aids": ["x" * 400] * 1000}}), "at most 300 KB"),
        (pack(maneuvers={"punch": {"damage": "+".join("1" * 50)}}), "maneuvers/punch: damage"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_pack_is_refused_with_its_cause(tab, text, error):
    assert error in tab("import_rules").upload(text.encode()).errors["file"][0]
