"""Which animation a page plays for an event."""

from combat.engine import Event, kinds

BLOWS: tuple[kinds.ReadableKind[kinds.Harm], ...] = (kinds.HIT, kinds.GRAZED, kinds.INTERCEPTED, kinds.CRASH)


def cue_of(event: Event) -> tuple[str, str]:
    """The name of the event's animation, and the words that it shows. Both are empty if it has none."""
    data = event.common
    if "shout" in data:  # a module's, which may name its cue too
        return data.get("cue", "super"), data["shout"]
    if attack := event.read(kinds.ATTACK, kinds.COUNTER):
        if attack["number"] > 1:
            return "next-hit", attack["hit"]
        return "super" if attack["is_super"] else event.kind, attack["move"]
    if (used := event.read(kinds.USES)) and used["is_super"]:
        return "super", used["move"]
    if "buffer" in data:
        return "blow", f"−{data['absorbed']} {data['buffer']}"
    if (harm := event.read(*BLOWS)) and harm["damage"]:
        return "crash" if event.kind == kinds.CRASH else "blow", f"−{harm['damage']}"
    if blocked := event.read(kinds.BLOCKED):
        return "save", f"Block −{blocked['damage']}" if blocked["damage"] else "Block"
    if event.kind == kinds.DEFENDED:
        return "save", "Miss"
    if wind := event.read(kinds.SECOND_WIND):
        return "heal", f"+{wind['amount']}"
    if (dropped := event.read(kinds.DROPS_OUT)) and dropped["status"] == "out":
        return "knock-out", "K.O."
    if newcomer := event.read(kinds.JOINS, kinds.APPEARS):
        return "challenger", newcomer["name"]
    return ("round", f"Round {begun['round']}") if (begun := event.read(kinds.ROUND)) else ("", "")
