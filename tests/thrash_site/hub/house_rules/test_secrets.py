"""Homebrew that is secret is in no byte sent to a player, until the GM reveals it or it is used in view."""

import io
import json
import re
from html import unescape
from importlib import import_module
from uuid import uuid4

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.urls import resolve, reverse
from pypdf import PdfReader

from campaigns.rulebook import HouseRules
from campaigns.services import change_settings, store_rules
from characters.models import Fighter
from characters.rules import Purchase
from characters.rules.orders import Order
from characters.services import advances, fighters
from combat.big_screen.services import switch_on
from combat.lab import questions
from combat.services import FighterPick
from tests.cast import client_for
from tests.characters.factories import GOROU, SORA, approved, draft, npc
from tests.characters.pages import command, fresh, post, told, url
from tests.combat.scenes import begun
from tests.thrash_site.hub.house_rules.desk import DRAGON_FANG, set_house_rules
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.bin.services import restore


def werewolf(name, **fields):
    return {"name": f"Werewolf {name}", "summary": "The mayor is the werewolf.", **fields}


BITE = "maneuvers/house-bite"
HOMEBREW = {
    "maneuvers": {
        "house-bite": werewolf("Bite", tier="special", ap=3, av="force + punch", damage="9"),
        "house-howl": werewolf("Howl", tier="special", ap=3, av="force + punch", damage="2"),
    },
    "upgrades": {"house-spit": werewolf("Spit", changes=[{"fits": {"ids": ["house-bite"]}, "av": 1}])},
    "traits": {
        "house-hide": werewolf("Hide", kind="edge", effects={"body-hardening": 2}),
        "house-pack": werewolf("Pack", kind="hook"),
        "house-nose": werewolf("Nose", kind="skill", bonus=3),
    },
    "motivations": {"house-hunger": werewolf("Hunger")},
    "foci": {"house-moon": werewolf("Moon", effects={})},
    "weapons": {"house-claws": werewolf("Claws", bought_as="special", least_strength=1, size="small")},
    "grooves": {"house-night": werewolf("Night")},
}
MAYOR = GOROU.replace(
    name="Mayor",
    maneuvers=[{"id": "house-bite", "name": "Chomp", "upgrades": ["house-spit"]}, {"id": "house-howl"}],
    traits=[{"id": "house-hide"}],
)
EVERY_REF = HouseRules(entries=HOMEBREW).refs


def import_mayor(client, campaign, whose="npc"):
    text = json.dumps(MAYOR.as_json() | {"homebrew": {"entries": HOMEBREW}})
    data = {"once": uuid4(), "whose": whose, "text": text, "homebrew": "on", "confirm": 1}
    response = client.post(reverse("characters:import", args=[campaign.pk]), data)
    campaign.refresh_from_db()
    return Fighter.objects.get(pk=resolve(response.url).kwargs["fighter_id"])


@pytest.fixture
def mayor(gm_client, campaign):
    return import_mayor(gm_client, campaign)


def secrets(campaign):
    campaign.refresh_from_db()
    return set(campaign.house_rules.secret)


def text_of(response):
    if response.get("Content-Type") == "application/pdf":
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages)
    return response.getvalue().decode(errors="replace")  # the GM has links to archives too


def crawl(client, *starts):
    """Every page that links lead to, but only one or two of the many that differ by an id alone."""
    pages, waiting, visits = {}, list(starts), {}
    while waiting:
        address = waiting.pop(0)
        match = resolve(address.partition("?")[0])
        kind = (match.view_name, *(match.kwargs.get(name) for name in ("section", "step", "kind")))
        if address not in pages and visits.setdefault(kind, 0) < 2:
            visits[kind] += 1
            pages[address] = text_of(client.get(address))
            links = re.findall(r'(?:href|hx-get)="(/c/[^"#]*)', pages[address])
            waiting += [unescape(link) for link in links if ".pdf" not in link]
    return pages


