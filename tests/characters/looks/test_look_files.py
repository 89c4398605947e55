"""A look in a build, a fighter file and a post."""

import json

import pytest

from campaigns.rulebook import core_rulebook
from characters.figures import Look
from characters.rules import Pick
from characters.rules.files import Unreadable, read_fighter, write_fighter, write_markdown
from characters.rules.looks import as_chosen, look_of
from tests.characters.factories import SORA

GIANT = Look(build="giant", hair="mohawk", main="#123456", element="fire")


def read(look):
    return read_fighter(json.dumps(SORA.as_json() | {"look": look}))


def test_a_build_with_no_look_is_written_as_before_and_wears_its_colours():
    sora = SORA.replace(profile={"color": "#aa00ff", "accent": "#00ffaa", "style": "Sumo"})

    assert "look" not in sora.as_json()
    assert (look_of(sora).main, look_of(sora).accent, look_of(sora).stance) == ("#aa00ff", "#00ffaa", "sumo")


def test_a_look_comes_back_from_a_file_and_needs_no_approval():
    dressed = SORA.replace(look=as_chosen(GIANT))

    file = read_fighter(write_fighter(dressed, core_rulebook()))

    assert (file.build.look, look_of(file.build), file.notices) == (dressed.look, GIANT, ())
    assert dressed.numbers_digest() == SORA.numbers_digest()


def test_a_file_may_name_a_few_parts_as_people_spell_them():
    file = read({"Hair": "Mohawk", "hair color": "Dark Brown", "main": "#AA00FF"})

    changes = {"hair": "mohawk", "hair_colour": "dark-brown", "main": "#aa00ff"}
    assert (look_of(file.build), file.notices) == (look_of(SORA).model_copy(update=changes), ())


def test_parts_that_this_version_lacks_are_named_and_kept():
    file = read({"build": "giant", "outfit": "spacesuit", "extras": ["scarf", "jetpack"], "tail": "fox"})

    look = look_of(file.build)
    assert (look.build, look.outfit, look.extras) == ("giant", look_of(SORA).outfit, ("scarf",))
    assert [each.split("has no ")[1].split(",")[0] for each in file.notices] == [
        "outfit “spacesuit”",
        "extra “jetpack”",
        "part called “tail”",
    ]
    assert "spacesuit" in write_fighter(file.build, core_rulebook())


def test_a_look_in_words_is_left_out_with_a_notice_and_a_broken_one_is_refused():
    assert "Words go in “profile”" in read("Tall and thin").notices[0]
    with pytest.raises(Unreadable, match="“look” › “hair” should be text"):
        read({"hair": {"length": 3}})


@pytest.mark.parametrize(
    ("owned", "chosen", "carried"),
    [((), "katana", "none"), (("staff",), "none", "staff"), (("staff", "whip"), "whip", "whip")],
)
def test_a_fighter_carries_only_a_weapon_that_they_own(owned, chosen, carried):
    build = SORA.replace(maneuvers=[Pick(id=id) for id in owned], look={"weapon": chosen})

    assert look_of(build).weapon == carried


def test_a_look_travels_in_an_import_code_even_if_the_post_is_edited():
    post = write_markdown(SORA.replace(look=as_chosen(GIANT)), core_rulebook())

    edited = read_fighter(post.replace("Sora", "Kira")).build

    assert (edited.name, look_of(edited)) == ("Kira", GIANT)
