import gzip

import pytest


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