def test_no_page_or_paper_of_a_player_a_spectator_or_the_tv_has_it(campaign, mayor, player, spectator, client):
    change_settings(campaign=campaign, options={"weapons": True, "own_groove": True})
    campaign.refresh_from_db()
    store_rules(locked=campaign, house=campaign.house_rules.with_ban("maneuvers", "house-howl", banned=True))
    player.refresh_from_db()
    sora, unfinished = approved(player), draft(player, name="Kei")
    fight = begun(sora, npc(campaign), FighterPick(fresh(mayor), 2, hidden=True))
    rules, home = reverse("hub:rules", args=[campaign.pk]), campaign.get_absolute_url()
    shared = [home, fight.get_absolute_url(), reverse("hub:print_gm_screen", args=[campaign.pk])]
    shared += [f"{rules}?q=were", f"{rules}maneuvers/house-wereolf/", f"{rules}maneuvers/house-bite/"]
    shared += [f"{rules}maneuvers/punch/", reverse("hub:search", args=[campaign.pk]) + "?q=were"]
    own = [url("build", unfinished, "concept"), url("advances", sora), url("export", sora, "json")]
    own += [url("pdf", sora, "a4"), reverse("hub:print_blank", args=[campaign.pk])]

    players, spectators = crawl(client_for(player.user), *own, *shared), crawl(client_for(spectator.user), *shared)
    tv = client.get(reverse("big_screen:screen", args=[switch_on(campaign=campaign).token])).text

    assert {url("build", unfinished, "traits"), f"{rules}maneuvers/", f"{rules}upgrades/"} <= players.keys()
    assert "Sora" in tv
    for address, text in (*players.items(), *spectators.items(), ("tv", tv)):
        assert not re.search("werewolf|house-(howl|spit|hide|pack|nose|hunger|moon|claws|night)", text, re.I), address


def test_a_player_has_the_rules_of_a_table_without_it_down_to_the_counts(campaign, gm_client, player_client):
    def pages():
        routes = [reverse(f"hub:{name}", args=[campaign.pk]) for name in ("rules", "house_rules")]
        return [player_client.get(route).text.partition("<main")[2].partition("</main")[0] for route in routes]

    before = pages()
    import_mayor(gm_client, campaign)

    assert pages() == before
    assert secrets(campaign) == EVERY_REF


def test_a_player_who_guesses_its_id_or_name_gets_nothing(campaign, mayor, player, player_client):
    sora = draft(player)
    command(player_client, sora, "take", id="house-bite")
    guesses = SORA.replace(maneuvers=[{"id": "house-bite"}, {"id": "Werewolf Howl"}]).as_json()
    data = {"once": uuid4(), "text": json.dumps(guesses)}

    preview = player_client.post(reverse("characters:import", args=[campaign.pk]), data)
    player_client.post(reverse("characters:import", args=[campaign.pk]), data | {"confirm": 1})

    assert fresh(sora).build == sora.build
    assert [problem.code for problem in preview.context["problems"]] == ["unknown-id", "unknown-id"]
    assert "mayor" not in preview.text.lower()
    assert secrets(campaign) == EVERY_REF


def test_the_npc_has_it_on_the_sheet_and_in_the_lab(campaign, mayor):
    cast = questions.contenders(campaign)[:2]

    assert mayor.sheet.moves["house-bite"].av.total == 13
    assert "house-bite" in json.dumps(questions.grid(campaign, cast, strength="rookie", fights=2).worlds)


def test_the_gm_sees_what_is_secret_and_revealing_takes_along_what_it_names(tab, campaign, mayor, player_client):
    assert tab("house_rules").text.count(">Secret<") == len(EVERY_REF)
    assert tab("rules_section", "maneuvers").text.count(">Secret<") == 2
    assert ">Secret<" in tab("rule", "upgrades", "house-spit").text

    reveal = tab("reveal_rule", "upgrades", "house-spit")
    assert reveal.text.count(">revealed<") == 2
    reveal.confirm()

    assert secrets(campaign) == EVERY_REF - {BITE, "upgrades/house-spit"}
    assert "Werewolf Bite" in player_client.get(reverse("hub:house_rules", args=[campaign.pk])).text


def test_what_is_made_secret_stays_so_through_a_change_a_copy_and_the_bin(tab, campaign):
    tab("new_rule", "attack").save(name="Bite", summary="Grr.", secret="on")
    tab("change_rule", "maneuvers", "house-bite").save(ap=2)
    tab("copy_rule", "maneuvers", "house-bite").save()
    tab("remove_rule", "maneuvers", "house-bite").confirm()
    assert secrets(campaign) == {"maneuvers/house-bite-ii"}

    restore(binned=campaign.binned.get())

    assert secrets(campaign) == {BITE, "maneuvers/house-bite-ii"}


def test_what_players_can_read_cannot_name_a_secret(tab, campaign, mayor):
    editor = tab("new_rule", "groove").send(name="Wyrm", summary="Teeth for all.", maneuvers=["house-bite"])

    assert "players can read Wyrm, so it cannot name Werewolf Bite, which is secret" in editor.text


