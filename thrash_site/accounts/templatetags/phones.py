from django import template
from django.http import HttpRequest

from thrash_site.accounts.addresses import phone_access_for
from thrash_site.accounts.phones import panel_for

register = template.Library()
register.simple_tag(panel_for, name="phone_panel")


@register.simple_tag
def can_open_to_phones(request: HttpRequest) -> bool:
    """Whether the server's owner could, from a page."""
    return phone_access_for(request) is not None
