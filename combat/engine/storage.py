"""JSON for everything that is stored. Each document names its format, and leaves defaults out."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from .actions import Action
from .events import Event
from .frozen import replace
from .gm_actions import GmAction
from .records import adapter
from .setup import Rules, Setup
from .state import State
from .steps import AnyAction

Json = dict[str, Any]

SETUP = "thrash-fight-setup/1"
STATE = "thrash-fight-state/1"
ACTION = "thrash-fight-action/1"
EVENT = "thrash-fight-event/1"

TaggedGmAction = Annotated[GmAction, Field(discriminator="gm")]
_NO_SETUP = Setup("", Rules({}), ())


def dump(shape: Any, value: object, **options: Any) -> Json:
    data: Json = adapter(shape).dump_python(value, mode="json", exclude_defaults=True, **options)
    return data


def _body(format: str, data: Mapping[str, Any]) -> Json:
    if data.get("format") != format:
        raise ValueError(f"expected {format}, found {data.get('format')!r}")
    return {key: value for key, value in data.items() if key != "format"}


def setup_to_json(setup: Setup) -> Json:
    """It holds the secret seed. Store it again whenever `state.setup` is no longer the same object."""
    return {"format": SETUP, **dump(Setup, setup)}


def setup_from_json(data: Mapping[str, Any]) -> Setup:
    setup: Setup = adapter(Setup).validate_python(_body(SETUP, data))
    return setup


def state_to_json(state: State) -> Json:
    """Without the set-up. Fighters are a list, because a database may not keep the order of an object's keys."""
    data = dump(State, state, exclude={"setup"})
    if state.floor and state.floor.walls:
        data["floor"]["walls"].sort()
    return {"format": STATE, **data, "fighters": list(data["fighters"].values())}


def state_from_json(data: Mapping[str, Any], setup: Setup) -> State:
    fighters = {fighter["key"]: fighter for fighter in data["fighters"]}
    state: State = adapter(State).validate_python(_body(STATE, data) | {"setup": _NO_SETUP, "fighters": fighters})
    return replace(state, setup=setup)


def action_to_json(action: AnyAction) -> Json:
    tag = {} if isinstance(action, Action) else {"gm": action.gm}
    return {"format": ACTION, **tag, **dump(type(action), action)}


def action_from_json(data: Mapping[str, Any]) -> AnyAction:
    action: AnyAction = adapter(TaggedGmAction if "gm" in data else Action).validate_python(_body(ACTION, data))
    return action


def event_to_json(event: Event) -> Json:
    data: Json = {"format": EVENT, "kind": event.kind, "data": dict(event.data)}
    if event.audience is not None:
        data["audience"] = list(event.audience)
    if event.secret:
        data |= {"secret": dict(event.secret), "insiders": list(event.insiders)}
    return data


def event_from_json(data: Mapping[str, Any]) -> Event:
    body = _body(EVENT, data)
    audience = tuple(body["audience"]) if "audience" in body else None
    return Event(body["kind"], body["data"], audience, body.get("secret", {}), tuple(body.get("insiders", ())))
