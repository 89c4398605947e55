"""Numbered copies of one NPC, as entrants for a fight."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from combat.engine import Entrant, Npc, Rules


def copies(
    npc: Npc, how_many: int, rules: Rules, *, players: int = 1, beside: Iterable[tuple[str, str]] = (), **fields: Any
) -> list[Entrant]:
    """Entrants "Thug 1" to "Thug 5", or a lone "Thug", each with its own key, Health and turns.

    `beside` is the key and name of everyone already in the fight, whose numbers are skipped. A squad gets the AP to
    attack `players` fighters. `fields` are every entrant's own, such as `side` and `hidden`.
    """
    taken = {word for pair in beside for word in pair}
    name = npc.name[:90]
    stem = "-".join(re.findall("[a-z0-9]+", name.lower()))[:24] or "npc"
    is_alone = how_many == 1 and taken.isdisjoint({name, f"{name} 1"})
    numbers = count(2 if name in taken else 1)
    names = [name] if is_alone else (text for n in numbers if (text := f"{name} {n}") not in taken)
    keys = (key for n in count(1) if (key := f"{stem}-{n}") not in taken)
    return [
        npc.entrant(key, rules, players=players, name=numbered, **fields)
        for _, key, numbered in zip(range(how_many), keys, names, strict=False)
    ]
