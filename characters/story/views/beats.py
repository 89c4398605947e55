"""Starting and answering compels, complications and aid."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, toasts_refusals
from characters.access import as_gm, to_run
from characters.models import Beat, Fighter
from characters.rules import story
from characters.services import ledger
from characters.story import access
from characters.story.forms import AidForm, AnswerForm, ClaimForm, ComplicationForm, OfferForm
from characters.story.selectors import aid_spent
from characters.story.services import beats
from characters.views.dialogs import dialog, done
from thrash_site.forms import posted

Data = dict[str, Any]
PLANNED = "Kept for later. Only you can see it."


def story_url(fighter: Fighter) -> str:
    return reverse("story:fighter_story", args=[fighter.campaign_id, fighter.pk])


def _gain(beat: Beat) -> str:
    capped = ", which is all that the cap allows" if beat.destiny != beat.amount else ""
    return f"{beat.fighter} gains {beat.destiny} Destiny{capped}."


def _to_cap(fighter: Fighter) -> str:
    cap = fighter.campaign.options.destiny_cap
    return "" if cap is None else f", up to the cap of {cap},"


def _about_motivation(fighter: Fighter) -> Data:
    motivation = fighter.rulebook.motivations.get(fighter.build.motivation or "")
    return {
        "eyebrow": f"{fighter} · {motivation.name}" if motivation else fighter.name,
        "prompts": motivation.disadvantages if motivation else (),
        "body": "characters/story/forms/beat.html",
        "back": story_url(fighter),
    }


def offer_compel(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = as_gm(request, campaign_id, fighter_id)
    form, planned = OfferForm(posted(request), initial={"text": request.GET.get("text")}), "plan" in request.POST

    def save(data: Data) -> str:
        beats.offer_compel(fighter=fighter, text=data["text"], by=member.user, key=form.key, planned=planned)
        return PLANNED if planned else f"Offered to {fighter}."

    lede = f"It pays {story.compel_dice(fighter.rulebook)} Destiny. The player may refuse, at no cost."
    words: Data = {"title": "Offer a compel", "lede": lede, "button": "Offer it", "may_plan": True}
    return dialog(request, form, save, member=member, **words, **_about_motivation(fighter))


def claim_compel(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = to_run(request, campaign_id, fighter_id)
    form = ClaimForm(posted(request))

    def save(data: Data) -> str:
        beats.claim_compel(fighter=fighter, text=data["text"], die=data["die"], by=member.user, key=form.key)
        return "Sent to the GM."

    lede = f"If the GM agrees that your motivation hurt you, it pays {story.compel_dice(fighter.rulebook)} Destiny."
    words = {"title": "Claim a compel", "lede": lede, "button": "Claim it"}
    return dialog(request, form, save, member=member, **words, **_about_motivation(fighter))


def complicate(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = as_gm(request, campaign_id, fighter_id)
    initial = {name: request.GET.get(name) for name in ("hook", "text")}
    form, planned = ComplicationForm(posted(request), fighter=fighter, initial=initial), "plan" in request.POST
    hook = next((each for each in fighter.hooks.all() if str(each.pk) == form["hook"].value()), None)

    def save(data: Data) -> str:
        trouble = {name: data[name] for name in ("hook", "text", "weight", "seen")}
        beat = beats.complicate(fighter=fighter, by=member.user, key=form.key, planned=planned, **trouble)
        return PLANNED if beat.state == Beat.State.PLANNED else _gain(beat)

    words = {"eyebrow": fighter.name, "title": "Complication", "button": "Bring it in", "may_plan": True}
    shape = {
        "body": "characters/story/forms/beat.html",
        "prompts": hook.trait.complications if hook and hook.trait else (),
    }
    return dialog(request, form, save, back=story_url(fighter), member=member, **words, **shape)


def ask_for_aid(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id)
    fighter = hook.fighter
    left = story.aid_left(aid_spent([hook], member.campaign.next_session)[hook.pk], fighter.rulebook)
    balance = ledger.balance(fighter)
    form = AidForm(posted(request), fighter=fighter, left=left, balance=balance)

    def save(data: Data) -> str:
        asked = {name: data[name] for name in ("grade", "text", "seen")}
        beats.ask_for_aid(hook=hook, price=form.price, by=member.user, key=form.key, **asked)
        return "Sent to the GM."

    lede = (
        f"{fighter} has {balance.destiny} Destiny. You pay now, and get it back{_to_cap(fighter)} if the GM declines."
    )
    words = {"eyebrow": hook.name, "title": "Ask for aid", "lede": lede, "button": "Pay and ask"}
    return dialog(request, form, save, back=hook.get_absolute_url(), member=member, **words)


def _typed(request: HttpRequest) -> Data:
    form = AnswerForm(request.POST)
    if not form.is_valid():
        raise Refused(str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data


@require_POST
@toasts_refusals
def accept(request: HttpRequest, campaign_id: UUID, beat_id: UUID) -> HttpResponse:
    member, beat = access.beat(request, campaign_id, beat_id)
    access.require_gm_in_state(member, beat, Beat.State.ASKED)
    beat = beats.accept_compel(beat=beat, by=member.user, die=_typed(request)["die"])
    return done(request, beat.get_absolute_url(), _gain(beat))


@require_POST
@toasts_refusals
def turn_down(request: HttpRequest, campaign_id: UUID, beat_id: UUID) -> HttpResponse:
    member, beat = access.beat(request, campaign_id, beat_id)
    access.require_gm_in_state(member, beat, Beat.State.ASKED)
    beat = beats.turn_down(beat=beat, by=member.user, answer=_typed(request)["answer"] if member.is_gm else "")
    refunded = f"Declined. {beat.fighter} has the Destiny back{_to_cap(beat.fighter).rstrip(',')}."
    return done(request, beat.get_absolute_url(), refunded if beat.entry else "")


@require_POST
@toasts_refusals
def withdraw(request: HttpRequest, campaign_id: UUID, beat_id: UUID) -> HttpResponse:
    member, beat = access.beat(request, campaign_id, beat_id)
    access.require_gm_in_state(member, beat, Beat.State.OFFERED)
    return done(request, beats.withdraw(beat=beat, by=member.user).get_absolute_url())


@require_POST
@toasts_refusals
def answer(request: HttpRequest, campaign_id: UUID, beat_id: UUID) -> HttpResponse:
    _, beat = access.beat(request, campaign_id, beat_id, as_gm=True)
    return done(request, beats.answer_aid(beat=beat, answer=_typed(request)["answer"]).get_absolute_url())


@require_POST
@toasts_refusals
def play(request: HttpRequest, campaign_id: UUID, beat_id: UUID) -> HttpResponse:
    member, beat = access.beat(request, campaign_id, beat_id, as_gm=True)
    beat = beats.play_plan(beat=beat, by=member.user)
    return done(request, beat.get_absolute_url(), _gain(beat) if beat.entry else f"Offered to {beat.fighter}.")


@require_POST
@toasts_refusals
def erase(request: HttpRequest, campaign_id: UUID, beat_id: UUID) -> HttpResponse:
    _, beat = access.beat(request, campaign_id, beat_id, as_gm=True)
    beats.erase(beat=beat)
    return done(request, beat.get_absolute_url())
