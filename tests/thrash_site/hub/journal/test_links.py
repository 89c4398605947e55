"""`[[Links]]` and @mentions find their way, whatever is renamed, binned or moved to another server."""

import pytest
from django.db.models import Value
from django.utils.html import strip_tags

from campaigns.models import Binned, Campaign, GameSession
from characters.models import Fighter, Hook
from tests.characters.factories import GOROU, approved, npc
from tests.characters.story.scenes import grant
from tests.combat.roster.desk import on_roster
from tests.support.queries import queries_of
from tests.thrash_site.hub.journal.desk import change, links_of, url, write
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.bin.services import restore
from thrash_site.hub.journal.markdown import as_text
from thrash_site.hub.journal.models import NameKey, Note
from thrash_site.hub.journal.rendering import Renderer, render
from thrash_site.hub.journal.services import delete_note
from thrash_site.hub.journal.wikilinks import MOST_LINKS, link_to, name_key


def shown(note, member):
    return links_of(Renderer(member).note(Note.objects.get(pk=note.pk)))


def test_every_way_of_writing_a_link(gm):
    tetsu, old, thug = (write(gm, title).get_absolute_url() for title in ("Old Man Tetsu", "Old", "Thug #2"))

    for typed, address, words, whole in [
        ("[[old man  TETSU]]", tetsu, "old man  TETSU", "old man  TETSU"),
        ("[[Old Man Tetsu|the cook]]", tetsu, "the cook", "the cook"),
        ("[[Old Man Tetsu#His past]]", f"{tetsu}#h-his-past", "Old Man Tetsu › His past", "Old Man Tetsu › His past"),
        ("[[#Debts|below]]", "#h-debts", "below", "below"),
        ("[[Thug #2]]", thug, "Thug #2", "Thug #2"),
        ("Ask @Old Man Tetsu's son.", tetsu, "Old Man Tetsu", "Ask Old Man Tetsu's son."),
        ("**@old_man_tetsu**", tetsu, "Old Man Tetsu", "Old Man Tetsu"),
        ("@Old friends", old, "Old", "Old friends"),
        ("|a|\n|-|\n|[[Old\\|him]]|", old, "him", "a him"),
    ]:
        html = render(typed, gm)
        assert (links_of(html), strip_tags(html).split()) == ([(address, words)], whole.split()), typed
    for typed in ("`[[Old]]`", "me@Old.example", r"\[[Old]]", "![[Old]]", "[@Old](https://a.test)", "@Nobody", "[[ ]]"):
        assert 'class="link' not in render(typed, gm), typed
    assert render("[[Old|<b>]] @Old", None) == "<p>&lt;b&gt; Old</p>\n"
    assert as_text("See [[Old Man Tetsu|the cook]] and [[Old]].") == "See the cook and Old."
    assert len(links_of(render("[[Old]] " * 1500, gm))) == MOST_LINKS


def test_a_plain_text_has_links_and_line_breaks_and_no_markdown(gm):
    html = render("1. *Star* beat [[Session 1]] <b>\nand left.", gm, plain=True)

    assert strip_tags(html) == "1. *Star* beat Session 1 &lt;b&gt;\nand left.\n"
    assert (links_of(html), html.count("<br>")) == ([(url("session", gm, 1), "Session 1")], 1)


@pytest.mark.parametrize(
    "name", ["Ryū", "Ryu\u0304", "ΟΔΟΣ", "İz", "竜　Ｘ", "Tetsu’s\xa0 bar", "a|b [c]_d", "Mr. Big"]
)
def test_python_and_the_database_agree_on_a_name(gm, name):
    note = write(gm, name)

    assert Campaign.objects.values_list(NameKey(Value(name)), flat=True).get() == name_key(name)
    for mention in (False, True):
        assert [address for address, _ in links_of(render(link_to(name, mention=mention), gm))] == [
            note.get_absolute_url()
        ]


