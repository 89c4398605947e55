import asyncio

from django.db import connections

from benchmarks import taps
from combat import engine
from combat.models import Encounter


def test_a_duel_is_counted_as_its_steps_and_the_drawers_opened_for_them(server, monkeypatch):
    async def play():
        try:
            return await taps.duel(server.loopback_url, 1, taps.HABITS[1])
        finally:
            connections.close_all()

    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    counted = asyncio.run(play())

    fight = Encounter.objects.get()
    actions = [step.action for step in fight.steps.filter(number__gt=1)]
    add_ons = sum(len(action.add) for action in actions if isinstance(action, engine.Action))
    assert fight.is_over
    assert add_ons
    assert counted == len(actions) + add_ons
    assert not [action for action in actions if isinstance(action, engine.Action) and action.do == "initiative"]
