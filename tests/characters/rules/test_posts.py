"""A fighter posted on a forum comes back whole, and with any edit that was made to the post."""

import base64
import html
import re
import textwrap
import zlib
from pathlib import Path
from random import Random

import pytest
from markdown_it import MarkdownIt

from campaigns.rulebook import ATTRIBUTES
from campaigns.rulebook.modules import modules
from characters.rules import make_sheet, review
from characters.rules.build import Pick, Purchase
from characters.rules.files import (
    Unreadable,
    paste,
    read_fighter,
    read_paste,
    write_bbcode,
    write_fighter,
    write_markdown,
)
from characters.rules.files.import_code import CAPTION
from characters.rules.growth import grow
from characters.rules.random_fighter import random_fighter
from tests.characters.rules.fighters import HOMEBREW, juno, rules
from tests.thrash_site.modules.random_play import parts

either_post = pytest.mark.parametrize("write", [write_markdown, write_bbcode])
SCRAPS = [  # of awkward text
    *"\n\t\"'“”‹›［］[]*_`\\|<>#&:;,.()é김🔥\u200b\u2028\x1b\x1f",
    *(
        "\r\n",
        "\n\n\n",
        "  ",
        " of ",
        "[/b]",
        "[/code]",
        "```",
        "&amp;",
        "<!--",
        "[edit]",
        "\nTHRASH1:eNo=.\n",
        CAPTION,
    ),
    *("Kick 9", "Ki 4", "\nAgility: 1", "Thrash fighter ·", "Effects: ", '\n"format": 1', "Sweep", "Comet"),
]


def awkward(rng, most=6):
    return "".join(rng.choices(SCRAPS, k=rng.randint(1, most)))[:70]


def grown(seed):
    """A fighter with purchases of every kind, homebrew, a module's data, and awkward text wherever text can be."""
    rng = Random(seed)
    on = [list(modules())[seed % len(modules())]]
    rulebook = rules(HOMEBREW, weapons=seed % 2 == 0, ultimates=True).with_modules(on)
    build = random_fighter(rulebook, rng.randint(1, 4), rng)
    for outfit in parts(on, "outfit"):
        build = outfit(rng, build, rulebook)
    build = build.replace(
        name=f"A{awkward(rng)}",
        motivation_note=awkward(rng),
        maneuvers=[pick.replace(name=rng.choice(["", "Twin", awkward(rng)])) for pick in build.maneuvers],
        traits=[*(trait.replace(note=awkward(rng)) for trait in build.traits), {"id": "poverty", "note": awkward(rng)}],
        profile={"color": "#12ab34", **{id: awkward(rng, 12) for id in ("history", "look", "age", "win_quote")}},
    )
    purchases = [
        (Purchase(attribute=rng.choice(ATTRIBUTES)), None),
        (Purchase(technique="kick"), None),
        (Purchase(maneuver="kick-9"), Pick(id="kick-9", name=awkward(rng))),
        (Purchase(maneuver="ki-blast"), None),
        (Purchase(upgrade="spicy", on="kick"), None),
        (Purchase(trait="juggling", note=awkward(rng)), None),
        (Purchase(buy_off="poverty"), None),
    ]
    for purchase, pick in rng.sample(purchases, rng.randint(3, len(purchases))):
        build = grow(build, rulebook, purchase, pick)
    return build.replace(power_level=build.power_level + 1), rulebook


def grown_juno():
    build = juno().replace(profile={"history": "One.\nTwo “three” [four].", "color": "#12ab34"})
    for purchase in (Purchase(technique="kick"), Purchase(maneuver="kick-9"), Purchase(trait="juggling")):
        build = grow(build, rules(HOMEBREW), purchase)
    return build


@pytest.mark.parametrize("seed", range(24))
def test_a_grown_fighter_comes_back_the_same_from_every_form(seed):
    build, rulebook = grown(seed)
    for write in (write_fighter, write_markdown, write_bbcode):
        exported = write(build, rulebook)
        back = read_fighter(exported.encode(), rules(weapons=rulebook.options.weapons))

        assert back.build.replace(options=()) == build
        assert make_sheet(back.build, back.rulebook) == make_sheet(build, rulebook)
        assert review(back.build, back.rulebook) == review(build, rulebook)
        assert write_fighter(back.build, back.rulebook) == write_fighter(build, rulebook)
        assert (back.notices, back.differences, back.not_understood, back.unknown_moves) == ((), (), (), ())


@either_post
@pytest.mark.parametrize("seed", range(8))
def test_an_edit_to_one_rank_changes_that_rank_and_nothing_else(write, seed):
    build, rulebook = grown(seed)
    will = build.attributes["will"]

    back = read_fighter(write(build, rulebook).replace(f"· Will {will}", f"· Will {will + 1}"))

    assert back.build.replace(options=()) == build.replace(attributes=build.attributes | {"will": will + 1})
    assert "was changed after it was exported" in back.notices[0]
    assert back.unknown_moves == ()


