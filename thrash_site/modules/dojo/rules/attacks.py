"""What the Dojo adds to an attack as it is chosen, and notes once it is made."""

from collections.abc import Iterator

from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move
from combat.engine import Action, Choice, Cost, Fighter, State, floor
from combat.engine.actions import DISARM
from combat.engine.bout import Bout
from combat.engine.choice import DieSlot
from combat.engine.dice import D10
from combat.engine.frozen import replace
from combat.engine.kit import Bonus

from . import wording
from .effects import Gift, Knack, Twist
from .facts import DEADLY, facts_of
from .moves import is_a
from .records import DOJO, CurrentAttack, Effect, foes_beside, share_of

STRIKING = ("attack", "counter")
SURGE, FLURRY, FOLD, PULL = "dojo-chi", "dojo-flurry", "dojo-fold", "dojo-pull"  # as `Spend.id`
HEADING = "Secret arts"
SENSE = "sense"
_DIE = "form"


def _flurry(state: State, me: Fighter, action: Action) -> int:
    is_a_punch = (action.do, action.use) == ("attack", "punch")
    return DOJO.gift(state, me, Gift.FLURRY) if is_a_punch and not DOJO.has(state, me, "used", FLURRY) else 0


def bonuses(state: State, me: Fighter, action: Action) -> Iterator[Bonus]:
    """The bonuses that do not depend on the target."""
    av, damage, _ = DOJO.lift(state, me, action.use)
    if av or damage:
        yield Bonus("inner power", av, damage)
    if DISARM in action.add and (knack := facts_of(state, me.key).knack(Knack.DISARMS)):
        yield Bonus("training", knack)
    if not action.spend or action.do not in STRIKING:
        return
    if action.spend.get(SURGE) and (more := DOJO.gift(state, me, Gift.SURGE)):
        yield Bonus("chi", damage=more, ki=state.rules["dojo-surge-ki"])
    if (punches := _flurry(state, me, action)) and action.spend.get(FLURRY):
        yield Bonus("flurry", effects=((Fx.STRIKES, 1 + punches),))
    elif punches and action.spend.get(FOLD):
        yield Bonus("folded Punches", damage=punches * state.rules["dojo-fold-damage"])
    if action.spend.get(PULL):
        yield Bonus("pulled", -state.rules["dojo-pull-av"])


def sensed(state: State, me: Fighter, choice: Choice) -> bool:
    """Whether Combat Sense pays for it."""
    sense, move = facts_of(state, me.key).sense, choice.maneuver
    if not (sense and move and choice.action.do == "attack") or DOJO.has(state, me, "used", SENSE):
        return False
    return move.key == "punch" if sense == "punch" else sense == "ranged" and all(hit.ranged for hit in move.hits)


def price(state: State, me: Fighter, choice: Choice, cost: Cost) -> Cost:
    """The cost after Combat Sense. Add-ons to a free attack are still paid for."""
    if not sensed(state, me, choice):
        return cost
    ap = max(0, cost.ap - state.kit(me.key).moves[choice.action.use or ""].ap.total)
    return replace(cost, ap=ap, bonus_ap=min(ap, cost.bonus_ap))


def _aim(state: State, choice: Choice) -> str | None:
    return state.exchange.attack.by if choice.action.do == "counter" and state.exchange else choice.target


def _edges(state: State, me: Fighter, aim: str | None) -> Iterator[Effect]:
    for edge in DOJO.effects(state, me, "opening", "insight", "contact"):
        if edge.foe in (None, aim) and not has_slipped(state, me, edge):
            yield edge


def has_slipped(state: State, me: Fighter, effect: Effect) -> bool:
    return effect.kind == "contact" and effect.places != (me.at, floor.place_of(state, effect.foe or ""))


def _limb(move: Move) -> str:
    return "leg" if move.av and any(part.text.startswith("Kick ") for part in move.av.parts) else "arm"


def _against(state: State, me: Fighter, choice: Choice, hit: Move) -> Iterator[Bonus]:
    facts, aim = facts_of(state, me.key), _aim(state, choice)
    foe = state.fighters.get(aim or "")
    yield from (Bonus(edge.name, edge.size) for edge in _edges(state, me, aim))
    if hit.type != "ki":
        yield from (Bonus(it.name, -it.size) for it in DOJO.effects(state, me, "numb") if it.what == _limb(hit))
    stronger = foe and DOJO.attribute(state, foe, "strength") > DOJO.attribute(state, me, "strength")
    if stronger and hit.type == "grapple" and not hit.effect(Fx.HOLD):
        yield Bonus("yielding", facts.knack(Knack.GIANT_KILLER))
    if aim and (foe is None or DOJO.own(foe).inhuman):
        yield Bonus("no humanoid", damage=-share_of(DEADLY, hit.damage))
    if aim and foe is None:
        yield Bonus("on an object", damage=facts.twist(choice.action.use, Twist.SMASHES))


def _uses_an_art(state: State, me: Fighter, choice: Choice) -> bool:
    facts, aim = facts_of(state, me.key), _aim(state, choice)
    rider, foe = facts.riders.get(choice.action.use or ""), state.fighters.get(aim or "")
    hits = choice.maneuver.hits if choice.maneuver and foe and not DOJO.own(foe).inhuman else ()
    return bool(
        (rider and rider.art)
        or any(map(choice.spent, (SURGE, FLURRY, FOLD)))
        or sensed(state, me, choice)
        or any(share_of(DEADLY, hit.damage) for hit in hits)
        or any(it.source in facts.arts and it.foe in (None, aim) for it in DOJO.effects(state, me, "seam", "rise"))
    )


