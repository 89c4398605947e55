from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from campaigns.access import member_or_404
from campaigns.models import Picture
from campaigns.pictures.responses import picture_response


@require_safe
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponseBase:
    return picture_response(request, Picture.objects.seen_by(member_or_404(request, campaign_id)), picture_id)
