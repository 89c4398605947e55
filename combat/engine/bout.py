"""The scratchpad on which one action is worked out."""

from collections.abc import Mapping
from typing import Any

from campaigns.rulebook import Sum

from .dice import D10, ONE_DIE, Die, Roll, derive
from .events import Event
from .frozen import replace
from .plugin_lookup import active_plugins
from .state import Exchange, Fighter, State


class Bout:
    def __init__(self, state: State) -> None:
        self.state = state
        self.rules = state.setup.rules
        self.events: list[Event] = []
        self.dice: dict[str, Die] = {}  # the current action's, by name: those typed, and those rolled so far
        self.pool = ONE_DIE  # of the current action's roll

    def __getitem__(self, key: str) -> Fighter:
        return self.state.fighters[key]

    @property
    def exchange(self) -> Exchange:
        assert self.state.exchange
        return self.state.exchange

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def update_exchange(self, **changes: Any) -> None:
        self.state = replace(self.state, exchange=replace(self.exchange, **changes))

    def set(self, key: str, /, **changes: Any) -> None:
        fighters = self.state.fighters
        self.state = replace(self.state, fighters={**fighters, key: replace(fighters[key], **changes)})

    def put(self, fighter: Fighter) -> None:
        self.state = replace(self.state, fighters={**self.state.fighters, fighter.key: fighter})

    def tell(
        self,
        kind: str,
        who: str | None = None,
        on: str | None = None,
        *,
        private: bool = False,
        secret: Mapping[str, Any] | None = None,
        **data: Any,
    ) -> None:
        """Adds an event. One that is private, or that touches a hidden fighter, is for them and the GM alone."""
        hidden = []
        for key, key_field, name_field in ((who, "who", "name"), (on, "on", "on_name")):
            if key is not None:
                party = self.state.fighters.get(key) or self.state.prop(key)
                assert party
                data[key_field], data[name_field] = key, party.name
                if isinstance(party, Fighter) and party.hidden:
                    hidden.append(key)
        own = (who,) if who else ()
        audience = tuple(hidden) if hidden else own if private else None
        self.events.append(Event(kind, data, audience, secret or {}, own if secret else ()))

    def tell_health(self, kind: str, who: str, on: str | None = None, **data: Any) -> None:
        """An event that carries the Health its subject has left, for those who may know it."""
        left = {"health": self[who].health}
        if self[who].health_shown == "exact":
            self.tell(kind, who, on, **data, health=left["health"])
        else:
            self.tell(kind, who, on, **data, secret=left)

    def die(self, key: str, purpose: str, sides: int = D10, name: str = "roll") -> Die:
        rolls = self[key].rolls
        count = rolls.get(purpose, 0)
        self.set(key, rolls={**rolls, purpose: count + 1})
        if name not in self.dice:
            self.dice[name] = Die(derive(self.state.setup.seed, key, purpose, count, sides))
        return self.dice[name]

    def roll(self, key: str, purpose: str, av: Sum, dig: int = 0, name: str = "roll") -> Roll:
        dice, pool = (self.die(key, purpose, name=name),), self.pool
        if pool.count == 1 or name != "roll":
            return self.dig(key, Roll(av, dice), dig)
        more = (self.die(key, "extra", name=other) for other in pool.names[1:])
        return self.dig(key, Roll(av, (*dice, *more), matching=pool.matching), dig)

    def afflict(self, key: str, by: str, condition: str) -> None:
        """Lets the modules know that an attack has put a condition on someone."""
        for plugin in active_plugins(self.state):
            plugin.afflicted(self, key, by, condition)

    def dig(self, key: str, roll: Roll, destiny: int) -> Roll:
        if not destiny:
            return roll
        self.spend_destiny(key, destiny, "Digging deep")
        return replace(roll, dug=roll.dug + destiny * self.rules["dig-bonus"])

    def spend_destiny(self, key: str, amount: int, reason: str) -> None:
        self.set(key, destiny=self[key].destiny - amount)
        self.tell("destiny", key, amount=amount, reason=reason)

    def gain_super(self, key: str, amount: int, reason: str) -> None:
        """Or lose it. The bar never passes its limit or goes below 0."""
        if amount and not self[key].out:
            before = self[key].super
            after = max(0, min(self.state.sheet(key).super_limit.total, before + amount))
            if after != before:
                self.set(key, super=after)
                self.tell("super", key, amount=after - before, super=after, reason=reason)
