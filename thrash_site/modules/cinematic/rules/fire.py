"""What Fire buys on an attack, and who pays."""

from collections.abc import Iterator, Mapping

from campaigns.rulebook.schema import Frozen
from combat.engine import Action, Choice, Fighter, Rules, State, targets
from combat.engine.bout import Bout
from combat.engine.kit import Bonus
from combat.engine.state import Attack

from .opposition import is_extra
from .records import RECORDS, Buy, GritFighter, stands_with

MOST_STEPS = 40
STRIKING = ("attack", "counter")


class FireOption(Frozen):
    name: str
    gives: str  # with the rules' numbers in braces
    stacks: bool = True

    def summary(self, numbers: Mapping[str, int]) -> str:
        return self.gives.format_map(numbers)


FIRE_OPTIONS: Mapping[Buy, FireOption] = {
    "die": FireOption(name="More dice", gives="one more d10, and the highest counts"),
    "aim": FireOption(name="Aim", gives="+{fire-aim} AV"),
    "force": FireOption(name="Force", gives="+{fire-force-grit} base Grit damage, or +{fire-force-damage} to Health"),
    "multiplier": FireOption(
        name="Multiplier",
        gives="Grit damage ×{multiplier-basic}, ×{multiplier-special} or ×{multiplier-exceptional} by degree",
        stacks=False,
    ),
    "chain": FireOption(
        name="Chain",
        gives="takes out {chain-basic}, {chain-special} or {chain-exceptional} mooks by degree",
        stacks=False,
    ),
}


def spend_id(buy: Buy) -> str:
    return f"fire-{buy}"


def bought(attack: Attack | None, buy: Buy) -> int:
    """How much of this option counts on this hit. Only a move's first hit has any but aim."""
    if attack is None or attack.reflected or attack.number > 1:
        return 0
    return dict(attack.spent).get(spend_id(buy), 0)


def discount(rules: Rules, own: GritFighter, buy: Buy) -> int:
    return rules["fire-discount"] if own.discount == buy else 0


def price(rules: Rules, own: GritFighter, buy: Buy, amount: int) -> int:
    return max(0, amount * rules[f"fire-{buy}-price"] - discount(rules, own, buy))


def affordable(rules: Rules, own: GritFighter, buy: Buy, fire: int) -> int:
    most = (fire + discount(rules, own, buy)) // rules[f"fire-{buy}-price"]
    return min(most, MOST_STEPS if FIRE_OPTIONS[buy].stacks else 1)


def _open_to(own: GritFighter, action: Action) -> tuple[Buy, ...]:
    return tuple(buy for buy in FIRE_OPTIONS if action.do == "attack" or buy in own.on_counters)


def _usual(rules: Rules, own: GritFighter, buy: Buy) -> int:
    """What a discount makes free is taken unasked, if it can do no harm."""
    return affordable(rules, own, buy, 0) if own.discount == buy and FIRE_OPTIONS[buy].stacks else 0


def lent(state: State, me: Fighter) -> Iterator[tuple[str, int]]:
    """Each helper's key, and the Fire that they have ready for this fighter's attack."""
    team = RECORDS.team_led_by(state, me)
    for help in team.helps if team else ():
        if helper := stands_with(state, help.by, me):
            yield help.by, min(help.fire, RECORDS.own(helper).fire)


def at_hand(state: State, me: Fighter) -> int:
    """The Fire that they can spend now: their own, and what helpers have lent."""
    return RECORDS.own(me).fire + sum(fire for _, fire in lent(state, me))


def bonuses(state: State, me: Fighter, action: Action) -> Iterator[Bonus]:
    own, rules = RECORDS.own(me), state.rules
    if not (action.spend or own.discount):
        return
    aim, force = (
        max(0, min(MOST_STEPS, action.spend.get(spend_id(buy), _usual(rules, own, buy))))
        if buy in _open_to(own, action)
        else 0
        for buy in ("aim", "force")
    )
    if aim or force:
        yield Bonus("Fire", av=aim * rules["fire-aim"], damage=force * rules["fire-force-damage"])


def offer(state: State, me: Fighter, choice: Choice) -> None:
    own, rules, fire = RECORDS.own(me), state.rules, at_hand(state, me)
    if not (fire or own.discount):
        return
    foes = [RECORDS.own(foe) for foe in targets.foes(state, me)]
    room = {
        "die": choice.room_for_dice,
        "multiplier": any(foe.grit for foe in foes),
        "chain": any(is_extra(foe.tier) for foe in foes),
    }
    for buy in _open_to(own, choice.action):
        if most := min(affordable(rules, own, buy, fire), room.get(buy, MOST_STEPS)):
            option, off = FIRE_OPTIONS[buy], discount(rules, own, buy)
            cost = f"{rules[f'fire-{buy}-price']} Fire{' each' * option.stacks}{f', {off} off' * bool(off)}"
            summary, usual = f"{cost}: {option.summary(rules.numbers)}", _usual(rules, own, buy)
            choice.spend(spend_id(buy), option.name, summary, most=int(most), default=usual, heading=f"{fire} Fire")
    choice.add_dice(choice.spent(spend_id("die")))
    if cost_in_fire := cost_of(state, me, choice):
        choice.cost = choice.cost.plus(cost_in_fire, "Fire")
        choice.unless(f"needs {cost_in_fire} Fire, you have {fire}" if cost_in_fire > fire else None)
    if choice.spent(spend_id("chain")):
        aim = state.fighters.get(state.exchange.attack.by if state.exchange else choice.target or "")
        choice.unless(None if aim and is_extra(RECORDS.own(aim).tier) else "a chain must start on a mook")


def cost_of(state: State, me: Fighter, choice: Choice) -> int:
    amounts = ((buy, choice.spent(spend_id(buy))) for buy in FIRE_OPTIONS) if choice.spends else ()
    return sum(price(state.rules, RECORDS.own(me), buy, amount) for buy, amount in amounts if amount)


def pay(bout: Bout, me: Fighter, choice: Choice) -> int:
    """Take the choice's Fire, the helpers' first. Gives the whole cost."""
    owed = cost = cost_of(bout.state, me, choice)
    for key, fire in (*lent(bout.state, me), (me.key, cost)):
        if share := min(owed, fire):
            RECORDS.add_fire(bout, key, -share)
            owed -= share
    if cost:
        amounts = ((option, choice.spent(spend_id(buy))) for buy, option in FIRE_OPTIONS.items())
        what = ", ".join(option.name.lower() + f" ×{amount}" * (amount > 1) for option, amount in amounts if amount)
        RECORDS.say(bout, "spends", me.key, f"{me.name} burns {cost} Fire: {what}.", tone="super")
    return cost
