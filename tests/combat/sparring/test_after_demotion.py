"""What a co-GM tried out with the GM's NPCs goes with the role."""

import pytest
from django.http import Http404
from django.urls import reverse

from campaigns.models import Member
from campaigns.services import seats
from combat.lab import questions
from combat.lab import services as lab
from combat.selectors import FightContext
from combat.sparring import services
from combat.sparring.services import HOST, PracticeMatch
from tests.characters.factories import npc
from tests.combat.pages import HTMX, pad_of, send, url
from tests.combat.roster.desk import on_roster


@pytest.fixture
def become(gm, player):
    def change(role):
        seats.change_role(member=player, role=role, by=gm)
        return Member.objects.get(pk=player.pk)

    return change


@pytest.mark.parametrize("how", ["against the roster", "against a major NPC", "as a major NPC", "since deleted"])
def test_a_practice_with_an_npc_closes_on_every_route(player_client, campaign, sora, become, how):
    boss = on_roster(campaign, name="Nightshade") if how == "against the roster" else npc(campaign, name="Nightshade")
    opponent = f"{'npc' if how == 'against the roster' else 'fighter'}:{boss.pk}"
    co_gm = become(Member.Role.CO_GM)
    match = (
        PracticeMatch(boss.pk, f"fighter:{sora.pk}") if how == "as a major NPC" else PracticeMatch(sora.pk, opponent)
    )
    fight = services.start(member=co_gm, match=match)
    pad, watching = pad_of(player_client, fight, HOST), FightContext(co_gm, fight)
    if how == "since deleted":
        boss.delete()

    become(Member.Role.PLAYER)

    replies = [player_client.get(url(name, fight)) for name in ("fight", "log", "stream")]
    replies += [send(player_client, pad, choice="initiative"), player_client.post(url("rematch", fight), headers=HTMX)]
    assert {reply.status_code for reply in replies} == {404}
    assert "Nightshade" not in player_client.get(reverse("combat:sparring", args=[campaign.pk])).text
    with pytest.raises(Http404):
        watching.reload()


def test_other_practices_stay_open(player_client, gm, campaign, sora, gorou, become):
    co_gm = become(Member.Role.CO_GM)
    fights = [services.start(member=co_gm, match=PracticeMatch(sora.pk, each)) for each in ("", f"fighter:{gorou.pk}")]
    fights.append(services.start(member=gm, match=PracticeMatch(npc(campaign).pk, f"player:{sora.pk}")))

    become(Member.Role.PLAYER)

    assert [player_client.get(url("fight", fight)).status_code for fight in fights] == [200, 200, 200]


def test_a_lab_run_closes(player_client, campaign, sora, become):
    npc(campaign, name="Nightshade")
    plan = questions.grid(campaign, questions.contenders(campaign)[:2], strength="contender", fights=2)
    run = lab.queue(member=become(Member.Role.CO_GM), title="Against Nightshade", plan=plan)

    become(Member.Role.PLAYER)

    assert player_client.get(run.get_absolute_url()).status_code == 404
    assert "Nightshade" not in player_client.get(reverse("combat:lab", args=[campaign.pk])).text
