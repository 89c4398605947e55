"""The Dojo's `FightPlugin`. Each hook hands over to the file that has its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from characters.rules import Move
from combat.engine import Action, Choice, Cost, Entrant, Fighter, Gauge, State, Viewer, costs, rounds
from combat.engine.blow import Blow
from combat.engine.bout import Bout
from combat.engine.choice import ONE_D10
from combat.engine.gm_actions import ModuleRuling
from combat.engine.kit import Bonus
from combat.engine.state import Attack, Contest

from . import ID, advice, ailments, attacks, blows, checks, defenses, feats, verbs, wording
from .effects import Knack
from .facts import LIMBS, facts_of, read_facts
from .records import CurrentAttack, DojoFighter, DojoRecords

_IRON_WILL, _BLEEDING = "iron-will", "dojo-bleeding"  # gauges
# The fields that the GM may switch, with the words for switching each on and off.
_SWITCHES = {
    "inhuman": ("They are no humanoid, so Deadly Strike fails", "They are a humanoid"),
    "fires_bullets": ("Their missiles are too fast to cut", "Their missiles are slower than bullets"),
}


class Dojo(DojoRecords):
    verbs = {
        "turn": {"feat": verbs.FEAT, "tend": verbs.TEND, "let-go": verbs.LET_GO},
        "answer": {"avoid": verbs.AVOID, "feat": verbs.FEAT},
    }

    # Rounds and turns

    def first_own(self, state: State, entrant: Entrant) -> DojoFighter:
        read_facts(entrant)
        return super().first_own(state, entrant)

    def ap_gain(self, state: State, me: Fighter, usual: int) -> int:
        if self.own(me).stunned or self.has(state, me, "spent"):
            return 0
        return usual * self._haste(state, me)

    def _haste(self, state: State, me: Fighter) -> int:
        return max((effect.size for effect in self.effects(state, me, "haste")), default=1)

    def round_starts(self, bout: Bout) -> None:
        now = bout.state.round
        for me in bout.state.standing():
            if self.own(me).stunned:
                self.keep(bout, me.key, stunned=False)
                self.say(bout, "reels", me.key, f"{me.name} is still reeling, and gains no AP.")
            self.drop(bout, me.key, lambda effect: effect.until is not None and effect.until < now)
            ailments.bleed(bout, me.key)

    def turn_starts(self, bout: Bout, key: str) -> None:
        self.keep(bout, key, attacks="none")
        if feats.loses_turn(bout, key):
            rounds.end_turn(bout, key)

    def fight_ends(self, bout: Bout) -> None:
        self.share(bout, due=(), under_way=None)
        for me in bout.state.fighters.values():
            if me.health and self.own(me).soaked:
                ailments.pay_for_iron_will(bout, me.key)

    # Choices

    def bonuses(self, state: State, me: Fighter, action: Action, move: Move) -> Iterable[Bonus]:
        return attacks.bonuses(state, me, action)

    def price(self, state: State, me: Fighter, choice: Choice, cost: Cost) -> Cost:
        if choice.action.do == "stand" and facts_of(state, me.key).knack(Knack.SPRINGS_UP):
            return replace(cost, ap=0)
        return attacks.price(state, me, choice, cost)

    def adjust_choice(self, state: State, me: Fighter, choice: Choice) -> None:
        do, before = choice.action.do, choice.av
        if do in attacks.STRIKING:
            attacks.adjust_choice(state, me, choice)
        elif do in defenses.DEFENDING:
            defenses.adjust_defense(state, me, choice)
        elif do != "next-hit":
            defenses.adjust_other(state, me, choice)
        defenses.breathe(state, me, choice)
        if choice.av and choice.av is not before and choice.most_dig and ONE_D10[0] in choice.dice:
            choice.most_dig = costs.most_dig(state, me, choice.av.total + choice.action.dice.get("roll", 1))

    def acted(self, bout: Bout, action: Action, choice: Choice) -> None:
        if action.do in attacks.STRIKING:
            attacks.made(bout, action, choice)
        defenses.made(bout, choice)
        if choice.maneuver and choice.maneuver.kind == "movement":
            self._lose_contact(bout, action.by)

    def _lose_contact(self, bout: Bout, key: str) -> None:
        self.drop(bout, key, lambda it: it.kind == "contact")
        for other in bout.state.fighters:
            self.drop(bout, other, lambda it: it.kind == "contact" and it.foe == key)

    def pace(self, state: State, me: Fighter, move: Move, usual: int) -> int:
        return (usual + self.lift(state, me, move.key)[2]) * self._haste(state, me) if self.own(me).effects else usual

    def fights_prone(self, state: State, me: Fighter) -> bool:
        return bool(facts_of(state, me.key).knack(Knack.FIGHTS_PRONE))

    # Blows

    def success_points(self, state: State, attack: Attack, usual: int) -> int:
        return usual if attack.reflected else usual + self.own(state.fighters[attack.by]).swing.points

    def knock_back(self, state: State, me: Fighter, usual: int) -> int:
        return max(0, usual - sum(roots.also for roots in self.effects(state, me, "roots")))

    def weigh(self, state: State, blow: Blow) -> None:
        blows.weigh(state, blow)

    def struck(self, bout: Bout, blow: Blow) -> None:
        blows.struck(bout, blow)

    def afflicted(self, bout: Bout, key: str, by: str, condition: str) -> None:
        if condition == "knock-back":
            self._lose_contact(bout, key)

    def exchange_ends(self, bout: Bout) -> None:
        for me in bout.state.standing():
            self.drop(bout, me.key, partial(attacks.has_slipped, bout.state, me))
            if self.own(me).swing != CurrentAttack():
                self.keep(bout, me.key, swing=CurrentAttack())

    # Checks

    def advance(self, bout: Bout) -> bool:
        return checks.advance(bout)

    def concluded(self, bout: Bout, contest: Contest) -> None:
        if contest.use != ID or not (pending := self.shared(bout.state).under_way):
            return
        assert contest.check.roll
        self.share(bout, under_way=None)
        if pending.then == "feat":
            feats.conclude(bout, pending, contest.check.roll.total, passed=contest.margin >= 0)
        else:
            checks.conclude(bout, pending, passed=contest.margin >= 0)

    # Showing, the GM and bots

    def gauges(self, state: State, me: Fighter) -> Iterator[Gauge]:
        own, left = self.own(me), self.can_soak(state, me)
        if left or own.soaked:
            yield Gauge(_IRON_WILL, blows.IRON_WILL, left, left + own.soaked)
        if own.bleeding:
            yield Gauge(_BLEEDING, "Bleeding", own.bleeding)

    def set_gauge(self, bout: Bout, key: str, id: str, to: int) -> None:
        if id == _BLEEDING:
            self.keep(bout, key, bleeding=to)
        else:
            self.keep(bout, key, soaked=self.own(bout[key]).soaked + self.can_soak(bout.state, bout[key]) - to)

    def conditions(self, state: State, me: Fighter) -> Iterable[str]:
        own, belt = self.own(me), facts_of(state, me.key).belt
        states = ("Stunned" * own.stunned, "Grave wound" * own.gravely_wounded)
        names = (belt, *states, *(effect.name for effect in self.effects(state, me)))
        return dict.fromkeys(filter(None, names))

    def scene(self, state: State, viewer: Viewer) -> list[str]:
        """The Dojo effects of the attack under way, which its target should know before they answer."""
        if not state.exchange or state.exchange.attack.reflected:
            return []
        attack = state.exchange.attack
        rider = facts_of(state, attack.by).riders.get(attack.use)
        words = wording.riders(rider.twists, rider.trial, state.rules.__getitem__) if rider else []
        return [*words, "lethal"] if self.own(state.fighters[attack.by]).swing.lethal else words

    def _rulings(self, state: State, me: Fighter) -> dict[str, tuple[str, Callable[[Bout], None]]]:
        """Each label, and what it does besides being logged."""
        own, key = self.own(me), me.key
        found: dict[str, tuple[str, Callable[[Bout], None]]] = {}
        if own.stunned:
            found["unstun"] = ("They are no longer stunned", lambda bout: self.keep(bout, key, stunned=False))
        elif not me.out:
            found["stun"] = ("They are stunned", lambda bout: ailments.stun(bout, key))
        found["blind"] = ("They are blinded", lambda bout: ailments.blind(bout, key))
        if any(self.effects(state, me, "numb")):
            found["mend"] = ("No limb is numb", lambda bout: self.drop(bout, key, lambda it: it.kind == "numb"))
        for limb in LIMBS.values():
            if not self.has(state, me, "numb", limb):
                found[f"numb-{limb}"] = (f"One {limb} is numb", partial(ailments.numb, key=key, limb=limb))
        for field, labels in _SWITCHES.items():
            is_on = getattr(own, field)
            found[field.replace("_", "-")] = (labels[is_on], partial(self._switch, key, field, not is_on))
        return found

    def _switch(self, key: str, field: str, to: bool, bout: Bout) -> None:
        self.keep(bout, key, **{field: to})

    def rulings(self, state: State, me: Fighter) -> Mapping[str, str]:
        return {do: label for do, (label, _) in self._rulings(state, me).items()}

    def rule(self, bout: Bout, ruling: ModuleRuling) -> None:
        if ruling.on is None or not (found := self._rulings(bout.state, bout[ruling.on]).get(ruling.do)):
            return super().rule(bout, ruling)
        label, apply = found
        self.say(
            bout,
            "ruling",
            ruling.on,
            f"The GM rules on {bout[ruling.on].name}: {label[0].lower()}{label[1:]}.",
            tone="gm",
        )
        return apply(bout)

    def advise(self, state: State, me: Fighter, action: Action | None) -> Action | None:
        return action and advice.advise(state, me, action)


PLUGIN = Dojo()
