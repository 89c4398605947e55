"""The parts of a fight's page that every action draws again, for every screen.

Their templates are Jinja (`.jinja`), which runs them several times faster than Django does. They have no request, and
reach Django's templates through `render_cached` (a shared component, cached) or `django` (anything rare).
"""

from collections.abc import Hashable
from functools import lru_cache

import jinja2
from django.conf import settings
from django.template.defaultfilters import truncatechars
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.rendering import cached_reverse, render_cached
from combat.titles import copy_number


class _Environment(jinja2.Environment):
    """A dot is an attribute and never a key, which saves a call in Python for each."""

    getattr = staticmethod(getattr)  # type: ignore[assignment]


_jinja = _Environment(
    loader=jinja2.FileSystemLoader(settings.ASSET_DIR / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=settings.DEBUG,
)
_jinja.globals = {
    "render_cached": render_cached,
    "django": lambda name, **context: render_to_string(name, context),
    "url": cached_reverse,
}
_jinja.filters |= {"truncatechars": truncatechars, "copy_number": copy_number}


def render_region(name: str, /, **context: object) -> SafeString:
    return mark_safe(_jinja.get_template(f"combat/{name}.jinja").render(context))


@lru_cache(maxsize=3072)
def render_region_cached(name: str, /, **context: Hashable) -> SafeString:
    """A part that most actions leave as it was. As with `render_cached`, its context is all that it knows."""
    return render_region(name, **context)
