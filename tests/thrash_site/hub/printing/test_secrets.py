"""What a player prints or exports is the same whatever the GM keeps secret."""

import re

from characters.story.services import hooks
from tests.characters.factories import GOROU, approved, npc
from tests.characters.pages import url as fighter_url
from tests.characters.story.scenes import grant, rival
from tests.combat.console.desk import bring_in
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.printing.paper import url
from thrash_site.pdf import responses

PER_REQUEST = re.compile(rb'(CSRFToken": "|name="csrfmiddlewaretoken" value=")[^"]*')


def test_no_document_or_export_changes_when_the_gm_adds_secrets(gm, gm_client, player, player_client, monkeypatch):
    monkeypatch.setattr(responses.printer, "print", str.encode)  # a PDF is made from this HTML alone
    sora = approved(player)
    fight = begun(sora, approved(gm, GOROU))
    addresses = [url(name, player) for name in ("party", "cards", "blank", "gm_screen", "chronicle")]
    addresses += [fighter_url("pdf", sora, "a4")]
    addresses += [fighter_url("export", sora, kind) for kind in ("json", "markdown", "bbcode")]

    def everything():
        answers = {address: player_client.get(address) for address in addresses}
        assert {answer.status_code for answer in answers.values()} == {200}
        return {address: PER_REQUEST.sub(b"", answer.content) for address, answer in answers.items()}

    before = everything()
    boss = npc(gm.campaign, name="Nightshade")
    bring_in(gm_client, fight, boss, shown="hidden", side=3)
    on_roster(gm.campaign, name="Ninja", notes="They serve Nightshade.")
    write(gm, "The traitor", "Her twin serves Nightshade.", secret=True, fighters=[sora, boss])
    for hook in (rival(sora), grant(gm, sora, name="The Tide's Debt", secret=True)):
        hooks.write_notes(hook=hook, which="gm_notes", text="Nightshade waits.")
        hooks.describe(hook=hook, name=hook.name, npcs=[boss])

    assert everything() == before
    fight.refresh_from_db()
    assert fight.state.fighters["nightshade"].hidden
    assert b"Nightshade" in gm_client.get(url("npcs", gm)).content
