"""For our versions of the widget templates. Django's include a template for each option and set of attributes."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

register = template.Library()


@register.filter
def attributes(attrs: Mapping[str, object]) -> str:
    """In their order. True gives the bare name, and False nothing."""
    shown = ((escape(name), value) for name, value in attrs.items() if value is not False)
    return mark_safe("".join(f" {name}" if value is True else f' {name}="{_text(value)}"' for name, value in shown))


@register.filter
def options(choices: Iterable[Mapping[str, Any]]) -> str:
    return mark_safe(
        "".join(
            f'\n  <option value="{_text(each["value"])}"{attributes(each["attrs"])}>{_text(each["label"])}</option>'
            for each in choices
        )
    )


def _text(value: object) -> str:
    return conditional_escape(value if isinstance(value, str) else str(value))
