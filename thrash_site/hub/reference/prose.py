"""A topic as HTML, with one campaign's numbers and links in it."""

import re
from functools import cache
from uuid import UUID

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from campaigns.rulebook import Rulebook
from campaigns.rulebook.topics import DEPARTURE, QUOTE, RULING, Topic, quote
from campaigns.templatetags.rules import badge_for

from .links import rule_url, term

_HREF = re.compile(r'href="([a-z]+)/?([a-z0-9-]*)"')


def prose(topic: Topic, rulebook: Rulebook, campaign_id: UUID) -> str:
    def link(match: re.Match[str]) -> str:
        section, id = match.groups()
        url = rule_url(campaign_id, section, id) if id else reverse("hub:rules_section", args=[campaign_id, section])
        return f'href="{url}"'

    def number(match: re.Match[str]) -> str:
        if match[1] in (RULING, DEPARTURE):
            return badge_for(match[1])
        found = quote(match[1], rulebook)
        html = term(campaign_id, *found.source, found.text) if found.source else escape(found.text)
        return f"{html} {badge_for('house')}" if found.is_house_rule else html

    # The Markdown is ours, and all that a GM can put into it goes through `term`, which escapes.
    return mark_safe(QUOTE.sub(number, _HREF.sub(link, _html(topic.text))))


@cache
def _html(text: str) -> str:
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    return html.replace("<table>", '<table class="table">')
