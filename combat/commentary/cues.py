"""What a page acts out for an event."""

from combat.engine import Event

BLOWS = ("hit", "grazed", "intercepted", "crash")


def cue_of(event: Event) -> tuple[str, str]:
    """The kind of effect and its words. Both are empty for an event that is only read."""
    data = event.data
    if "shout" in data:  # a module's, which may name its cue too
        return data.get("cue", "super"), data["shout"]
    if event.kind in ("attack", "counter"):
        if data["number"] > 1:
            return "next-hit", data["hit"]
        return "super" if data["is_super"] else event.kind, data["move"]
    if event.kind == "uses" and data["is_super"]:
        return "super", data["move"]
    if "buffer" in data:
        return "blow", f"−{data['absorbed']} {data['buffer']}"
    if event.kind in BLOWS and data["damage"]:
        return "crash" if event.kind == "crash" else "blow", f"−{data['damage']}"
    if event.kind == "blocked":
        return "save", f"Block −{data['damage']}" if data["damage"] else "Block"
    if event.kind == "defended":
        return "save", "Miss"
    if event.kind == "second-wind":
        return "heal", f"+{data['amount']}"
    if event.kind == "drops-out" and data["status"] == "out":
        return "knock-out", "K.O."
    if event.kind in ("joins", "appears"):
        return "challenger", data["name"]
    return ("round", f"Round {data['round']}") if event.kind == "round" else ("", "")
