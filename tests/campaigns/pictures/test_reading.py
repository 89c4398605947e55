"""Files as people really have them."""

import io
import random

import pytest
from django.forms import Form
from PIL import ExifTags, Image, ImageCms

from campaigns.errors import Refused
from campaigns.pictures import PictureField, Trim, encoding
from tests.campaigns.pictures.album import image_bytes, new_picture, upload


def opened(webp):
    return Image.open(io.BytesIO(webp))


def halves(format="PNG", **options):
    """Red on the left and blue on the right."""
    picture = Image.new("RGB", (80, 40), "red")
    picture.paste("blue", (40, 0, 80, 40))
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def is_red(pixel):
    return pixel[0] > 200 and pixel[2] < 60


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_phones_photo_is_turned_upright_and_loses_where_it_was_taken(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "12 Harbour Road"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()

    new = new_picture(data=halves(format, exif=exif, icc_profile=profile))

    assert (new.width, new.height) == opened(new.webp).size == (40, 80)
    assert is_red(opened(new.webp).getpixel((20, 5)))
    for data in (new.webp, new.thumbnail):
        assert b"Harbour" not in data
        assert not {"exif", "icc_profile", "xmp"} & opened(data).info.keys()


@pytest.mark.parametrize(
    ("mode", "format", "options"),
    [
        ("CMYK", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True}),
        ("RGB", "JPEG", {"icc_profile": b"damaged"}),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("P", "PNG", {}),
        ("RGBA", "PNG", {}),
        ("P", "GIF", {"save_all": True, "append_images": [Image.new("P", (80, 40))]}),
        ("RGB", "WEBP", {"save_all": True, "append_images": [Image.new("RGB", (80, 40))]}),
        ("RGB", "AVIF", {}),
    ],
    ids=["print", "progressive", "bad profile", "with a depth map", "palette", "alpha", "gif", "animated", "avif"],
)
def test_a_picture_reads_alike_however_it_was_saved(mode, format, options):
    opened(halves()).convert(mode).save(file := io.BytesIO(), format, **options)

    stored = opened(new_picture(data=file.getvalue()).webp)

    assert (stored.size, stored.n_frames) == ((80, 40), 1)
    assert [is_red(stored.getpixel((x, 20))) for x in (10, 70)] == [True, False]


def test_a_large_photo_is_scaled_down_and_gets_a_thumbnail():
    new = new_picture(data=image_bytes(size=(4800, 300), format="JPEG"))

    assert (opened(new.webp).size, opened(new.thumbnail).size) == ((2048, 128), (480, 30))


def test_a_picture_that_will_not_compress_is_made_smaller(monkeypatch):
    monkeypatch.setattr(encoding, "MOST_BYTES", 5000)
    Image.frombytes("RGB", (200, 200), random.Random(1).randbytes(120_000)).save(file := io.BytesIO(), "PNG")

    new = new_picture(data=file.getvalue())

    assert len(new.webp) <= 5000
    assert 50 < new.width == opened(new.webp).width < 200


def test_a_stored_picture_comes_in_again_unchanged_but_nothing_rides_on_it():
    stored = new_picture(data=halves("JPEG")).webp
    rider = stored + b"JUNK\x08\0\0\0<script>"
    rider = rider[:4] + (len(rider) - 8).to_bytes(4, "little") + rider[8:]

    assert new_picture(data=stored).webp == stored
    assert b"<script>" not in new_picture(data=rider).webp


def test_a_crop_keeps_the_framed_part():
    new = new_picture(data=halves(), trim=Trim(right=50, top=25))

    assert opened(new.webp).convert("RGB").getcolors() == [(40 * 30, (255, 0, 0))]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (b"<svg/>", "not a picture"),
        (b"", "not a picture"),
        (halves()[:60], "not a picture"),
    ],
    ids=["heic", "svg", "empty", "cut short"],
)
def test_a_file_that_cannot_be_read_is_told_why(data, cause):
    with pytest.raises(Refused, match=cause):
        new_picture(data=data)


@pytest.mark.parametrize(
    ("file", "name"),
    [("art\\Old  dojo.PNG", "Old dojo"), ("Cafe\u0301 [v2].jpeg", "Café v2"), ("No. 9", "No. 9"), (".png", "Picture")],
)
def test_a_picture_is_named_after_its_file(file, name):
    assert encoding.picture_name(file) == name


class OnePicture(Form):
    picture = PictureField()


@pytest.mark.parametrize("crop", [{"left": "x"}, {"left": "nan"}, {"top": "-1"}, {"left": "50", "right": "50"}])
def test_the_field_refuses_a_crop_outside_the_picture(crop):
    form = OnePicture({f"picture_{edge}": value for edge, value in crop.items()}, {"picture": upload()})

    assert form.errors == {"picture": ["That crop is not inside the picture."]}
