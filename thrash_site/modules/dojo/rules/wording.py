"""What a form or an art does, in words made from its data, so that the two cannot disagree."""

from collections.abc import Callable, Iterator

from campaigns.rulebook import MoveEffect
from campaigns.rulebook.schema import Change

from . import schema
from .effects import Gift, Twist
from .schema import ANY_KICK, Art, Base, Family, Feat, FeatKind, FeatScale, Form, FormCheck, Variant

Numbers = Callable[[str], object]  # a rulebook's `number`, or anything else that stands for one
GMS_CALL = "the GM's call"

_BASES: dict[Base, str] = {
    "punch": "Punch",
    "kick": "Kick",
    "throw": "Throw",
    "weapon": "weapon strike",
    "block": "Block",
    "dodge": "Dodge",
    "jump": "jump",
}
_WHEN = {"hit": "", "both": "if both land, ", "repeat": "on each repeat, ", "undodged": "unless dodged, "}
_FEATS: dict[FeatKind, str] = {
    "feint": "win an opposed attack roll for +{size} AV and +{also} Success Points on your next attack at that foe",
    "haste": "once a fight, Move and AP gain × {size} for {also} rounds, then no gain for 1d10 rounds",
    "summon": "with the next turn too, +{size} Strength for 1d10 rounds, then a turn's rest",
    "breathe": "+{size} on your next roll",
    "study": "Intelligence × {times} + {also} against {needs} for +{size} attack AV against that foe",
    "expose": "watch a foe, and an art check against {needs} ignores up to {size} of their hardening",
    "revive": "end an ally's stun, or wake them with {size} Health",
    "root": "this round, +{size} on checks and {also} hexes less knock-back",
    "shield": "this round, +{size} on defences, and one attack is avoided unrolled",
    "heal": "a touch heals {size} Health",
    "convert": "turn up to {size} Ki into Health",
    "focus": (
        "an art check of {needs} adds {steps} to Agility, Stamina or Strength for the fight; "
        "a failure locks it for {also} rounds"
    ),
}


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def form_name(id: str) -> str:
    return "Any one kick" if id == ANY_KICK else schema.forms()[id].name


def _scaled(scale: FeatScale, rank: int | None) -> str:
    if rank is not None or not scale.times:
        return str(scale.at(rank or 0))
    return f"rank{f' × {scale.times}' * (scale.times > 1)}{f' ÷ {scale.over}' * (scale.over > 1)}"


def _change(change: Change, *, ranged: bool = False) -> Iterator[str]:
    numbers = {"AP": change.ap, "AV": change.av, "damage": change.damage, "Move": change.move, "Ki": change.ki}
    yield from (f"{amount:+} {unit}".replace("-", "−") for unit, amount in numbers.items() if amount)
    if change.posture:
        yield change.posture
    if change.reach:
        yield f"{'range' if ranged else 'reach'} {change.reach}"
    for effect, amount in change.effects.items():
        yield effect.describe(amount) if amount > 0 else f"no {MoveEffect(effect).describe(-amount)}"


def _trial(trial: FormCheck, number: Numbers) -> str:
    fate = {
        "stun": "stunned",
        "knock-down": "knocked down",
        "knock-out": "knocked out",
        "pain": f"−{number('dojo-pain-penalty')} on all rolls for {number('dojo-ailment-rounds')} rounds",
        "numb": f"−{number('dojo-numb-penalty')} AV with one limb for a day",
    }[trial.then]
    at = f" at −{trial.penalty}" if trial.penalty else ""
    return f"{_WHEN[trial.when]}{trial.level} check ({number(f'dojo-{trial.level}-tn')}){at} or {fate}"


def riders(twists: dict[Twist, int], trial: FormCheck | None, number: Numbers) -> list[str]:
    """What a move does that its numbers and notes do not show."""
    words = [twist.describe(amount) for twist, amount in twists.items()]
    return [*words, _trial(trial, number)] if trial else words


def _variant(variant: Variant, number: Numbers) -> str:
    fixed = (f"{variant.ap} AP" if variant.ap else "", "" if variant.move is None else f"Move {variant.move}")
    parts = (*_change(variant.change, ranged=variant.ranged), *filter(None, fixed))
    bases = " or ".join(_BASES[base] for base in variant.on)
    return f"{bases}: {', '.join((*parts, *riders(variant.twists, variant.trial, number)))}"


def feat_effect(feat: Feat, number: Numbers, rank: int | None = None) -> str:
    return _FEATS[feat.kind].format(
        size=_scaled(feat.size, rank),
        also=feat.also,
        times=number("dojo-check-times"),
        needs=" / ".join(map(str, feat.needs)),
        steps=" / ".join(str(step) for step in range(1, len(feat.needs) + 1)),
    )


def _parts(lore: Form | Art, number: Numbers, rank: int | None) -> Iterator[str]:
    if isinstance(lore, Form) and lore.habit:
        yield f"every {_BASES[lore.habit.on]}: {', '.join(_change(lore.habit.change))}"
    if lore.variant:
        yield _variant(lore.variant, number)
    if feat := lore.feat:
        yield f"{'a turn' if feat.ap is None else f'{feat.ap} AP'}: {feat_effect(feat, number, rank)}"
    if isinstance(lore, Art):
        for gift, scale in lore.gifts.items():
            cost = f"{number('dojo-surge-ki')} Ki: " if gift is Gift.SURGE else ""
            yield cost + gift.describe(_scaled(scale, rank))
        return
    yield from (knack.describe(amount) for knack, amount in lore.knacks.items())
    if lore.least_strength:
        yield f"needs Strength {lore.least_strength}"
    if lore.gms_call:
        yield f"{lore.summary} What that is worth is {GMS_CALL}: +{number('check-sway')} on a check that it bears on"
    elif lore.sway:
        yield f"{lore.summary} +{lore.sway} on a check that it bears on"


def effect(lore: Form | Art, number: Numbers, rank: int | None = None) -> str:
    """For an art, with its numbers worked out if `rank` is given."""
    return " ".join(map(sentence, _parts(lore, number, rank)))


def family_effect(family: Family, bonus: object) -> str:
    return ", ".join(knack.describe(bonus) for knack in family.knacks)
