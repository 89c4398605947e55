"""A fight as one viewer sees it, built by adding what they may see. Templates get nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from . import costs
from .dice import Roll
from .events import Viewer
from .hexes import Hex
from .known import BAR_STEPS, bar_of, total_is_hidden
from .plugins import Gauge, Marker, active_plugins
from .prompts import Prompt, prompt_id, prompts
from .setup import Floor, HealthShown, Orders, Prop
from .state import Fighter, Modifier, State, Status
from .verbs.defenses import is_penalised


@dataclass(frozen=True, slots=True)
class Meter:
    value: int
    most: int


@dataclass(frozen=True, slots=True)
class Secrets:
    """What only a fighter's player and the GM see."""

    destiny: int
    prompt_id: int
    orders: Orders
    defenses: tuple[tuple[str, str], ...]  # the key and name of each defence that an order may name
    call: str | None
    hidden: bool
    health_shown: HealthShown
    target: str | None


@dataclass(frozen=True, slots=True)
class FighterView:
    key: str
    name: str
    side: str
    status: Status
    health: Meter | None  # None unless the viewer may know it exactly
    health_bar: Meter | None  # what to draw: the exact Health, tenths of it, or nothing
    ki: Meter | None  # None too for a simplified NPC
    super: Meter | None  # None for a fighter with no bar
    ap: Meter
    bonus_ap: int
    initiative: int | None
    defense_penalty: int
    prone: bool
    airborne: bool
    conditions: tuple[str, ...]  # every condition, modifier and weapon, in words
    modifiers: tuple[Modifier, ...]
    at: Hex | None
    has_turn: bool
    simplified: bool
    secrets: Secrets | None
    gauges: tuple[Gauge, ...] = ()  # of the fight's modules
    has_health: bool = True  # False where `health` is only a token, and is not to be drawn
    frozen: bool = False
    holding: str | None = None  # the key of whoever is in their hold
    in_hand: str = ""  # the id of the weapon in their good hand

    @property
    def out(self) -> bool:
        return self.status != "in"


@dataclass(frozen=True, slots=True)
class ExchangeView:
    attacker: str
    attacker_name: str
    target: str
    target_name: str
    move: str
    hit: str  # the part of a combo
    number: int  # of the hit within the move
    is_super: bool
    type: str
    posture: str
    notes: tuple[str, ...]
    damage: int
    roll: Roll | None  # None before it is rolled, and while totals are hidden
    answer: str | None
    answer_roll: Roll | None
    outcome: str = ""  # shown in place of `damage`, where a module makes a hit do something else


@dataclass(frozen=True, slots=True)
class WeaponView:
    id: str
    name: str
    at: Hex | None


@dataclass(frozen=True, slots=True)
class View:
    round: int
    phase: str
    fighters: tuple[FighterView, ...]  # in the order of joining
    order: tuple[FighterView, ...]  # this round's
    turn: str | None
    prompts: tuple[Prompt, ...]  # empty in a running fight means "waiting for the GM"
    exchange: ExchangeView | None
    floor: Floor | None
    objects: tuple[Prop, ...]
    weapons: tuple[WeaponView, ...]  # lying on the floor
    audience: bool
    winner: str | None  # a side
    modules: tuple[str, ...] = ()
    own_flow: bool = False  # the one module runs the fight: it has no initiative, turns or exchanges
    scenes: Mapping[str, object] = field(default_factory=dict)  # by module, for its own templates
    markers: tuple[Marker, ...] = ()

    @property
    def over(self) -> bool:
        return self.phase == "over"

    def fighter(self, key: str) -> FighterView | None:
        return next((fighter for fighter in self.fighters if fighter.key == key), None)

    def has_no_foe(self, prompt: Prompt) -> bool:
        """Whether it asks someone to start a turn or a round with nobody in view to fight."""
        me = self.fighter(prompt.fighter)
        if not (me and self.round and prompt.kind in ("turn", "initiative")):
            return False
        return all(each.out or each.side == me.side for each in self.fighters)


def view(state: State, viewer: Viewer, made: dict[tuple[str, bool], FighterView] | None = None) -> View:
    """The fight as this viewer may see it. Views of one state may share `made`, a cache of fighters' views."""
    seen, made = {}, {} if made is None else made
    for key, fighter in state.fighters.items():
        if (mine := viewer.plays(key)) or not fighter.hidden:
            if (key, mine) not in made:
                made[key, mine] = _fighter(state, fighter, mine)
            seen[key] = made[key, mine]
    owners = state.fighters if state.dropped else ()
    names = {id: line.name for key in owners for id, line in state.sheet(key).weapons.items()}
    return View(
        round=state.round,
        phase=state.phase,
        fighters=tuple(seen.values()),
        order=tuple(seen[key] for key in state.order if key in seen and seen[key].status != "left"),
        turn=state.turn if state.turn in seen else None,
        prompts=tuple(prompt for prompt in prompts(state) if prompt.fighter in seen),
        exchange=_exchange(state, viewer),
        floor=state.floor,
        objects=state.objects,
        weapons=tuple(WeaponView(d.weapon, names[d.weapon], d.at) for d in state.dropped),
        audience=state.audience,
        winner=state.winner if any(fighter.side == state.winner for fighter in seen.values()) else None,
        modules=state.rules.modules,
        own_flow=state.rules.own_flow,
        scenes={plugin.id: plugin.scene(state, viewer) for plugin in active_plugins(state)},
        markers=tuple(marker for plugin in active_plugins(state) for marker in plugin.markers(state)),
    )


