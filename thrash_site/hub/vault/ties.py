"""What an export says beside a note's text: its sessions and fighters, and a faction's goals, clock and members."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaigns.errors import Refused
from campaigns.models import Member
from characters.models import Fighter
from characters.rules.files.text import quoted
from combat.models import RosterNpc
from thrash_site.hub.journal import factions
from thrash_site.hub.journal.models import GOALS_LENGTH, ROLE_LENGTH, Note
from thrash_site.hub.journal.services import Links
from thrash_site.hub.journal.wikilinks import link_to, name_key

from .pages import Page

Someone = Note | Fighter | RosterNpc
_MEMBER = re.compile(r"\[\[([^\]]+)\]\]\s*(.*)")
_CLOCK = re.compile(r"([0-9]{1,2}) of ([0-9]{1,2})")


def factions_for(member: Member) -> Mapping[UUID, dict[str, Any]]:
    """By note, the properties that the member may see."""
    found: dict[UUID, dict[str, Any]] = defaultdict(dict)
    for clock in factions.clocks(member):
        found[clock.pk] = {"goals": clock.goal_list, "clock": str(clock), "clock-shown": clock.shown}
    for each in factions.memberships(member).select_related("note", "fighter", "npc"):
        members = found[each.faction_id].setdefault("gm-members" if each.secret else "members", [])
        members.append(f"{link_to(str(each.who))} {each.role}".strip())
    return found


def everyone(gm: Member) -> dict[str, Someone]:
    """By name. Of two with one name, a note counts before a fighter, as in a link."""
    campaign = gm.campaign
    notes, fighters = campaign.notes.only("title", "campaign"), campaign.fighters.only("name", "campaign")
    rows: list[Someone] = [*campaign.npcs.all(), *fighters, *notes]
    return {name_key(str(each)): each for each in rows}


def links_of(page: Page, fighters: Mapping[str, UUID]) -> Links:
    """`fighters` are by name."""
    numbers = {each: re.fullmatch(r"[1-9][0-9]{0,5}", each) for each in page.ties.get("sessions", ())}
    named = {each: fighters.get(name_key(each)) for each in page.ties.get("fighters", ())}
    for kind, found in (("session", numbers), ("fighter", named)):
        for missing in (each for each in found if not found[each]):
            page.remark(f"There is no {kind} {quoted(missing)} here to tie it to.")
    return Links({id for id in named.values() if id}, {int(each) for each in numbers if numbers[each]})


def set_faction(page: Page, note: Note, people: Mapping[str, Someone]) -> None:
    try:
        if said := "".join(page.ties.get("clock", ())):
            if not (clock := _CLOCK.fullmatch(said)):
                raise Refused("A clock is written like “2 of 6”.")
            goals, shown = "\n".join(page.ties["goals"])[:GOALS_LENGTH], page.ties["clock-shown"] == ["true"]
            faction = factions.set_goals(note=note, goals=goals, size=int(clock[2]), shown=shown)
            faction.filled = min(int(clock[1]), faction.size)  # not `set_clock`, which would date it to this session
            faction.save()
        for name in ("members", "gm-members"):
            for line in page.ties.get(name, ()):
                if (found := _MEMBER.fullmatch(line)) and (who := people.get(name_key(found[1]))):
                    factions.add_member(note=note, who=who, role=found[2][:ROLE_LENGTH], secret=name != "members")
                else:
                    page.remark(f"Its member {quoted(line)} is not in this campaign.")
    except Refused as refusal:
        page.remark(f"Not all of the faction came in. {refusal}")
