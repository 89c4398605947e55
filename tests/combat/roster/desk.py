"""Quick ways for the GM to fill a roster and its forms."""

from django.urls import reverse

from combat.npcs import move_lists
from combat.roster import services
from combat.roster.forms import NpcForm


def on_roster(campaign, move_list="karate", level=1, notes="", **changes):
    entry = services.add_npc(campaign=campaign, move_list=move_lists()[move_list], level=level)
    return services.change_npc(entry=entry, npc=entry.npc.model_copy(update=changes), notes=notes, seen=entry.revision)


def url(name, campaign, *arguments):
    return reverse(f"combat:{name}", args=[campaign.pk, *arguments])


def filled_in(form):
    """What a browser sends for the editor as it is drawn."""
    values = {field.html_name: field.value() for each in (form, *form.rows) for field in each}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def editor_of(entry):
    return filled_in(NpcForm(None, entry=entry))


def saved(entry):
    return type(entry).objects.get(pk=entry.pk)
