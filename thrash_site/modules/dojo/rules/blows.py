"""What the Dojo does to a blow, and what follows from one."""

from campaigns.rulebook import MoveEffect as Fx
from campaigns.rulebook import Part, Sum
from combat.engine import State
from combat.engine.blow import Blow
from combat.engine.bout import Bout
from combat.engine.frozen import replace
from combat.engine.hits import defer_knock_back, is_energy
from combat.engine.state import Attack

from . import ailments, checks
from .effects import Knack, Twist
from .facts import DEADLY, FEEDS, LIMBS, Rider, facts_of
from .records import DOJO, Effect, PendingCheck, foes_beside, share_of

IRON_WILL = "Iron Will"


def _less(blow: Blow, label: str, amount: int) -> None:
    if amount := min(amount, blow.damage.total):
        whole = blow.damage if blow.damage.parts else Sum.of(Part(str(blow.damage), blow.damage.total))
        blow.damage = whole.plus(label, -amount)


def weigh(state: State, blow: Blow) -> None:
    """Apply piercing, parries and Iron Will, unless another module has already turned the blow aside."""
    if blow.absorbed or blow.text:
        return
    victim, attack = state.fighters[blow.on], blow.attack
    theirs = facts_of(state, victim.key)
    if blow.by and blow.soaked:
        seams = (it.size for it in DOJO.effects(state, state.fighters[blow.by], "seam") if it.foe == victim.key)
        pierced = min(blow.soaked, facts_of(state, blow.by).knack(Knack.PIERCES) + sum(seams))
        blow.damage = blow.damage.plus("hardening ignored", pierced)
    if attack and blow.kind == "hit" and (attack.hit or attack.strike) and DOJO.own(victim).inhuman:
        _less(blow, "no humanoid", share_of(DEADLY, state.damage_of(attack)))
    if attack and blow.kind == "blocked":
        hit = state.hit_of(attack)
        is_an_arrow = hit.ranged and not is_energy(hit) and not DOJO.own(state.fighters[attack.owner]).fires_bullets
        _less(blow, "cut from the air", blow.damage.total if is_an_arrow and theirs.knack(Knack.CUTS_ARROWS) else 0)
        _less(blow, "parried", theirs.knack(Knack.LESS_CHIP))
    if blow.kind == "crash" and theirs.knack(Knack.SOFT_LANDING):
        _less(blow, "a good fall", blow.damage.total - blow.damage.total // 2)
    _less(blow, IRON_WILL, DOJO.can_soak(state, victim))


def struck(bout: Bout, blow: Blow) -> None:
    victim, attack = bout[blow.on], blow.attack
    if soaked := -share_of(IRON_WILL, blow.damage):
        DOJO.keep(bout, victim.key, soaked=DOJO.own(victim).soaked + soaked)
    if attack is None:
        return
    own_move = attack.by == attack.owner and not attack.reflected
    if victim.out:
        if own_move and DOJO.own(bout[attack.by]).swing.lethal and not DOJO.own(victim).gravely_wounded:
            ailments.wound_gravely(bout, victim.key)
        return
    if blow.kind in ("blocked", "defended"):
        _defended(bout, blow, attack)
    if own_move and (rider := facts_of(bout.state, attack.by).riders.get(attack.use)):
        _apply_rider(bout, blow, attack, rider)


def _apply_rider(bout: Bout, blow: Blow, attack: Attack, rider: Rider) -> None:
    """Apply the `Rider` of the move that dealt this blow."""
    me, lands = bout[attack.by], blow.kind == "hit"
    swing, name = DOJO.own(me).swing, bout.state.move_of(attack).name
    moments = {
        "hit": lands,
        "both": lands and attack.strike == 1 and swing.first_landed,
        "repeat": lands and me.hold and (me.hold.use, me.hold.on) == (attack.use, blow.on),
        "undodged": lands or blow.kind == "blocked",
    }
    if not attack.strike and bout.state.hit_of(attack).effect(Fx.STRIKES):
        DOJO.keep(bout, me.key, swing=replace(swing, first_landed=lands))
    trial = rider.trial
    if trial and moments[trial.when] and not (blow.absorbed and trial.then in ("knock-down", "knock-out")):
        limb = next((LIMBS[id] for id in attack.add if id in LIMBS), "arm")
        needs = bout.rules[f"dojo-{trial.level}-tn"]
        checks.call_for(
            bout, PendingCheck(blow.on, me.key, name, trial.then, needs, trial.penalty, limb, lethal=swing.lethal)
        )
    if moments["both"] and Twist.BOTH_LAUNCH in rider.twists and blow.damage.total and attack.roll:
        might = DOJO.attribute(bout.state, me, "strength")
        defer_knock_back(bout, blow.on, me.key, attack.roll.total, blow.points, might, heavy=True)
    if lands:
        _apply_lasting_effects(bout, blow, attack, rider, name)


def _apply_lasting_effects(bout: Bout, blow: Blow, attack: Attack, rider: Rider, name: str) -> None:
    """Apply the effects that a landed hit leaves: contact, bleeding, blindness and draining."""
    me, victim, twists = bout[attack.by], bout[blow.on], rider.twists
    die = DOJO.own(me).swing.die
    if size := twists.get(Twist.STICKS):
        DOJO.add(bout, me.key, Effect("contact", name, size, foe=victim.key, places=(me.at, victim.at)))
        text = f"{me.name} keeps contact: +{size} AV against {victim.name} until either moves."
        DOJO.say(bout, "sticks", me.key, text, on=victim.key)
    if (size := twists.get(Twist.BLEEDS, 0)) > DOJO.own(victim).bleeding and blow.damage.total:
        DOJO.keep(bout, victim.key, bleeding=size)
        DOJO.say(bout, "cut", victim.key, f"{victim.name} will bleed {size} a round until tended.", tone="hit")
        bout.afflict(victim.key, me.key, "wound")
    if sides := twists.get(Twist.BLINDS):
        news = "it finds the eyes" if die == 1 else "it misses the eyes"
        DOJO.say(bout, "eyes", me.key, f"The d{sides} shows {die}: {news}.", on=victim.key)
        if die == 1:
            ailments.blind(bout, victim.key)
            bout.afflict(victim.key, me.key, "blindness")
    if size := twists.get(Twist.DRAINS):
        arts = facts_of(bout.state, me.key).arts
        asked = (id for id in arts if f"{FEEDS}{id}" in attack.add)
        fed = next(asked, None) or next((id for id in arts if id != rider.art), rider.art)
        checks.call_for(
            bout, PendingCheck(me.key, victim.key, name, "drain", what=fed, size=size, rounds=die, source=rider.art)
        )


def _defended(bout: Bout, blow: Blow, attack: Attack) -> None:
    state, me, answer = bout.state, bout[blow.on], bout.exchange.answer
    if not (answer and answer.use):
        return
    facts, hit = facts_of(state, me.key), state.hit_of(attack)
    if state.kit(me.key).defense(answer.use).effect(Fx.DODGE) and (size := facts.knack(Knack.RIPOSTE)):
        DOJO.add(bout, me.key, Effect("opening", "Timing", size))
    if facts.twist(answer.use, Twist.CATCHES) and hit.weapon and hit.weapon in state.sheet(attack.by).weapons:
        _catch(bout, me.key, attack.by, hit.weapon)
    if facts.twist(answer.use, Twist.REDIRECTS):
        bystander = next((foe for foe in foes_beside(state, me) if foe.key != attack.by), None)
        into = bystander.name if bystander else "empty air"
        DOJO.say(bout, "redirects", me.key, f"{me.name} turns {hit.name} into {into}.", tone="defense")
        if bystander:
            turned = replace(attack, by=me.key, aim=bystander.key, target=bystander.key, splash=(), reflected=True)
            bout.update_exchange(waiting=(turned, *bout.exchange.waiting))


def _catch(bout: Bout, key: str, foe: str, weapon: str) -> None:
    name = bout.state.sheet(foe).weapons[weapon].name.lower()
    DOJO.add(bout, key, Effect("catch", f"Holding the {name}", what=weapon, foe=foe, until=bout.state.round + 1))
    text = f"{bout[key].name} catches {bout[foe].name}'s {name}."
    DOJO.say(bout, "catches", key, text, tone="defense", on=foe, shout="Caught")
    if bonus := facts_of(bout.state, key).knack(Knack.BREAKS_WEAPONS):
        checks.call_for(
            bout, PendingCheck(key, foe, name, "break", bout.rules["dojo-break-tn"], what=weapon, size=bonus)
        )
