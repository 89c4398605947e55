import pytest

from campaigns.errors import Refused
from characters.models import Beat, Hook
from characters.rules.commands.choices import DropTrait
from characters.rules.commands.text import Write
from characters.rules.story import HookLine, pair
from characters.services import advances, fighters
from characters.story.services import hooks
from tests.characters.factories import approved, draft
from tests.characters.pages import fresh, purse
from tests.characters.story.scenes import ask, complicate, grant, rival


@pytest.fixture
def sora(player):
    return approved(player)


def test_a_hook_on_the_sheet_gets_its_story_on_approval_and_keeps_it_when_reworded(player, sora):
    assert not draft(player).hooks.exists()
    twin = rival(sora)

    fighters.edit(fighter=sora, command=Write(field="trait:dangerous-rival:0", value="Her twin, Umi"))

    assert [(hook.pk, hook.premise) for hook in sora.hooks.all()] == [(twin.pk, "Her twin, Umi")]


def test_two_of_a_kind_are_told_apart():
    ann, bo, cy = (HookLine("rival", name) for name in ("Ann", "Bo", "Cy"))

    assert pair([cy, ann], [ann, bo], []) == {0: 1, 1: 0}
    assert pair([bo], [ann, bo], []) == {0: 1}
    assert pair([ann, cy], [ann], [bo]) == {0: 0}
    assert pair([ann, bo], [ann], [bo]) == {0: 0, 1: 1}


def test_a_granted_hook_is_free_and_a_refund_takes_only_that_one_off(gm, sora):
    second = grant(gm, sora, "dangerous-rival", "The champion", name="The Iron Crane")
    assert [line.note for line in fresh(sora).sheet.traits if line.kind == "hook"] == ["Her twin", "The champion"]
    assert (sora.hooks.count(), purse(sora)) == (2, (5, 0))

    advances.reverse(entry=sora.ledger.last(), by=gm.user)

    assert [hook.status for hook in sora.hooks.all()] == ["open", "dropped"]
    with pytest.raises(Refused, match="The Iron Crane is off the sheet"):
        ask(second)


def test_a_rebuild_drops_a_hook_only_once_it_is_approved(gm, sora):
    fighters.start_rebuild(fighter=sora)
    fighters.edit(fighter=sora, command=DropTrait(line="dangerous-rival:0"))
    assert rival(sora).status == "open"

    fighters.approve(fighter=sora, by=gm.user, allow_problems=True)

    assert rival(sora).status == "dropped"


def test_a_secret_hook_is_on_no_sheet_until_revealed_and_its_past_notes_stay_secret(gm, player, sora):
    pact = grant(gm, sora, secret=True)
    trouble = complicate(gm, sora, pact, text="The lights go out.")
    assert fresh(sora).build == sora.build
    assert list(Hook.objects.seen_by(player)) == [rival(sora)]
    assert trouble.entry.reason == complicate(gm, sora, None, text="The lights go out.").entry.reason
    with pytest.raises(Refused, match="Reveal it first"):
        ask(pact)

    for _ in range(2):
        hooks.reveal(hook=pact, by=gm.user)

    assert [line.id for line in fresh(sora).sheet.traits].count("dark-pact") == 1
    assert list(Hook.objects.seen_by(player)) == [rival(sora), pact]
    assert [beat.text for beat in Beat.objects.seen_by(player).filter(hook=pact)] == ["The lights go out.", "Revealed."]


def test_a_resolved_hook_neither_pays_nor_helps(gm, sora):
    hooks.set_status(hook=rival(sora), status=Hook.Status.RESOLVED, by=gm.user)

    for attempt in (lambda: ask(rival(sora)), lambda: complicate(gm, sora, rival(sora))):
        with pytest.raises(Refused, match="Dangerous Rival is resolved"):
            attempt()