def test_homebrew_can_be_made_secret_unless_a_player_has_it(tab, campaign, player):
    set_house_rules(campaign, maneuvers={"fang": DRAGON_FANG, "claw": DRAGON_FANG | {"name": "Claw"}})
    approved(player, maneuvers=[{"id": "fang"}])

    assert "it is on the sheet of Sora" in tab("hide_rule", "maneuvers", "fang").confirm().text
    tab("hide_rule", "maneuvers", "claw").confirm()

    assert secrets(campaign) == {"maneuvers/claw"}


def test_a_copy_for_a_player_is_refused_and_a_players_import_reveals(campaign, mayor, gm_client):
    assert "Reveal Werewolf Bite" in told(post(gm_client, "clone", mayor))
    assert campaign.fighters.count() == 1

    assert "house-bite" in import_mayor(gm_client, campaign, whose="unclaimed").sheet.moves


@pytest.mark.parametrize("mode", ["merge", "both", "replace"])
def test_a_pack_carries_its_secrets_and_reveals_none_of_ours(tab, campaign, mayor, mode):
    pack = json.loads(tab("export_rules").text)
    assert set(pack["house_rules"]["secret"]) == EVERY_REF
    pack["house_rules"]["entries"]["maneuvers"]["fang"] = DRAGON_FANG
    pack["house_rules"]["secret"] = ["maneuvers/fang"]

    tab("import_rules").upload(json.dumps(pack).encode(), mode).confirm()

    assert secrets(campaign) == EVERY_REF | {"maneuvers/fang"}


@pytest.fixture
def stored_by_the_first_release(campaign, player):
    """Bite is the NPC's alone, and Spit is a deleted NPC's. Sora has Hide too, and wishes for Howl."""
    set_house_rules(campaign, **HOMEBREW)
    fighters.delete_fighter(fighter=npc(campaign, MAYOR))
    npc(campaign, MAYOR, maneuvers=[{"id": "house-bite"}, {"id": "house-howl"}], motivation="house-hunger")
    sora = approved(player, traits=[{"id": "house-hide"}])
    advances.wish_for(fighter=sora, order=Order(purchase=Purchase(maneuver="house-howl")))


def test_the_migration_hides_what_only_npcs_hold(campaign, stored_by_the_first_release):
    name = "0002_secret_homebrew"
    apps = MigrationLoader(connection).project_state(("hub", name)).apps

    import_module(f"thrash_site.hub.migrations.{name}").hide_what_only_npcs_hold(apps, None)

    assert secrets(campaign) == {BITE, "upgrades/house-spit", "motivations/house-hunger"}


def test_an_old_export_gets_its_secrets_and_a_new_one_keeps_what_was_revealed(gm, stored_by_the_first_release):
    copy = imported(exported(gm.campaign), gm.user)
    assert secrets(copy) == {"motivations/house-hunger"}  # the bin stays behind, and Spit names Bite

    store_rules(locked=copy, house=copy.house_rules.revealing(EVERY_REF))

    assert secrets(imported(exported(copy), gm.user)) == set()


def test_the_gms_pages_know_an_npcs_secrets(campaign, mayor, gm_client, player):
    change_settings(campaign=campaign, options={"weapons": True, "own_groove": True})
    campaign.refresh_from_db()
    traits = [{"id": "house-hide"}, {"id": "house-pack"}, {"id": "house-nose"}]
    held = {"motivation": "house-hunger", "foci": ["house-moon"], "groove": "house-night", "traits": traits}
    boss = npc(campaign, MAYOR, name="Boss", maneuvers=[{"id": "house-claws"}], techniques={"melee": 3}, **held)

    sheet = gm_client.get(url("sheet", boss))
    roll = gm_client.get(reverse("characters:new_check", args=[campaign.pk]), {"who": boss.pk})
    fight = begun(approved(player), boss)
    paper = [url("pdf", boss, "a4"), url("export", boss, "markdown")]
    pages = crawl(gm_client, boss.get_absolute_url(), fight.get_absolute_url(), *paper)

    assert sheet.context["problems"] == []
    assert all(f"Werewolf {name}" in sheet.text for name in ("Hunger", "Moon", "Night", "Hide", "Pack", "Claws"))
    assert "Werewolf Pack" in pages[paper[0]]
    assert "Werewolf Hunger" in pages[paper[1]]
    assert "Werewolf Nose" in roll.text
