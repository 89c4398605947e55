"""The end of a seeded duel, on a big screen: a blast, a throw, and a super that knocks out."""

from django.db import transaction

from characters.models import Fighter
from combat import engine, services
from combat.big_screen.services import switch_on
from combat.engine.gm_actions import SetValue
from combat.models import Encounter
from thrash_site.accounts.models import User

from .tables import new_campaign

ATTACKS = ((0, "ki-blast"), (1, "power-throw"), (0, "festival"))  # by the first two quick starts
OTHERWISE = ("initiative", "stand", "end-turn", "defend:dodge", "take", "pass", "roll")
LOSERS_HEALTH = 30
SEEDS = 30


class Duel:
    def __init__(self, backdrop: str) -> None:
        """Tries seeds in turn, until it finds one whose dice land all three attacks."""
        self.campaign, self.gm, cast = new_campaign(2)
        self.screen = switch_on(campaign=self.campaign).get_absolute_url()
        for seed in range(SEEDS):
            with transaction.atomic():
                self.fight = self._begin(cast, backdrop, str(seed))
                if actions := _rehearse(self.fight.state):
                    self._actions = iter(actions)
                    return
                transaction.set_rollback(True)
        raise RuntimeError(f"None of {SEEDS} duels ends with the super.")

    def _begin(self, cast: list[Fighter], backdrop: str, seed: str) -> Encounter:
        picks = [services.FighterPick(fighter, side) for side, fighter in enumerate(cast, 1)]
        plan = services.prepare(campaign=self.campaign, picks=picks, backdrop=backdrop)
        fight = services.begin(encounter=plan, by=self.gm, seed=seed)
        winner, loser = fight.state.fighters
        for ruling in (
            SetValue(on=loser, value="health", to=LOSERS_HEALTH),
            SetValue(on=loser, value="ap", to=3),
            SetValue(on=winner, value="ap", to=3),
            SetValue(on=winner, value="super", to=10),
        ):
            fight = services.act(encounter=fight, action=ruling, by=self.gm)
        return services.roll_initiative_for_all(encounter=fight, by=self.gm, after_round=0)

    @property
    def player(self) -> User:
        owner = self.fight.seats.get(side=1).player
        assert owner
        return owner

    def step(self) -> engine.Action:
        action = next(self._actions)
        self.fight = services.act(encounter=self.fight, action=action, by=self.gm)
        return action


def _rehearse(state: engine.State) -> list[engine.Action]:
    """The actions that lead to the K.O., or none if the dice go otherwise, or the second fighter moves first."""
    keys, actions, hits = list(state.fighters), [], 0
    attacks = [(keys[who], f"attack:{move}") for who, move in ATTACKS]
    if state.turn != keys[0]:
        return []
    while not state.over and (attacks or state.exchange):
        key = engine.prompts(state)[0].fighter
        legal = [choice.id for choice in engine.choices(state, key, add_ons=False) if choice.legal]
        is_due = attacks and attacks[0][0] == key and attacks[0][1] in legal
        choice = attacks.pop(0)[1] if is_due else next(each for each in OTHERWISE if each in legal)
        actions.append(engine.action_for(state, key, choice))
        state, events = engine.apply(state, actions[-1])
        hits += sum(event.kind == engine.kinds.HIT for event in events)
    return actions if state.over and not attacks and hits >= len(ATTACKS) else []
