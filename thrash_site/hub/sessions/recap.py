"""A first draft of a session's recap, for the GM to rewrite or let stand."""

from textwrap import shorten

from campaigns.rulebook.wording import listed
from characters.models import Beat
from combat.models import Encounter

from .record import Record

RECAP_LENGTH = 5000
BEAT_LENGTH = 200


def draft_recap(record: Record) -> str:
    """Who was new, then the fights and the story in the order in which they came, then the champions."""
    moments = [
        *((fight.begun or fight.created, _fight(fight)) for fight in record.fights),
        *((beat.created, _beat(beat)) for beat in record.beats),
    ]
    lines = [line for _, line in sorted(moments)]
    lines += [_sentence(f"{each} went to {each.champion}") for each in record.tournaments_won]
    if record.debuts:
        lines.insert(0, f"{listed(row.fighter.name for row in record.debuts)} stepped into the ring.")
    while len("\n".join(lines)) > RECAP_LENGTH:
        lines.pop()
    return "\n".join(lines)


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def _fight(fight: Encounter) -> str:
    billing = f"{fight.name}: {fight.billing}" if fight.name else fight.billing
    return f"{_sentence(billing)} {_sentence(fight.result or 'To be continued')}"


def _beat(beat: Beat) -> str:
    if beat.kind == Beat.Kind.AID:
        return f"{beat.fighter} went looking for help."
    lead = (
        f"{beat.fighter} gave in to their motivation"
        if beat.kind == Beat.Kind.COMPEL
        else f"Trouble found {beat.fighter}"
    )
    return _sentence(f"{lead}: {shorten(beat.text, BEAT_LENGTH, placeholder='…')}" if beat.text else lead)
