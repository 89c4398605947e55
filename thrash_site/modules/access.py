"""A module's own pages answer 404 while it is off."""

from django.http import Http404

from campaigns.models import Member


def on_or_404(member: Member, module: str) -> Member:
    if module not in member.campaign.options.modules:
        raise Http404
    return member
