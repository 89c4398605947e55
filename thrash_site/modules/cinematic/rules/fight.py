"""Fire and Grit in a fight."""

from collections.abc import Iterable, Iterator, Mapping

from characters.rules import Move, Sheet
from combat.engine import Action, Choice, Entrant, Fighter, Gauge, State, Viewer, rounds
from combat.engine.blow import Blow
from combat.engine.bout import Bout
from combat.engine.frozen import replace
from combat.engine.gm_actions import ModuleRuling
from combat.engine.kit import Bonus
from combat.engine.plugins import ANY_TIME, Marker
from combat.engine.state import Attack

from . import ID, advice, blows, conviction, fire, improvising, team
from .opposition import is_extra, tiers
from .records import GritFight, GritFighter, GritRecords
from .rulings import rulings
from .scene import GritScene, scene


class FireAndGrit(GritRecords):
    verbs = {
        "turn": {"team-attack": team.CALL, "improvise": improvising.IMPROVISE},
        ANY_TIME: {"go-now": team.GO_NOW, "conviction": conviction.CONVICTION},
        **team.ANSWERS,
        **improvising.ANSWERS,
    }
    questions = team.QUESTIONS | improvising.QUESTIONS
    tactics = advice.TACTICS

    # Beginnings and ends

    def first_shared(self, state: State) -> GritFight:
        return GritFight(details=super().first_shared(state).details)

    def first_own(self, state: State, entrant: Entrant) -> GritFighter:
        usual = {"full_grit": 0 if entrant.allotment else entrant.rank("stamina")}
        given = usual | dict(entrant.sheet.modules.get(ID, {})) | entrant.modules.get(ID, {})
        own = super().first_own(state, replace(entrant, modules={ID: given}))
        full = 0 if is_extra(own.tier) else own.full_grit
        return replace(own, full_grit=full, grit=min(full, own.grit) if "grit" in given else full)

    def round_starts(self, bout: Bout) -> None:
        state, each = bout.state, bout.rules["fire-each-round"]
        players = [me for me in state.standing() if state.entrant(me.key).is_player]
        for me in players:
            self.add_fire(bout, me.key, each)
        if each and any(not me.hidden for me in players):
            self.say(bout, "round", None, f"The heat rises: {each} Fire for each player’s fighter.")

    def turn_starts(self, bout: Bout, key: str) -> None:
        if self.own(bout[key]).reeling:
            self.keep(bout, key, reeling=False)
            self.say(bout, "reels", key, f"{bout[key].name} is still reeling, and loses the turn.")
            rounds.end_turn(bout, key)

    def fight_ends(self, bout: Bout) -> None:
        self.share(bout, team=None, idea=None)
        for key in bout.state.fighters:
            self.keep(bout, key, fire=0, pleads=False)
        conviction.start_crises(bout)

    # Choices

    def bonuses(self, state: State, me: Fighter, action: Action, move: Move) -> Iterator[Bonus]:
        if action.do == "attack" and (led := self.team_led_by(state, me)) and led.av:
            yield Bonus("team", av=led.av)
        if action.do in fire.STRIKING:
            yield from fire.bonuses(state, me, action)

    def adjust_choice(self, state: State, me: Fighter, choice: Choice) -> None:
        action = choice.action
        if action.do in fire.STRIKING:
            fire.offer(state, me, choice)
            choice.outcome = blows.outcome_of_choice(state, me, choice)
        elif action.do == "use" and state.turn == me.key and action.use not in state.kit(me.key).any_time:
            choice.unless("one thing at a time" if self.asked(state) else None)

    def acts(self, bout: Bout, action: Action, choice: Choice) -> None:
        led = self.team_led_by(bout.state, bout[action.by])
        if action.do in fire.STRIKING:
            spent = fire.pay(bout, bout[action.by], choice)
            if led and action.do == "attack":
                team.launch(bout, led, spent)
        elif led and action.do == "take-back":
            team.take_back(bout)

    def weigh(self, state: State, blow: Blow) -> None:
        blows.weigh(state, blow)

    def struck(self, bout: Bout, blow: Blow) -> None:
        blows.struck(bout, blow)

    # Questions

    def advance(self, bout: Bout) -> bool:
        now = self.shared(bout.state)
        return bool((now.idea and improvising.advance(bout, now.idea)) or (now.team and team.advance(bout, now.team)))

    def asked(self, state: State) -> Mapping[str, str]:
        now = self.shared(state)
        if now.idea:
            return {now.idea.by: improvising.OPTION} if now.idea.by in state.fighters else {}
        if now.team:
            return dict.fromkeys(now.team.checking, team.HELP) | dict.fromkeys(now.team.lending, team.LEND)
        return {}

    # Showing, the GM and bots

    def gauges(self, state: State, me: Fighter) -> Iterator[Gauge]:
        own = self.own(me)
        if is_extra(own.tier):
            return
        if own.full_grit:
            yield Gauge("grit", "Grit", own.grit, own.full_grit)
        yield Gauge("full-grit", "Full Grit", own.full_grit, drawn=False)
        yield Gauge("fire", "Fire", own.fire, drawn=bool(own.fire) or state.entrant(me.key).is_player)

    def set_gauge(self, bout: Bout, key: str, id: str, to: int) -> None:
        if id == "full-grit":  # what they have lost stays lost
            own = self.own(bout[key])
            self.keep(bout, key, grit=max(0, own.grit + to - own.full_grit))
        super().set_gauge(bout, key, id, to)

    def conditions(self, state: State, me: Fighter) -> Iterable[str]:
        own = self.own(me)
        tier = tiers()[own.tier].name if own.tier else ""
        badges = {
            tier: tier and not me.name.startswith(tier),
            "Loses next turn": own.reeling,
            "Asks for Conviction": own.pleads,
            "Conviction": own.convictions,
        }
        return (badge for badge, holds in badges.items() if holds)

    def markers(self, state: State) -> Iterable[Marker]:
        return (Marker(detail.text, detail.at) for detail in self.shared(state).details)

    def outcome(self, state: State, attack: Attack) -> str:
        return blows.outcome(state, attack)

    def has_health(self, sheet: Sheet) -> bool:
        tier = sheet.modules.get(ID, {}).get("tier")
        return not (isinstance(tier, str) and tier in tiers() and is_extra(tier))

    def vitals(self, sheet: Sheet) -> Mapping[str, int]:
        grit = sheet.modules.get(ID, {}).get("full_grit")
        return {"Grit": grit} if grit and isinstance(grit, int) else {}

    def scene(self, state: State, viewer: Viewer) -> GritScene:
        return scene(state, viewer)

    def rulings(self, state: State, me: Fighter) -> Mapping[str, str]:
        return {ruling.do: ruling.label for ruling in rulings(state, me)}

    def rule(self, bout: Bout, ruling: ModuleRuling) -> None:
        for each in rulings(bout.state, bout[ruling.on]) if ruling.on else ():
            if each.do == ruling.do:
                return each.change(bout)
        return super().rule(bout, ruling)

    def advise(self, state: State, me: Fighter, action: Action | None) -> Action | None:
        return advice.advise(state, me, action) if action else advice.answer(state, me, self.asked(state).get(me.key))


PLUGIN = FireAndGrit()
