import pytest

from characters.forms import SendBackForm
from characters.story.forms import OfferForm
from combat.roster.forms import NpcForm
from thrash_site.hub.journal.forms import NoteForm
from thrash_site.hub.sessions.forms.wrap_up import recap_field

FIELDS = {
    "comment": SendBackForm.base_fields["comment"],
    "npc": NpcForm.base_fields["notes"],
    "note": NoteForm.base_fields["body"],
    "compel": OfferForm.base_fields["text"],
    "recap": recap_field(""),
}


@pytest.mark.parametrize("name", FIELDS)
def test_all_that_a_browser_lets_one_type_is_accepted(name):
    typed = "a\nb\nc".ljust(FIELDS[name].max_length, "d")

    assert FIELDS[name].clean(typed.replace("\n", "\r\n")) == typed
