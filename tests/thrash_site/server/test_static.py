import gzip
import io

import pytest
from fontTools.ttLib import TTFont


@pytest.mark.parametrize("font", ["barlow/Barlow-Regular", "barlow-condensed/BarlowCondensed-Bold"])
def test_fonts_come_from_their_packages_compressed(client, font):
    plain = b"".join(client.get(f"/static/fonts/{font}.ttf"))
    packed = client.get(f"/static/fonts/{font}.ttf", headers={"Accept-Encoding": "gzip, br"})

    assert plain.startswith(b"\0\1\0\0")
    assert gzip.decompress(packed.content) == plain
    assert int(packed["Content-Length"]) < len(plain) * 0.6


def test_a_browser_checks_its_copy_each_time_and_is_not_sent_it_again(client):
    first = client.get("/static/django_htmx/htmx-2.min.js", headers={"Accept-Encoding": "gzip"})
    again = client.get("/static/django_htmx/htmx-2.min.js", headers={"If-None-Match": first["ETag"]})

    assert "max-age=0" in first["Cache-Control"]
    assert again.status_code == 304


def test_browsers_get_a_small_font_with_every_letter(client):
    whole = b"".join(client.get("/static/fonts/barlow/Barlow-Regular.ttf"))
    small = client.get("/static/fonts/barlow/Barlow-Regular.woff2").content

    assert len(small) < len(whole) / 4
    assert TTFont(io.BytesIO(small)).getBestCmap().keys() == TTFont(io.BytesIO(whole)).getBestCmap().keys()


def test_a_page_fetches_a_whole_font_only_for_a_rare_letter(screens, gm):
    page = screens.phone(gm.user)
    page.goto("/")
    fetched = """async (text) => {
        document.querySelector("h1").textContent = text;
        document.body.offsetWidth, await document.fonts.ready;
        return performance.getEntriesByType("resource").map(({ name }) => name).filter((name) => /woff2$/.test(name));
    }"""

    assert {name.endswith(".latin.woff2") for name in page.evaluate(fetched, "Volcán’s −3 ≈ ★…")} == {True}
    assert any(name.endswith("Italic.woff2") for name in page.evaluate(fetched, "Győző Nguyễn"))


@pytest.mark.parametrize("name", ["Nothing", "../../../etc/passwd"])
def test_a_font_that_is_not_there(client, name):
    assert client.get(f"/static/fonts/barlow/{name}.woff2").status_code == 404


def test_pages_are_compressed_and_streams_are_not(gm_client, campaign):
    page, stream = (
        gm_client.get(campaign.get_absolute_url() + more, headers={"Accept-Encoding": "gzip"})
        for more in ("", "stream/")
    )

    assert b"Neon Dojo" in gzip.decompress(page.content)
    assert b"event: update" in stream.content
