import re
from uuid import uuid4

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.services import change_settings
from characters.models import Fighter
from characters.rules import review
from characters.rules.ready import quick_starts
from tests.characters.factories import approved, draft
from tests.characters.pages import command, fresh, post, url
from tests.support.screens import assert_accessible

MOVES = ["ki-blast", "rising-uppercut", "spinning-multi-kick"]
MOST_TAPS = 15
COUNT_TAPS = "addEventListener('pointerdown', () => { sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1 }, true)"


def describe(client, campaign, **changes):
    data = {"once": uuid4(), "archetype": "all-rounder", "style": "karate", "moves": MOVES} | changes
    return client.post(reverse("characters:describe", args=[campaign.pk]), data)


def test_from_the_campaigns_home_to_the_gm_in_few_taps(campaign, screens, player):
    phone = screens.phone(player.user)
    phone.add_init_script(COUNT_TAPS)
    phone.goto(campaign.get_absolute_url())

    phone.get_by_role("link", name="A new challenger").tap()
    phone.get_by_role("link", name="Describe your fighter").tap()
    phone.get_by_role("radio", name="All-rounder").tap()
    phone.get_by_role("radio", name="Karate").tap()
    for move in ("fireball", "dragon punch", "hurricane kick"):
        phone.get_by_role("checkbox", name=move).tap()
    expect(phone.get_by_role("checkbox", name="piledriver")).to_be_disabled()
    assert_accessible(phone)
    phone.get_by_role("button", name="Make my fighter").tap()

    expect(phone.get_by_role("heading", name="Meet your fighter")).to_be_visible()
    assert_accessible(phone)
    rolled = Fighter.objects.get().build
    phone.get_by_role("button", name="Roll a new name for Ki Blast").tap()
    expect(phone.get_by_label("Ki Blast", exact=True)).not_to_have_value(rolled.pick("ki-blast").name)
    phone.get_by_label("Name", exact=True).tap()
    phone.get_by_label("Name", exact=True).fill("Ayame")
    phone.get_by_role("button", name="Send to the GM").tap()

    expect(phone.get_by_role("heading", name="Sent to the GM")).to_be_visible()
    assert int(phone.evaluate("sessionStorage.taps")) == 11 <= MOST_TAPS  # two of them by choice
    ayame = Fighter.objects.get()
    assert (ayame.name, ayame.owner, bool(ayame.submitted)) == ("Ayame", player.user, True)
    assert (review(ayame.build, ayame.rulebook).problems, ayame.build.look) == ((), rolled.look)
    assert [pick.id for pick in ayame.build.maneuvers[:3]] == MOVES


def test_back_and_the_same_answers_make_no_second_fighter(campaign, screens, player):
    phone = screens.phone(player.user)
    phone.goto(f"{reverse('characters:describe', args=[campaign.pk])}?archetype=zoner&style=karate")

    for _ in range(2):
        phone.get_by_role("button", name="Make my fighter").tap()
        expect(phone.get_by_role("heading", name="Meet your fighter")).to_be_visible()
        phone.go_back()

    assert Fighter.objects.count() == 1


def test_searching_as_you_type_in_the_builder_and_the_shop(screens, player):
    sora, phone = approved(player), screens.phone(player.user)
    phone.goto(url("advances", sora))
    phone.get_by_label("Search the shop").press_sequentially("piledriver")
    expect(phone.locator(".wares h3").first).to_have_text("Leaping Power Throw")

    Fighter.objects.update(approved=None)
    phone.goto(url("build", sora, "traits"))
    phone.get_by_label("Search what you can add").press_sequentially("armour")
    expect(phone.locator(".ware")).to_have_count(1)
    phone.get_by_role("button", name="Take Body Hardening").tap()
    expect(phone.locator("#held")).to_contain_text("Body Hardening")
    expect(phone.get_by_label("Search what you can add")).to_have_value("armour")
    assert_accessible(phone)
    phone.get_by_label("Search what you can add").clear()
    expect(phone.get_by_role("button", name="Take Energy Block")).to_be_visible()


def test_a_double_tap_makes_one_fighter(campaign, player_client):
    key = uuid4()

    first, second = (describe(player_client, campaign, once=key) for _ in range(2))

    assert (Fighter.objects.count(), first.url) == (1, second.url)


