"""The GM's console, used as a browser would."""

import html
import json
import re

from combat import engine, services
from combat.engine.script import play, read_script
from tests.combat.pages import HTMX, Forms, url


def drawer(client, name, fight, *more):
    (form,) = Forms(client.get(url(name, fight, *more), headers=HTMX).text).all
    return form


def submit(client, fight, form, **fields):
    response = client.post(form.attrs["hx-post"], form.fields | fields, headers=HTMX)
    fight.refresh_from_db()
    return response


def rule(client, fight, key, **fields):
    return submit(client, fight, drawer(client, "ruling", fight, key), **fields)


def bring_in(client, fight, who, **fields):
    return submit(client, fight, drawer(client, "bring_in", fight), who=who.pk, **fields)


def correct(client, fight, key, face):
    """The last die that this fighter typed."""
    form = drawer(client, "correct_die", fight)
    return submit(client, fight, form, die=[id for id in form.values("die") if f":{key}:" in id][-1], face=face)


def press(client, name, fight, *more, **fields):
    response = client.post(url(name, fight, *more), {"version": fight.version} | fields, headers=HTMX)
    fight.refresh_from_db()
    return response


def undo(fight):
    services.undo(encounter=fight, by=None)
    fight.refresh_from_db()


def errors(response):
    """By the field that each is beside."""
    assert response.status_code == 422
    return {name: list(said) for name, said in response.context["form"].errors.items()}


def log_for(client, fight):
    return html.unescape(re.sub(r"<[^>]+>", "", client.get(url("log", fight)).text))


def table(state):
    """All that anyone could point to, without the prompts' ids, standing orders or the count of dice."""
    fighters = {key: vars(each) | {"orders": None, "rolls": None} for key, each in state.fighters.items()}
    for each in fighters.values():
        for name in ("kept_die", "guard"):  # in a script every die is typed
            each[name] = each[name] and re.sub(r", typed=\w+", "", repr(each[name]))
    asked = {prompt.fighter: prompt.kind for prompt in engine.prompts(state)}
    return fighters, asked, state.round, state.order, state.winner, state.audience, state.floor, state.objects


def replayed(client, fight):
    playback = play(read_script(json.loads(client.get(url("script", fight)).content)))
    assert playback.refused is None
    return playback.state
