import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html

from thrash_site.forms import Renderer

MARKUP = '<b>"it\'s" & more'
CHOICES = [("", "None"), (MARKUP, MARKUP), (f"Group {MARKUP}", [(1, "One"), (2, "Two")])]


@pytest.mark.parametrize("value", [None, MARKUP, 2])
@pytest.mark.parametrize(
    "widget",
    [
        *(kind() for kind in (forms.TextInput, forms.NumberInput, forms.HiddenInput, forms.CheckboxInput)),
        *(kind(choices=CHOICES) for kind in (forms.Select, forms.RadioSelect, forms.CheckboxSelectMultiple)),
    ],
    ids=lambda widget: type(widget).__name__,
)
def test_a_widget_comes_out_as_django_would_draw_it(widget, value):
    attrs = {"id": "it", "class": "wide", "title": MARKUP, "required": True, "disabled": False}

    ours, theirs = (widget.render(MARKUP, value, attrs, renderer) for renderer in (Renderer(), DjangoTemplates()))

    assert parse_html(ours) == parse_html(theirs)
    assert "<b>" not in ours