@either_post
def test_no_edit_to_a_number_is_ignored(write):
    post = write(grown_juno(), rules(HOMEBREW))
    whole, ignored = read_fighter(post).build, []
    numbers = list(re.finditer(r"(?<![=\d])\d+", post.partition(CAPTION)[0]))
    for number in numbers[write is write_bbcode :: 2]:  # between them, the two forms try every one
        line = post.count("\n", 0, number.start()) + 1
        back = read_fighter(f"{post[: number.start()]}{int(number[0]) + 1}{post[number.end() :]}")
        remarked = {*(each.line for each in (*back.differences, *back.unknown_moves))}
        if back.build == whole and line not in remarked | {each.number for each in back.not_understood}:
            ignored.append(post.split("\n")[line - 1])

    assert len(numbers) > 80
    assert ignored == []


def test_moves_and_traits_can_be_added_changed_and_struck_out_by_hand():
    build = grown_juno()
    post = write_markdown(build, rules(HOMEBREW))
    post = re.sub(r"- \*\*Sweep.*", "- Takedown", post).replace("Homing", "Swift").replace("×2", "×3")

    back = read_fighter(post.replace("Kick → Dive Kick", "Punch → Dive Kick")).build

    assert [pick.key for pick in back.maneuvers] == ["ki-blast", "dive-kick", "fuse", "finale", "kick-9", "takedown"]
    assert back.pick("ki-blast").upgrades == ("swift",)
    assert [part.use for part in back.pick("fuse").parts] == ["punch", "dive-kick"]
    assert {trait.id: trait.ranks for trait in back.traits}["body-hardening"] == 3
    assert (back.advances, back.profile) == (build.advances, build.profile)


def as_shown(post):
    """What a reader copies from the page."""
    if "[/b]" in post:
        return re.sub(r"\[[^\]]*\]", "", post)
    return html.unescape(re.sub(r"<[^>]*>", "", MarkdownIt().render(post)))


@either_post
@pytest.mark.parametrize(
    "posted",
    [
        as_shown,
        lambda post: f"Here is my fighter\n\n{post}\nSee you on Friday",
        lambda post: textwrap.indent(post, "> ", lambda line: True),
        lambda post: re.sub(r"[A-Za-z0-9+/]{50}", "\\g<0>\n", post).replace("\n", "\r\n"),
    ],
    ids=["copied from the page", "among other words", "quoted", "wrapped"],
)
def test_what_forums_do_to_a_post_changes_nothing(write, posted):
    back = read_paste(posted(write(grown_juno(), rules(HOMEBREW))))

    assert (back.build, back.notices, back.differences) == (grown_juno(), (), ())
    assert {line.text for line in back.not_understood} <= {"Here is my fighter", "See you on Friday"}


@either_post
def test_the_import_code_is_one_line_at_the_end_and_shorter_than_the_sheet(write):
    sheet, _, code = write(grown_juno(), rules(HOMEBREW)).partition(CAPTION)

    assert re.fullmatch(r"\n(```\n|\[code\])THRASH1:\S+\.(\n```|\[/code\])\n", code)
    assert len(code) < len(sheet)


def test_a_post_with_a_damaged_code_is_read_as_a_sheet_and_says_so():
    post = write_bbcode(juno(), rules())

    for damaged in (post[:-60], post.replace("THRASH1:eN", "THRASH1:xx")):
        back = read_fighter(damaged)
        assert back.build.techniques == juno().techniques
        assert back.notices[0] == "The import code is damaged, so only the sheet was read."
        assert back.not_understood == ()


def test_a_code_is_read_without_its_sheet():
    code = write_markdown(grown_juno(), rules(HOMEBREW)).partition(CAPTION)[2]

    back = read_fighter(f"Here she is{code}")

    assert back.build == read_fighter(code).build == grown_juno()
    assert back.notices == ("There is no sheet beside the import code, so only the code was read.",)


@either_post
def test_the_sheet_reader_by_itself_passes_over_the_code(write):
    back = paste.read_paste(write(juno(), rules()))

    assert (back.build.techniques, back.not_understood) == (juno().techniques, ())


def test_a_code_is_not_unpacked_past_the_size_of_a_file():
    packed = base64.b64encode(zlib.compress(b"crc!" + write_fighter(juno(), rules()).encode() + b" " * 2**21)).decode()

    with pytest.raises(Unreadable, match="import code is damaged"):
        read_fighter(f"THRASH1:{packed}.")


def test_two_posts_at_once_are_refused():
    with pytest.raises(Unreadable, match="one fighter's sheet at a time"):
        read_fighter(write_markdown(juno(), rules()) * 2)


@pytest.mark.parametrize("file", ["juno-0.1.0.md", "juno-0.1.0.bbcode"])
def test_a_post_from_before_import_codes_is_read(file):
    back = read_fighter((Path(__file__).parent / "sheets" / file).read_bytes())

    assert (back.build.name, back.build.attributes, back.build.traits[0].id) == (juno().name, juno().attributes, "spot")
    assert [(pick.id, pick.name) for pick in back.build.maneuvers] == [(it.id, it.name) for it in juno().maneuvers]
    assert (back.differences, back.not_understood, review(back.build, back.rulebook).problems) == ((), (), ())
    assert back.notices == ("Without its import code, a post does not say what was bought with Advances.",)
