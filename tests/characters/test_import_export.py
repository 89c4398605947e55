import json
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.rulebook import HouseRules
from campaigns.services import add_homebrew
from characters.models import Fighter
from tests.characters.factories import SORA, approved
from tests.characters.pages import fresh, give, post, url

TAIL = {"name": "Tail Whip", "summary": "A swipe.", "tier": "support", "ap": 2, "av": "best + kick", "damage": "6"}
PASTED = "Name: Kei\nAGI 5  STA 4  STR 4\nINT 3  PRE 4  WIL 5\n* Kick - 7\nHealth: 99\nLikes long walks %% maybe"


def send(client, campaign, **data):
    return client.post(
        reverse("characters:import", args=[campaign.pk]), {"once": uuid4(), "whose": "unclaimed", **data}
    )


def test_a_grown_fighter_goes_to_another_campaign_whole(gm, player, player_client, other_campaign, outsider_client):
    sora = approved(player, name="竜 Ryū <&>")
    give(gm, sora, advances=1)
    post(player_client, "order", sora, technique="kick", then="buy", price=1, destiny=0)
    export = player_client.get(url("export", sora, "json"))

    preview = send(outsider_client, other_campaign, file=SimpleUploadedFile("r.json", export.text.encode("utf-16")))
    assert "Legal in this campaign" in preview.text
    assert not other_campaign.fighters.exists()
    send(outsider_client, other_campaign, text=preview.context["form"]["text"].value(), confirm=1)

    assert export.headers["Content-Disposition"].startswith('attachment; filename="Ryu.json"')
    assert other_campaign.fighters.get().build == fresh(sora).build


def test_a_paste_shows_what_was_not_understood_and_what_differs(campaign, player_client):
    page = send(player_client, campaign, text=PASTED + "\nQwerty uiop").text

    assert "gives Health as 99. It comes to 39" in page
    assert "Qwerty uiop" in page.split("Not understood")[1].split("</ul>")[0]


def test_an_unreadable_sheet_names_the_cause_and_stays_in_the_box(campaign, player_client):
    page = send(player_client, campaign, text=PASTED.replace("WIL 5", ""), confirm=1)

    assert "Will" in page.context["form"].errors["text"][0]
    assert "AGI 5" in page.text
    assert not Fighter.objects.exists()


def test_a_file_past_the_limit_is_refused(campaign, player_client):
    page = send(player_client, campaign, file=SimpleUploadedFile("big.json", b" " * 2_000_000))

    assert "1 MB" in page.context["form"].errors["file"][0]


def test_homebrew_comes_along_only_when_the_gm_imports(
    campaign, gm_client, player_client, other_campaign, outsider, outsider_client
):
    outsider.campaign = add_homebrew(campaign=other_campaign, house=HouseRules(entries={"maneuvers": {"tail": TAIL}}))
    lizard = approved(outsider, maneuvers=[*SORA.maneuvers, {"id": "tail"}])
    text = outsider_client.get(url("export", lizard, "json")).text

    assert "Tail Whip is homebrew that this campaign does not have" in send(player_client, campaign, text=text).text
    send(player_client, campaign, text=text, confirm=1, homebrew="on")
    assert "tail" not in Fighter.objects.get(campaign=campaign).sheet.moves

    send(gm_client, campaign, text=text, confirm=1, homebrew="on")
    assert Fighter.objects.get(campaign=campaign, owner=None).sheet.moves["tail"].av.total == 11


def test_a_post_for_a_forum_is_shown_ready_to_copy(player, player_client):
    sora = approved(player)

    assert "[b]" in player_client.get(url("export", sora, "bbcode")).text
    assert "Sky Lantern" in player_client.get(url("export", sora, "markdown")).context["text"]


def test_the_gms_preview_has_the_homebrew_that_would_come_along(campaign, gm_client, player_client):
    homebrew = HouseRules(entries={"maneuvers": {"house-tail": TAIL}}).model_dump(mode="json")
    text = json.dumps(SORA.replace(maneuvers=[{"id": "house-tail"}]).as_json() | {"homebrew": homebrew})

    gms, players = (send(client, campaign, text=text).context for client in (gm_client, player_client))

    assert (gms["problems"], gms["sheet"].moves["house-tail"].name) == ((), "Tail Whip")
    assert [each.code for each in players["problems"]] == ["unknown-id"]