def test_links_lead_to_every_kind_of_thing_and_survive_its_rename(gm, player):
    sora, boss, thug = approved(player), npc(gm.campaign, name="Zanzo"), on_roster(gm.campaign)
    hook, place = grant(gm, sora), write(gm, "The docks")
    Hook.objects.filter(pk=hook.pk).update(name="The debt")
    night = GameSession.objects.create(campaign=gm.campaign, number=5, title="Finals")
    note = write(gm, "Index", f"@Sora [[Zanzo]] [[{thug}]] [[Sora/The debt]] [[Finals]] [[The docks]] [[The docks|x]]")
    addresses = [each.get_absolute_url() for each in (sora, boss, thug, hook, night, place, place)]
    assert [address for address, _ in shown(note, gm)] == addresses

    for number, fighter in enumerate((sora, boss)):
        fighter.set_build(fighter.build.model_copy(update={"name": f"New {number}"}))
        fighter.save()
    for number, row in enumerate((thug, hook), 2):
        type(row).objects.filter(pk=row.pk).update(name=f"New {number}")
    GameSession.objects.update(title="Endgame")
    change(gm, place, title="Pier 9")
    change(gm, place, title="Pier 10")

    names = ["New 0", "New 1", "New 2", "New 3", "Endgame", "Pier 10", "x"]
    assert shown(note, gm) == list(zip(addresses, names, strict=True))
    copy = imported(exported(gm.campaign), gm.user)
    there = shown(copy.notes.get(title="Index"), copy.members.get())
    assert [words for _, words in there] == names
    assert all(str(copy.pk) in address for address, _ in there)
    assert len(queries_of(lambda: render(note.body, gm))) == 2


def test_a_link_stays_with_what_it_meant_when_another_takes_the_name(gm):
    early = write(gm, "Early", "[[The Mask]]")
    first = write(gm, "The Mask")
    late = write(gm, "Late", "[[The Mask]]")
    change(gm, first, title="Zanzo")
    second = write(gm, "The Mask")

    assert (
        shown(early, gm) == shown(change(gm, late, body="[[The Mask]]!"), gm) == [(first.get_absolute_url(), "Zanzo")]
    )
    assert shown(write(gm, "New", "[[The Mask]]"), gm) == [(second.get_absolute_url(), "The Mask")]
    copy = imported(exported(gm.campaign), gm.user)
    assert shown(copy.notes.get(title="Late"), copy.members.get())[0][1] == "Zanzo"


def test_a_kind_before_the_name_chooses_between_namesakes(gm, player):
    sora, note = approved(player), write(gm, "Sora")

    assert links_of(render("[[Sora]] [[Fighter/Sora]] [[NPC/Sora]]", gm)) == [
        (note.get_absolute_url(), "Sora"),
        (sora.get_absolute_url(), "Sora"),
    ]


def test_a_link_goes_to_the_bin_and_back(gm):
    place = write(gm, "The docks")
    note = write(gm, "Index", "[[The docks]]")
    place = change(gm, place, title="Pier 9")

    delete_note(member=gm, note=place, seen=place.stamp)
    assert shown(note, gm) == []
    restore(binned=Binned.objects.get())
    assert shown(note, gm) == [(place.get_absolute_url(), "Pier 9")]


def test_a_link_to_nothing_offers_to_write_it(player, player_client, spectator):
    html = render("[[Black Lotus#Goals|them]]", player)
    address = f"{url('write_note', player)}?title=Black+Lotus"

    assert f'href="{address}"' in html
    assert player_client.get(address).context["form"]["title"].value() == "Black Lotus"
    assert render("[[Black Lotus]]", spectator) == '<p><span class="link missing">Black Lotus</span></p>\n'


def test_a_link_to_a_secret_is_a_link_to_nothing(gm, player, other_player):
    text = "[[Zanzo]] @Zanzo [[NPC/Zanzo]] [[Plot]] [[Sora/Plot]] [[Feud]] [[Thugs]] [[The killer]] [[Tetsu]]"
    sora, gorou, tetsu = approved(player), approved(other_player, GOROU), write(gm, "Tetsu")
    before = render(text, player)

    npc(gm.campaign, name="Zanzo")
    Hook.objects.create(fighter=sora, kind="dangerous-rival", name="Plot", secret=True)
    Hook.objects.create(fighter=gorou, kind="dangerous-rival", name="Feud")
    type(thugs := on_roster(gm.campaign)).objects.filter(pk=thugs.pk).update(name="Thugs")
    write(gm, "Tetsu", secret=True)
    change(gm, write(gm, "The killer", secret=True), title="The cook", secret=False)
    Fighter.objects.filter(is_npc=True).update(name="The Host")

    assert render(text, player) == before
    assert links_of(before) == [(tetsu.get_absolute_url(), "Tetsu")]
    assert len(links_of(render(text, gm))) == 9
