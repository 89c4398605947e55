import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.art import figure_url
from tests.characters.factories import approved
from tests.characters.pages import fresh, post, told, url


def picture(size=(900, 600), kind="JPEG", mode="RGB", **options):
    output = io.BytesIO()
    Image.new(mode, size).save(output, kind, **options)
    return output.getvalue()


def upload(client, fighter, data):
    return post(client, "change_portrait", fighter, picture=SimpleUploadedFile("me.jpg", data))


def test_a_photo_is_turned_upright_and_drawn_again_without_its_metadata(player, player_client, other_player_client):
    sora, exif, output = approved(player), Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010E] = 6, "Taken at my home address"  # stored on its side
    photo = Image.new("RGB", (600, 600), "blue")
    photo.paste("red", (0, 0, 300, 600))
    photo.save(output, "JPEG", exif=exif)

    upload(player_client, sora, output.getvalue())

    served = other_player_client.get(url("portrait", sora)).content
    image = Image.open(io.BytesIO(served)).convert("RGB")
    assert (served[8:12], image.size) == (b"WEBP", (480, 480))
    assert image.getpixel((400, 40))[0] > 200  # the left half is now the top
    assert b"home address" not in served


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "I;16"), ("GIF", "P"), ("JPEG", "CMYK")])
def test_ordinary_pictures_are_taken(player, player_client, kind, mode):
    sora = approved(player)

    upload(player_client, sora, picture(kind=kind, mode=mode))

    assert "portrait.webp?v=" in player_client.get(url("sheet", sora)).text


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: picture()[:700], "not a picture"),
        (lambda: picture((8000, 8000), "PNG", "1"), "over 50 megapixels"),
        (lambda: picture() + bytes(26 * 1024 * 1024), "over 25 MB"),
    ],
)
def test_anything_else_is_refused_and_the_old_portrait_stays(player, player_client, data, why):
    sora = approved(player)
    upload(player_client, sora, picture())
    version = fresh(sora).portrait_version

    assert why in told(upload(player_client, sora, data()))
    assert fresh(sora).portrait_version == version


def test_removing_the_portrait_brings_the_drawn_face_back(player, player_client):
    sora = approved(player)
    upload(player_client, sora, picture())

    post(player_client, "change_portrait", sora, remove=1)

    assert player_client.get(url("portrait", sora)).status_code == 404
    assert figure_url(sora.look, crop="face") in player_client.get(url("build", sora, "profile")).text
