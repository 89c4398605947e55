from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.errors import refusals_on
from combat import access
from combat.forms.backdrops import BackdropForm
from combat.services.backdrops import choose_backdrop
from combat.views.replies import done
from thrash_site.forms import posted


def choose(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    encounter = access.to_direct(request, campaign_id, fight_id).encounter
    form = BackdropForm(posted(request), initial={"backdrop": encounter.chosen_backdrop})
    if form.is_valid():
        with refusals_on(form):
            return done(request, choose_backdrop(encounter=encounter, backdrop=form.cleaned_data["backdrop"]))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(
        request, "combat/backdrops/drawer.html", {"form": form, "url": request.path, "fight": encounter}, status=status
    )