def _fighter(state: State, me: Fighter, mine: bool) -> FighterView:
    sheet = state.sheet(me.key)
    simplified, own_flow = state.entrant(me.key).allotment is not None, state.rules.own_flow
    exact = Meter(me.health, sheet.health.total) if mine or me.health_shown == "exact" else None
    tenths = Meter(bar_of(state, me), BAR_STEPS)
    return FighterView(
        key=me.key,
        name=me.name,
        side=me.side,
        status=me.status,
        health=exact,
        health_bar=exact or (tenths if me.health_shown == "bar" else None),
        ki=Meter(me.ki, sheet.ki.total) if exact and not simplified else None,
        super=Meter(me.super, sheet.super_limit.total) if sheet.super_limit.total and not own_flow else None,
        ap=Meter(0, 0) if own_flow else Meter(me.ap, costs.ap_cap(state, me.key)),
        bonus_ap=me.bonus_ap,
        initiative=None if me.key in state.due else me.initiative,
        defense_penalty=_defense_penalty(state, me),
        prone=me.prone,
        airborne=bool(me.jump),
        conditions=() if me.out else _conditions(state, me),
        modifiers=me.modifiers,
        at=me.at if me.status in ("in", "out", "surrendered") else None,
        has_turn=state.turn == me.key,
        simplified=simplified,
        secrets=_secrets(state, me) if mine else None,
        gauges=tuple(
            g
            for plugin in active_plugins(state)
            for g in plugin.gauges(state, me)
            if g.drawn and (mine or not g.secret)
        ),
        has_health=all(plugin.has_health(sheet) for plugin in active_plugins(state)),
        frozen=me.frozen,
        holding=me.hold.on if me.hold else None,
        in_hand=next(filter(None, (*(plugin.in_hand(me) for plugin in active_plugins(state)), *me.hands)), ""),
    )


def _defense_penalty(state: State, me: Fighter) -> int:
    """0 if it applies to none of the defences that they could use."""
    kit = state.kit(me.key)
    usable = (kit.defense(key) for key in kit.defenses if kit.moves[key] is not kit.escape or state.holder_of(me.key))
    return me.defenses * state.rules["defense-penalty"] if me.defenses and any(map(is_penalised, usable)) else 0


def _secrets(state: State, me: Fighter) -> Secrets:
    kit = state.kit(me.key)
    defenses = tuple((key, kit.moves[key].name) for key in kit.defenses if kit.moves[key] is not kit.escape)
    target = me.target if me.target and state.present(me.target) else None
    return Secrets(
        me.destiny, prompt_id(state, me.key), me.orders, defenses, me.call, me.hidden, me.health_shown, target
    )


def _conditions(state: State, me: Fighter) -> tuple[str, ...]:
    holder, fighters = state.holder_of(me.key), state.fighters
    words = (
        me.prone and "Prone",
        me.jump and "Airborne",
        me.frozen and "Frozen",
        me.steady and not me.prone and "Cannot be knocked down",
        holder and f"Held by {holder.name}",
        me.hold and f"Holding {fighters[me.hold.on].name}",
        me.duel and f"Duelling {fighters[me.duel].name}",
        me.guard and f"{state.kit(me.key).defense(me.guard.use).name} {me.guard.roll.total}",
        (penalty := _defense_penalty(state, me)) and f"Defence −{penalty}",
        me.bonus_ap and f"{me.bonus_ap} AP for attacks",
        *(_timed(modifier, has_turn=state.turn == me.key) for modifier in me.modifiers),
        *(f"{state.sheet(me.key).weapons[id].name} in hand" for id in me.hands),
        *(word for plugin in active_plugins(state) for word in plugin.conditions(state, me)),
    )
    return tuple(word for word in words if isinstance(word, str))


def _timed(modifier: Modifier, *, has_turn: bool) -> str:
    if modifier.turns:
        return f"{modifier.name}, to end of {'this' if has_turn and modifier.turns == 1 else 'next'} turn"
    return modifier.name if modifier.until is None else f"{modifier.name}, to round {modifier.until}"


def _exchange(state: State, viewer: Viewer) -> ExchangeView | None:
    if not state.exchange:
        return None
    attack, answer = state.exchange.attack, state.exchange.answer
    target = state.fighters.get(attack.target) or state.prop(attack.target)
    move, hit = state.move_of(attack), state.hit_of(attack)
    return ExchangeView(
        attacker=attack.by,
        attacker_name=state.fighters[attack.by].name,
        target=attack.target,
        target_name=target.name if target else "",
        move=move.name,
        hit=hit.name,
        number=attack.number,
        is_super=move.tier == "super",
        type=hit.type,
        posture=hit.posture,
        notes=hit.notes,
        damage=state.damage_of(attack).total,
        roll=None if total_is_hidden(state, viewer) else attack.roll,
        answer=state.kit(attack.target).moves[answer.use].name if answer and answer.use else None,
        answer_roll=answer.roll if answer else None,
        outcome=next(filter(None, (plugin.outcome(state, attack) for plugin in active_plugins(state))), ""),
    )
