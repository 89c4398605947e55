"""Reading what was printed."""

import io
import re
import subprocess
from html import unescape

from django.urls import reverse
from pypdf import PdfReader

from characters.rules import Pick
from tests.characters.factories import SORA

SIZES = {"a4": (595, 842), "letter": (612, 792)}
LONG_WORD = "Q" * 200
WORST = SORA.replace(
    name="竜 Ryū <&>",
    maneuvers=[
        *SORA.maneuvers,
        *(
            Pick(id="combo", key=f"c{n}", name=f"Go{n}x {'long ' * 13}End{n}x", ap=4, parts=("punch", "kick", "sweep"))
            for n in range(40)
        ),
    ],
    profile=SORA.profile.replace(history=f"{LONG_WORD} " + " ".join(f"w{n}" for n in range(3000)), style=LONG_WORD),
)


def url(name, member):
    return reverse(f"hub:print_{name}" if name else "hub:print", args=[member.campaign_id])


def squeezed(text):
    return re.sub(r"\s", "", text).upper()


class Printed:
    """A PDF that is tagged, has its fonts and every glyph in it, and keeps all of its words on the paper."""

    def __init__(self, response):
        assert response["Content-Type"] == "application/pdf", response.status_code
        self.pdf = PdfReader(io.BytesIO(response.content))
        assert "/StructTreeRoot" in self.pdf.root_object
        self.size = (round(self.pdf.pages[0].mediabox.width), round(self.pdf.pages[0].mediabox.height))
        fonts = _poppler(response.content, "pdffonts", "-").splitlines()[2:]
        assert {line.split()[-5] for line in fonts} == {"yes"}
        # A missing glyph still extracts as its letter, but WeasyPrint gives its font an encoding of its own.
        assert {line.split()[-6] for line in fonts} == {"Identity-H"}, "a glyph is missing"
        self.pages = [
            squeezed(page) for page in _poppler(response.content, "pdftotext", "-raw", "-", "-").split("\f")[:-1]
        ]
        self.text = "".join(self.pages)
        boxes = _poppler(response.content, "pdftotext", "-bbox", "-", "-")
        for *edges, word in re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', boxes):
            left, top, right, bottom = map(float, edges)
            margin = min(left, top, self.size[0] - right, self.size[1] - bottom)
            assert margin > 10, f"“{unescape(word)}” runs off the page"

    def __contains__(self, words):
        return squeezed(words) in self.text


def _poppler(pdf, *command):
    done = subprocess.run(command, input=pdf, capture_output=True, check=True)
    return done.stdout.decode()
