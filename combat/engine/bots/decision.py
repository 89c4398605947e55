"""`Decision`: what one bot knows and can look up while it picks one action."""

from collections.abc import Iterator

from combat.engine.actions import Action, Refused
from combat.engine.choice import Choice
from combat.engine.dice import derive
from combat.engine.offers import judge, offers, verbs_for
from combat.engine.prompts import prompt_id
from combat.engine.state import Fighter, State

from .planning import SAFE, Planner, planner
from .profiles import DEFAULT_BOT, Bot

Option = tuple[float, Action]  # what it is worth, in points of Health
# The chance of having another turn, by how the fighter's Health compares with the harm that may come first.
_OUTLOOKS = ((0.7, 0.3), (1.2, 0.6), (1.8, 0.85))


class Decision:
    def __init__(self, known: State, key: str, bot: Bot, seed: str) -> None:
        self.state, self.bot, self.seed = known, bot, seed
        self.me, self.kit = known.fighters[key], known.kit(key)
        self.skill, self.temper = bot.skill, bot.temper

    def pick(self, purpose: str, among: int) -> int:
        """A number from 0 to `among` − 1. It follows from the bot's seed, so the same prompt gets the same answer."""
        return derive(self.seed, self.me.key, purpose, prompt_id(self.state, self.me.key), among) - 1

    def in_order(self, options: list[Option]) -> list[Action]:
        """The actions, best first. A weaker bot sometimes swaps the first two."""
        options.sort(key=lambda option: -option[0])
        if self.skill.slips and len(options) > 1 and self.pick("slip", 100) < self.skill.slips:
            options.insert(0, options.pop(1))
        return [action for _, action in options]

    def offered(self, *verbs: str) -> Iterator[Choice]:
        """The legal choices of these verbs, or of all."""
        known = verbs_for(self.state, self.me)
        wanted = {do: known[do] for do in verbs if do in known} if verbs else known
        return (choice for choice in offers(self.state, self.me, wanted) if choice.reason is None)

    def legal(self, action: Action) -> Choice | None:
        try:
            choice = judge(self.state, action)[1]
        except Refused:
            return None
        return None if choice.reason else choice

    def planner(self, foe: Fighter) -> Planner:
        return planner(self.state, self.me, foe, self.bot)

    def threat(self, foe: Fighter) -> float:
        """The harm that they may do before this fighter's next turn."""
        theirs = planner(self.state, foe, self.me, DEFAULT_BOT)
        ap = foe.ap if foe.key in self.state.to_act or foe.key == self.state.turn else foe.ap + theirs.gain
        return theirs.bursts[max(0, min(theirs.cap, ap))]

    def outlook(self, foe: Fighter) -> float:
        """The chance that this fighter lives to take another turn."""
        if not self.skill.reads:
            return SAFE
        threat = self.threat(foe)
        return next((outlook for ratio, outlook in _OUTLOOKS if self.me.health < ratio * threat), SAFE)
