"""Whatever happens in a fight, it can be shown and summed up."""

import pytest
from django.template.loader import render_to_string

from combat import engine
from combat.commentary.careers import summaries
from combat.commentary.highlights import highlights
from combat.commentary.moments import Logged, moments_up_to
from combat.commentary.result import as_fought
from combat.models import Encounter
from combat.screen.show import Show
from tests.combat.engine.random_play import fight


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_random_fight_makes_a_show(seed, monkeypatch):
    steps = []
    fight(seed, roster=12, check=lambda before, action, state, events: steps.append((state, events)))
    monkeypatch.setattr(Encounter, "setup", steps[-1][0].setup)
    log = [Logged(number, number - 1, events) for number, (_, events) in enumerate(steps, 1)]
    moments = moments_up_to(log, len(log), engine.SPECTATOR)
    views = [engine.view(steps[moment.step - 1][0], engine.SPECTATOR) for moment in moments]

    for at, view in list(enumerate(views))[::-3]:
        show = Show.of(
            Encounter(), {}, view, moments[: at + 1], ending=as_fought(view) if view.over else None, portrait=str
        )
        html = render_to_string("combat/show/show.html", {"show": show})
        assert show.scene == "versus" or html.count('class="life-card') == sum(map(len, show.corners))
        if view.exchange:
            assert show.clash
            assert view.exchange.attacker in (show.clash.by, show.clash.on)

    figures = summaries(moments, views[-1], as_fought(views[-1])).values()
    assert all(each.biggest_hit <= each.dealt for each in figures)
    assert all(0 <= each.at < len(moments) for each in highlights(moments, views))
