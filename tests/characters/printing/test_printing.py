import io
import re

import pytest
from pypdf import PdfReader

from tests.characters.factories import approved
from tests.characters.pages import url
from tests.characters.portraits.test_portraits import picture, upload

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
