"""The rules of a fight on one page, with this campaign's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html

from campaigns.models import Campaign
from campaigns.rulebook import Rulebook, core_rulebook
from campaigns.rulebook.differences import RuleChange, rule_changes
from campaigns.rulebook.modules import modules
from campaigns.rulebook.topics import quote
from characters.models import Fighter

# What fits on the page beside the rules, on either paper.
MOST_FIGHTERS = 8
MOST_CHANGES = 6


@dataclass(frozen=True)
class Numbers:
    """`{{ n.stand_ap }}` in the template. A house rule is marked."""

    rulebook: Rulebook

    def __getitem__(self, name: str) -> str:
        return self.marked(name.replace("_", "-"))

    def marked(self, ref: str) -> str:
        found = quote(ref, self.rulebook)
        return format_html('<b class="house">{}*</b>' if found.is_house_rule else "<b>{}</b>", found.text)


def screen_context(campaign: Campaign, party: Sequence[Fighter]) -> dict[str, object]:
    rulebook = campaign.rulebook
    numbers = Numbers(rulebook)
    changes = [_in_words(change) for change in rule_changes(core_rulebook(), rulebook)]
    tasks = [id.removeprefix("tn-") for id in rulebook.numbers if id.startswith("tn-")]
    return {
        "n": numbers,
        "options": rulebook.options,
        "groove": rulebook.grooves[rulebook.options.groove],
        "ap_gain": numbers.marked("groove.ap_gain"),
        "ap_cap": numbers.marked("groove.ap_cap"),
        "reset_ap": numbers.marked("maneuvers/defense-reset.ap"),
        "initiative": numbers.marked("derived/initiative.formula"),
        "initiative_divisor": rulebook.derived["initiative"].divisor,
        "targets": [(task.replace("-", " "), numbers.marked(f"tn-{task}")) for task in tasks],
        "npc_levels": [(n, numbers[f"npc_health_{n}"], numbers[f"npc_ap_{n}"]) for n in rulebook.levels],
        "objects": [
            (entry.name, numbers.marked(f"objects/{id}.toughness"), numbers.marked(f"objects/{id}.health"))
            for id, entry in rulebook.objects.items()
            if id in core_rulebook().objects and f"objects/{id}" not in rulebook.banned
        ],
        "party": party[:MOST_FIGHTERS],
        "more_fighters": len(party[MOST_FIGHTERS:]),
        "modules": [modules()[id].name for id in rulebook.options.modules],
        "changes": changes[:MOST_CHANGES],
        "more_changes": len(changes[MOST_CHANGES:]),
    }


def _in_words(change: RuleChange) -> str:
    fields = "; ".join(f"{field.label.lower()} {field.after} (was {field.before})" for field in change.fields)
    return f"{change.entry.name}: {fields or change.what}"