def _offer_arts(state: State, me: Fighter, choice: Choice) -> None:
    rules = state.rules
    if more := DOJO.gift(state, me, Gift.SURGE):
        choice.spend(SURGE, "Chi", f"+{more} damage for {rules['dojo-surge-ki']} Ki", most=1, heading=HEADING)
    if punches := _flurry(state, me, choice.action):
        flurry = choice.spend(FLURRY, "Hyper-Attack", f"{punches} more, once a round", most=1, heading=HEADING)
        folded = f"+{punches * rules['dojo-fold-damage']} damage, in place of more Punches"
        if choice.spend(FOLD, "Fold them in", folded, most=1, heading=HEADING) and flurry:
            choice.unless("the Punches are either thrown or folded in")
    if sensed(state, me, choice):
        choice.notes += ("free, by Combat Sense",)
    if _uses_an_art(state, me, choice):
        choice.notes += ("lethal",)
    elif DOJO.is_a_master(state, me):
        summary = f"−{rules['dojo-pull-av']} AV, and not lethal"
        choice.notes += () if choice.spend(PULL, "Pull the blow", summary, most=1, heading=HEADING) else ("lethal",)


def _run_up(state: State, me: Fighter, choice: Choice, hexes: int) -> None:
    choice.unless(floor.why_cannot_move(state, me))
    if choice.hexes:
        choice.hexes = {hex: path for hex, path in choice.hexes.items() if len(path) >= hexes}
        choice.unless(None if choice.hexes else f"there is no room for a run of {hexes} hexes")
        for target in choice.targets:
            target.path = next(iter(choice.hexes.values()), ()) if target.key == choice.target else target.path


def _own_die(state: State, me: Fighter, use: str | None) -> DieSlot | None:
    facts = facts_of(state, me.key)
    if sides := facts.twist(use, Twist.BLINDS):
        return DieSlot(_DIE, sides, "Blinds on a 1")
    return DieSlot(_DIE, D10, "Rounds") if facts.twist(use, Twist.DRAINS) else None


def _twist(state: State, me: Fighter, choice: Choice) -> None:
    do, use = choice.action.do, choice.action.use
    if not (rider := facts_of(state, me.key).riders.get(use or "")):
        return
    twists = rider.twists
    choice.notes += tuple(wording.riders(twists, rider.trial, state.rules.__getitem__))
    if Twist.HARMLESS in twists and choice.damage:
        choice.add_bonus(Bonus("a touch", damage=-choice.damage.total))
    if Twist.HEMMED_IN in twists and choice.av and len(foes_beside(state, me)) >= twists[Twist.HEMMED_IN]:
        choice.av = choice.av.plus("hemmed in", -share_of("makeshift counter", choice.av))
    if Twist.RUN_UP in twists:
        _run_up(state, me, choice, twists[Twist.RUN_UP])
    if Twist.ONLY_ATTACK in twists and do == "attack" and DOJO.own(me).attacks != "none":
        choice.unless("it must be the turn's only attack")
    if die := _own_die(state, me, use):
        choice.dice += (die,)


def adjust_choice(state: State, me: Fighter, choice: Choice) -> None:
    move = choice.maneuver
    if not (move and move.hits):
        return
    for bonus in _against(state, me, choice, move.hits[0]):
        choice.add_bonus(bonus)
    _twist(state, me, choice)
    _offer_arts(state, me, choice)
    for other in state.standing() if move.weapon else ():
        if any((it.foe, it.what) == (me.key, move.weapon) for it in DOJO.effects(state, other, "catch")):
            choice.unless("your weapon is caught")
    if choice.action.do == "attack":
        choice.unless("you have made this turn's only attack" if DOJO.own(me).attacks == "over" else None)
        if me.hold and me.hold.on == choice.target and is_a(move, "punch"):
            choice.keeps_hold = bool(facts_of(state, me.key).twist(me.hold.use, Twist.FREE_HAND))


def made(bout: Bout, action: Action, choice: Choice) -> None:
    """Record an attack that has been made. Only the attacker's record changes, so taking it back restores all."""
    state, me = bout.state, bout[action.by]
    facts, aim, slot = facts_of(state, me.key), _aim(state, choice), _own_die(state, me, action.use)
    openings = [edge for edge in _edges(state, me, aim) if edge.kind == "opening"]
    swing = CurrentAttack(
        points=facts.twist(action.use, Twist.POINTS) + sum(edge.also for edge in openings),
        lethal=_uses_an_art(state, me, choice) or (DOJO.is_a_master(state, me) and not choice.spent(PULL)),
        die=bout.die(me.key, "dojo", slot.sides, slot.name).face if slot else 0,
    )
    DOJO.keep(bout, me.key, swing=swing)
    DOJO.drop(bout, me.key, lambda effect: effect.kind in ("opening", "catch"))
    for what, used in ((SENSE, sensed(state, me, choice)), (FLURRY, choice.spent(FLURRY) or choice.spent(FOLD))):
        if used:
            DOJO.add(bout, me.key, Effect("used", what=what, until=state.round))
    if action.do == "attack":
        DOJO.keep(bout, me.key, attacks="over" if facts.twist(action.use, Twist.ONLY_ATTACK) else "some")
        if facts.twist(action.use, Twist.TWO_FOES):
            second = [foe.key for foe in foes_beside(state, me) if foe.key != aim][:1]
            bout.update_exchange(attack=replace(bout.exchange.attack, splash=tuple(second)))
