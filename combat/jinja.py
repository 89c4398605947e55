"""The environment of the Jinja backend in `TEMPLATES`, which renders the `.jinja` files in templates/combat.

They are the parts of the fight page that every tap renders again for every screen. They get no request, and reach
Django's templates through `render_cached` (a shared component) or `django` (anything rare).
"""

from typing import Any

import jinja2
from django.template.defaultfilters import truncatechars
from django.template.loader import render_to_string

from campaigns.rendering import cached_reverse, render_cached
from combat.titles import copy_number


def environment(**options: Any) -> jinja2.Environment:
    options["undefined"] = jinja2.StrictUndefined  # Django picks a lenient one
    made = jinja2.Environment(**options)
    made.globals = {
        "render_cached": render_cached,
        "django": lambda name, **context: render_to_string(name, context),
        "url": cached_reverse,
    }
    made.filters |= {"truncatechars": truncatechars, "copy_number": copy_number}
    return made
