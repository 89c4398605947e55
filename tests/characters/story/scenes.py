"""Short ways to tell a fighter's story through the services."""

from uuid import uuid4

from campaigns.models import Campaign
from characters.story.services import beats, hooks


def rival(fighter):
    return fighter.hooks.get(kind="dangerous-rival", secret=False)


def offer(gm, fighter, text="A stranger mocks your school.", **more):
    return beats.offer_compel(fighter=fighter, text=text, by=gm.user, key=uuid4(), **more)


def claim(fighter, text="I refused their help.", **more):
    return beats.claim_compel(fighter=fighter, text=text, by=fighter.owner, key=uuid4(), **more)


def complicate(gm, fighter, hook, weight=2, text="She turns up at the wedding.", **more):
    return beats.complicate(fighter=fighter, hook=hook, text=text, weight=weight, by=gm.user, key=uuid4(), **more)


def ask(hook, grade="aid-lead", text="Where does she train?"):
    return beats.ask_for_aid(hook=hook, grade=grade, text=text, by=hook.fighter.owner, key=uuid4())


def grant(gm, fighter, kind="dark-pact", premise="The mask", **more):
    return hooks.grant(fighter=fighter, kind=kind, premise=premise, by=gm.user, key=uuid4(), **more)


def set_options(campaign, **changes):
    campaign.options = campaign.options.model_copy(update=changes)
    campaign.save()


def set_numbers(campaign, **values):
    changed = {id.replace("_", "-"): {"value": value} for id, value in values.items()}
    campaign.stored_house_rules["entries"] = {"numbers": changed}
    campaign.save()


def skip_to_session(campaign, number):
    Campaign.objects.filter(pk=campaign.pk).update(sessions_played=number - 1)
    campaign.refresh_from_db()
