"""Tags for every template that link across the apps: the campaign's menu, and terms in the rules reference."""

from django import template

from campaigns.models import Member
from campaigns.rendering import render_cached
from thrash_site.hub.navigation import menu_of
from thrash_site.hub.reference.links import rule_url, term

register = template.Library()
register.simple_tag(rule_url)
register.simple_tag(term)


@register.simple_tag(takes_context=True)
def campaign_nav(context: template.RequestContext, member: Member) -> str:
    return render_cached("campaigns/nav.html", **menu_of(member, context.request.path))