def test_going_back_and_answering_otherwise_does_not_give_the_first_fighter(campaign, player_client):
    key = uuid4()

    for style in ("karate", "judo"):
        describe(player_client, campaign, once=key, style=style)

    assert {each.build.profile.style for each in Fighter.objects.all()} == {"Karate", "Judo"}


def test_what_the_campaign_forbids_says_why_and_keeps_the_answers(campaign, player_client):
    change_settings(campaign=campaign, options={"no_ki": True, "starting_level": 0})

    banned = describe(player_client, campaign, moves=MOVES[:2])
    too_many = describe(player_client, campaign, moves=[*MOVES[1:], "hurl"])
    armed = describe(player_client, campaign, moves=[], style="kenjutsu")

    assert "this campaign has no Ki maneuvers" in str(banned.context["form"].errors)
    assert re.search(r'value="rising-uppercut"\s+checked', banned.text)
    assert "Pick at most 2 moves." in too_many.text
    assert "does not allow that style" in armed.text
    assert not Fighter.objects.exists()


def test_rules_that_no_fighter_can_meet_are_named(campaign, player_client):
    change_settings(campaign=campaign, options={"least_skills": 20, "least_hooks": 20})

    assert "This campaign asks for at least" in describe(player_client, campaign).text
    assert not Fighter.objects.exists()


def test_each_roll_changes_one_thing_and_leaves_the_fighter_with_the_gm(campaign, player_client):
    describe(player_client, campaign, once="00000000-0000-0000-0000-000000000001")
    fighter = Fighter.objects.get()
    post(player_client, "submit", fighter)

    def parts():
        build = fresh(fighter).build
        shout = build.pick("ki-blast").name
        return {"name": build.name, "win_quote": build.profile.win_quote, "look": build.look, "move:ki-blast": shout}

    for number, field in enumerate(parts(), 2):
        before = parts()
        command(player_client, fighter, "roll", field=field, once=f"00000000-0000-0000-0000-{number:012}")
        assert [name for name, value in parts().items() if value != before[name]] == [field]
    assert fresh(fighter).submitted
    assert command(player_client, fighter, "roll", field="move:gone", once=uuid4()).status_code == 409


def test_described_again_they_are_the_same_person_with_other_moves(campaign, player_client):
    overview = player_client.get(describe(player_client, campaign).url)
    before = Fighter.objects.get()
    again = player_client.get(f"{url('describe_again', before)}?{overview.context['description']}")
    assert [tile.entry.id for tile in again.context["form"].tiles() if tile.is_chosen] == MOVES

    post(player_client, "describe_again", before, archetype="grappler", style="judo", moves=["ki-blast", "hurl"])

    after = Fighter.objects.get()
    assert (after.name, after.look, after.build.profile.concept) == (
        before.name,
        before.look,
        "Grappler, trained in Judo",
    )
    assert after.build.pick("ki-blast").name == before.build.pick("ki-blast").name
    assert [pick.id for pick in after.build.maneuvers[:3]] == ["ki-blast", "hurl", "power-throw"]


def test_an_approved_fighter_is_not_described_again(player, player_client):
    sora = approved(player)

    post(player_client, "describe_again", sora, archetype="grappler", style="judo")

    assert fresh(sora).draft == sora.build


def test_the_gm_describes_an_npc(campaign, gm_client):
    overview = gm_client.get(describe(gm_client, campaign, whose="npc").url)

    assert Fighter.objects.get().is_npc
    assert "See the sheet" in overview.text


def test_a_quick_start_under_another_name_has_another_quote(campaign, player_client):
    new = reverse("characters:new", args=[campaign.pk])
    for name in ("", "Ayame"):
        player_client.post(new, {"once": uuid4(), "start": "all-rounder", "name": name})

    harus = quick_starts()[0].profile.win_quote
    assert [each.build.profile.win_quote == harus for each in Fighter.objects.all()] == [False, True]


def test_the_look_editor_leads_back_to_the_overview(player, player_client):
    sora = draft(player)

    assert url("build", sora, "overview") in player_client.get(url("look", sora), {"from": "overview"}).text
