"""Pictures for tests."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import pictures


def image_bytes(colour="red", size=(64, 48), format="PNG", **options):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def upload(name="Old dojo.png", data=None):
    return SimpleUploadedFile(name, image_bytes() if data is None else data)


def new_picture(name="Old dojo", data=None, **options):
    data = image_bytes() if data is None else data
    return pictures.prepare(io.BytesIO(data), len(data), name=name, **options)


def cover(campaign, name="Cover"):
    pictures.set_cover(campaign=campaign, new=new_picture(name))
    return campaign.cover
