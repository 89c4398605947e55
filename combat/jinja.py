"""The environment of the Jinja backend in `TEMPLATES`, which renders the `.jinja` files in templates/combat.

They are the parts of the fight page that every tap renders again for every screen. They get no request, and reach
Django's templates through `render_cached` (a shared component) or `django` (anything rare).
"""

from typing import Any

import jinja2
from django.template.defaultfilters import truncatechars
from django.template.loader import render_to_string
from django.urls import reverse
from jinja2.ext import Extension

from campaigns.rendering import render_cached
from combat.titles import copy_number


class Unindent(Extension):
    """Drops each line's indentation as a template is compiled, or every update would carry it to every screen.

    The line break stays, so the page looks the same. `lstrip_blocks` would reach only the lines that begin with a tag.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.lstrip(" ") for line in source.split("\n"))


def environment(**options: Any) -> jinja2.Environment:
    options["undefined"] = jinja2.StrictUndefined  # Django picks a lenient one
    made = jinja2.Environment(extensions=[Unindent], **options)
    made.globals = {
        "render_cached": render_cached,
        "django": lambda name, **context: render_to_string(name, context),
        "url": lambda route, *arguments: reverse(route, args=arguments),
    }
    made.filters |= {"truncatechars": truncatechars, "copy_number": copy_number}
    return made
