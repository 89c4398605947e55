import pytest
from django.urls import reverse

from campaigns import services
from campaigns.forms import SettingsForm
from campaigns.languages import Language
from tests.characters.factories import SORA, approved
from tests.thrash_site.hub.journal.desk import text_of, titles, write
from thrash_site.hub.search.services import search


def speak(member, language):
    member.campaign = services.change_settings(campaign=member.campaign, options={}, language=language)


@pytest.mark.parametrize(
    ("language", "written", "asked"),
    [
        ("spanish", "luces", "luz"),
        ("spanish", "luchadoras", "luchadores"),
        ("spanish", "corrió", "corriendo"),
        ("portuguese", "campeões", "campeão"),
        ("portuguese", "campeões", "campeao"),
        ("portuguese", "finais", "final"),
        ("french", "l’épée", "epees"),
        ("german", "Häuser", "Hauses"),
        ("russian", "драконами", "драконы"),
    ],
)
def test_words_match_by_their_stem_in_the_campaigns_language(player, language, written, asked):
    write(player, "One", f"1 {written} 2")
    write(player, "Other", f"3 {asked} 4")
    assert titles(player, asked) == ["Other"]

    speak(player, language)

    for query in (asked, written):
        assert {text_of(hit.snippet) for hit in search(player, query).hits} == {f"1 [{written}] 2", f"3 [{asked}] 4"}


def test_every_language_offered_can_be_searched_in(player):
    write(player, "Tetsu’s noodles")

    for language in Language:
        speak(player, language)
        assert titles(player, "noodles") == ["Tetsu’s noodles"], language


def test_the_gm_chooses_the_language_in_the_settings(gm, gm_client):
    form = {field.name: field.value() for field in SettingsForm(campaign=gm.campaign) if field.value() is not None}
    form |= {f"initial-{name}": value for name, value in form.items()}

    gm_client.post(reverse("hub:settings", args=[gm.campaign_id]), form | {"language": "spanish"})

    gm.campaign.refresh_from_db()
    assert gm.campaign.language == "spanish"


@pytest.mark.parametrize(
    ("body", "query", "snippet"),
    [
        ("어제 김민준은 이겼다", "민준", "어제 김[민준]은 이겼다"),
        ("어제 김민준은 이겼다", '"어제 김민준"', "[어제] [김민준]은 이겼다"),
        ("นายสมศักดิ์ชนะ", "สมศักดิ์", "นาย[สมศักดิ์]ชนะ"),
    ],
)
def test_a_name_is_found_inside_korean_and_thai(player, body, query, snippet):
    write(player, "A note", body)
    write(player, "Another", "준민 ศักดิ์สม สมศึกดี")

    assert [text_of(hit.snippet) for hit in search(player, query).hits] == [snippet]


def test_letters_that_unfold_into_phrases_do_not_overflow_the_index(player):
    look, history = (
        " ".join(f"{chr(0xA000 + n % 100)}{chr(start + n // 100)}ﷺﷺﷺﷺ" for n in range(4280))
        for start in (0xA100, 0xA200)
    )
    approved(player, profile=SORA.profile.replace(look=look, history=history))

    assert titles(player, "sora", only="Fighters") == ["Sora"]


@pytest.mark.parametrize("asked", ["O'Neil", "O’Neil", "oneil"])
def test_either_apostrophe_finds_both(player, asked):
    write(player, "O'Neil")
    write(player, "O’Neil")

    assert sorted(titles(player, asked)) == ["O'Neil", "O’Neil"]
