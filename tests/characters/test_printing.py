import io
import re

import pytest
from pypdf import PdfReader

from campaigns.rulebook import core_rulebook
from characters.printing import sheet_pdf
from characters.rules import Pick
from tests.characters.factories import SORA, approved
from tests.characters.pages import url
from tests.characters.test_portraits import picture, upload

SIZES = {"a4": (595, 842), "letter": (612, 792)}


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def squeezed(page):
    return re.sub(r"\s", "", page.extract_text()).upper()


@pytest.mark.parametrize("paper", SIZES)
def test_a_new_fighter_prints_on_one_page(player, player_client, paper):
    sora = approved(player)
    upload(player_client, sora, picture())

    (page,) = pages_of(player_client.get(url("pdf", sora, paper)).content)

    assert (round(page.mediabox.width), round(page.mediabox.height)) == SIZES[paper]
    assert len(page.images) == 1
    for words in ("HEALTH36", "DESTINY5", "FESTIVALNIGHT41020", "NEONDOJO", "HERTWIN"):
        assert words in squeezed(page)


@pytest.mark.parametrize("paper", SIZES)
def test_the_worst_sheet_loses_nothing_and_splits_no_move(paper):
    word = "Q" * 200
    combos = [
        Pick(id="combo", key=f"c{n}", name=f"Start{n}x {'long ' * 10}End{n}x", ap=4, parts=("punch", "kick", "sweep"))
        for n in range(40)
    ]
    history = f"{word} " + " ".join(f"w{n}" for n in range(3000))
    worst = SORA.but(
        name="竜 Ryū <&>", maneuvers=[*SORA.maneuvers, *combos], profile=SORA.profile.but(history=history, style=word)
    )

    pages = pages_of(sheet_pdf(worst, core_rulebook(), paper))

    texts = [squeezed(page) for page in pages]
    assert "竜RYŪ<&>" in texts[0]
    assert "".join(texts).count(word) == 2
    assert "W2999" in texts[-1]
    for n in range(40):
        assert [f"START{n}X" in text for text in texts] == [f"END{n}X" in text for text in texts]
        assert any(f"START{n}X" in text for text in texts)
