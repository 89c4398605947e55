"""The coach of the guided first fight, who reads the fight and says what to try next.

Nothing is scripted. The lessons are ticked off by what the log shows, in any order.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from combat import engine
from combat.engine import kinds


@dataclass(frozen=True)
class Tip:
    text: str
    points_at: str = ""  # a group of buttons, or "closer"


@dataclass(frozen=True)
class Coach:
    lessons: list[tuple[str, bool]]  # each one's name, and whether it is done
    tip: Tip

    @property
    def passed(self) -> bool:
        return all(done for _, done in self.lessons)


LESSONS: dict[str, Callable[[engine.Event], bool]] = {
    "AP": lambda event: event.kind == kinds.ATTACK,
    "Defence": lambda event: event.kind in (kinds.DEFENDS, kinds.GUARDS),
    "Counter": lambda event: event.kind == kinds.COUNTER,
    "Super": lambda event: event.kind in (kinds.ATTACK, kinds.COUNTER) and event.common["is_super"],
}


def coach(state: engine.State, key: str, choices: Sequence[engine.Choice], events: Iterable[engine.Event]) -> Coach:
    own = [event for event in events if event.common.get("who") == key]
    lessons = [(name, any(map(shows, own))) for name, shows in LESSONS.items()]
    left = [name for name, done in lessons if not done]
    kind = next((prompt.kind for prompt in engine.prompts(state) if prompt.fighter == key), None)
    if state.over:
        tip = Tip(f"Still to try: {', '.join(left)}. Go again!" if left else "Lesson passed. Now pick a real opponent.")
    elif not left:
        tip = Tip("That is the whole game: spend AP, or save it to counter. Now finish the fight!")
    elif kind == "turn":
        tip = _on_a_turn(state, key, choices, left)
    elif kind == "answer":
        tip = _under_attack(choices, left)
    elif kind == "initiative":
        gain = state.sheet(key).ap_gain
        tip = Tip(f"Roll to see who goes first. Then everyone gains {gain} AP, on top of any that they saved.", "roll")
    else:
        tip = Tip("A last word on this exchange. Take it, or let it stand." if kind else "Watch what Master Ume does.")
    return Coach(lessons, tip)


def _on_a_turn(state: engine.State, key: str, choices: Sequence[engine.Choice], left: list[str]) -> Tip:
    ap, legal = state.fighters[key].ap, {choice.group for choice in choices if choice.legal}
    if "AP" in left and "attack" in legal:
        return Tip(f"Moves cost AP, and you have {ap}: the pips under your Health. Tap an attack.", "attack")
    if left == ["Super"] or ("Super" in left and "Counter" not in left):
        if "super" in legal:
            return Tip("Your Super bar fills as you fight, and pays for your biggest moves. Fire one!", "super")
        why = next((choice.reason for choice in choices if choice.group == "super"), "you have none")
        return Tip(f"A super takes the Super bar and plenty of AP. Not yet: {why}. End your turn to save.", "closer")
    if "Counter" in left and "Defence" not in left:
        return Tip(f"Unspent AP carry over, and pay for counters. Keep your {ap}: end your turn.", "closer")
    return Tip("End your turn. AP that you do not spend are yours to keep.", "closer")


def _under_attack(choices: Sequence[engine.Choice], left: list[str]) -> Tip:
    can_counter = any(choice.legal and choice.group == "counter" for choice in choices)
    if "Counter" in left and "Defence" not in left:
        if can_counter:
            return Tip(
                "Counter: spend saved AP to hit back. Roll higher and only you hit; lower, only they do.", "counter"
            )
        return Tip("A counter needs AP, and you are short. Defend now, and save more on your turn.", "defense")
    if "Defence" in left:
        return Tip("Incoming! Match their total with a defence. Each further one in a round is harder.", "defense")
    return Tip("Defend for free, and keep your AP for what comes next.", "defense")
