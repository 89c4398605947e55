"""Events as lines of the log. Old fights are worded here too, so every kind of event that was ever stored stays."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from campaigns.rulebook.wording import listed

from .events import Event, Viewer

Tone = Literal["round", "turn", "attack", "super", "defense", "hit", "knock-out", "destiny", "note", "gm"]
Data = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class LogLine:
    text: str
    working: str  # the sum behind it; may be empty
    tone: Tone
    kind: str  # of the event
    who: str | None

    def __str__(self) -> str:
        return f"{self.text} ({self.working})" if self.working else self.text


def describe(event: Event) -> LogLine:
    """Words an event's public data. Pass it through `seen_by` first, or use `log`."""
    data = event.data
    tone, words = _WORDS.get(event.kind, ("note", event.kind))
    if "text" in data:  # a module's own words
        tone, text = data.get("tone", tone), data["text"]
    else:
        text = words.format_map(data) if isinstance(words, str) else words(data)
    if data.get("is_super") and tone in ("attack", "note"):
        tone = "super"
    return LogLine(text, _working(data), tone, event.kind, data.get("who"))


def log(events: Iterable[Event], viewer: Viewer) -> list[LogLine]:
    """The lines that this viewer may read."""
    return [describe(seen) for event in events if (seen := event.seen_by(viewer))]


def _working(data: Data) -> str:
    pieces = []
    if roll := data.get("roll"):
        die = f"{'typed' if roll['typed'] else 'rolled'} {', '.join(map(str, roll['dice']))}"
        if len(roll["dice"]) > 1:
            die += f" for {roll['total'] - roll['av'] - roll['dug']}"
        pieces.append(f"{roll['total']} = {roll['working']} + {die}" + (f" + dug {roll['dug']}" if roll["dug"] else ""))
    if "against" in data:
        pieces.append(f"{data['total']} against {data['against']}")
    if "points" in data:
        pieces.append(_count(data["points"], "Success Point"))
    if data.get("working", "") not in ("", "0"):
        pieces.append(f"damage: {data['working']}")
    if data.get("cost"):
        pieces.append(f"costs {data['cost']}")
    return "; ".join(pieces)


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def _total(data: Data) -> str:
    return f": {data['roll']['total']}." if "roll" in data else "."


def _left(data: Data) -> str:
    return f" {data['health']} Health left." if data.get("health") and data.get("damage", 1) else ""


def _move(data: Data) -> str:
    add_ons = [*data["add_ons"], *(["to disarm"] if data["disarms"] else [])]
    return f"{data['move']} ({', '.join(add_ons)})" if add_ons else str(data["move"])


def _attack(data: Data) -> str:
    if data["number"] > 1:
        return f"{data['name']} keeps going! Hit {data['number']}, {data['hit']}{_total(data)}"
    opener = f", opening with {data['hit']}" if data["hit"] != data["move"] else ""
    if data["is_super"]:
        return f"{data['name']} unleashes {_move(data)} on {data['on_name']}{opener}{_total(data)}"
    return f"{data['name']} goes for {data['on_name']} with {_move(data)}{opener}{_total(data)}"


def _counter(data: Data) -> str:
    verb = "risks a partial counter" if data["partial"] else "counters"
    return f"{data['name']} {verb} with {_move(data)}{_total(data)}"


def _defends(data: Data) -> str:
    if data["futile"]:
        return f"{data['name']} tries {data['move']}, and has guessed wrong."
    return f"{data['name']} answers with {data['move']}{_total(data)}"


def _hit(data: Data) -> str:
    blow = f"{data['on_name']}'s {data['move']}"
    if not data["damage"]:
        return f"{blow} connects, but does {data['name']} no harm."
    verb = "smashes into" if data["points"] >= 6 else "hits" if data["points"] >= 2 else "clips"
    return f"{blow} {verb} {data['name']} for {data['damage']}!{_left(data)}"


def _blocked(data: Data) -> str:
    chip = f", and takes {data['damage']} chip damage." if data["damage"] else "."
    return f"{data['name']} blocks {data['move']}{chip}{_left(data)}"


def _defended(data: Data) -> str:
    words = {
        "reflects": "{name} sends {move} straight back at {on_name}!",
        "intercepts": "{name} saw it coming, and catches {move}!",
        "cancels-blast": "{defense} meets {move} in mid-air, and both vanish.",
        "against-grapples": "{name} twists out of {move}.",
    }
    return words.get(data["how"], "{name} slips away from {move}.").format_map(data)


def _check(data: Data) -> str:
    label = data.get("move", "")
    what = {
        "module": f"tries to {label[:1].lower()}{label[1:]}",
        "recover": "tries to recover",
        "grip": "clings to their weapon",
        "escape": "tightens the hold",
        "taunt": "tries to keep cool",
        "finesse": f"reaches for {data.get('move')}",
    }[data["contest"]]
    return f"{data['name']} {what}{f', needing {n}' if (n := data['needs']) else ''}{_total(data)}"


def _contest(data: Data) -> str:
    lost, won = {
        "recover": ("{name} cannot find their feet.", "{name} recovers in mid-air."),
        "grip": ("{name}'s grip fails.", "{name} keeps hold."),
        "escape": ("{on_name} holds on.", "{name} breaks free!"),
        "taunt": ("{on_name} shrugs it off.", "The taunt gets to {on_name}."),
        "finesse": ("{name} fumbles it, and the AP are lost.", "{name} finds the moment."),
    }[data["contest"]]
    return (won if data["won"] else lost).format_map(data)


def _uses(data: Data) -> str:
    far = f", covering up to {_count(data['hexes'], 'hex', 'hexes')}" if data["hexes"] else ""
    return f"{data['name']} uses {data['move']}{far}{', and clears the defence penalty' if data['resets'] else ''}."


def _super(data: Data) -> str:
    change = f"gains {data['amount']} Super from" if data["amount"] > 0 else f"loses {-data['amount']} Super to"
    return f"{data['name']} {change} {data['reason']}, and has {data['super']}."


def _destiny(data: Data) -> str:
    change = f"spends {data['amount']} Destiny" if data["amount"] > 0 else f"gets {-data['amount']} Destiny back"
    return f"{data['name']} {change}: {data['reason'].lower()}."


def _drops_out(data: Data) -> str:
    words = {"out": "K.O.! {name} is out.", "surrendered": "{name} surrenders.", "fled": "{name} flees."}
    return words.get(data["status"], "{name} leaves the fight.").format_map(data)


def _over(data: Data) -> str:
    called = "The GM ends the fight. " if data["called"] else ""
    if names := data["names"]:
        return f"{called}{listed(names)} {'wins' if len(names) == 1 else 'win'}!"
    return called.strip() or "The fight is over."


def _object_hit(data: Data) -> str:
    thing = f"The {data['on_name'].lower()} takes {data['damage']}"
    return f"{thing}, and has {data['left']} left." if data["left"] else f"{thing}, and breaks apart!"


def _modifier(data: Data) -> str:
    summary = f" ({data['summary']})" if data["summary"] else ""
    lasts = f", to the end of round {data['until']}" if data["until"] else ""
    return f"{data['name']}: {data['modifier']}{summary}{lasts}."


def _gm_sets(data: Data) -> str:
    names = {"ap": "AP", "bonus_ap": "AP for attacks", "defenses": "defences this round", "initiative": "initiative"}
    was = "" if data["was"] is None else f" from {data['was']}"
    what = names.get(data["value"], data["value"][:1].upper() + data["value"][1:])
    return f"The GM sets {data['name']}'s {what}{was} to {data['to']}."


def _die_corrected(data: Data) -> str:
    faces = f" from {data['was']} to {data['to']}" if "to" in data else ""
    return f"The GM corrects {data['name']}'s die{faces}, so it goes like this instead:"


def _gm_condition(data: Data) -> str:
    condition = "in a duel" if data["condition"] == "duel" else data["condition"]
    return f"The GM rules that {data['name']} is {'' if data['active'] else 'no longer '}{condition}."


def _knocked_back(data: Data) -> str:
    if not data["hexes"]:
        return f"{data['name']} is knocked back, with nowhere to go."
    return f"{data['name']} is knocked back {_count(data['hexes'], 'hex', 'hexes')}."


_HANDLING = {"ready": "readies their", "sheathe": "sheathes their", "pick-up": "picks up the"}
_SHOWN = {"exact": "exactly", "bar": "as a bar", "none": "not at all"}

_WORDS: dict[str, tuple[Tone, str | Callable[[Data], str]]] = {
    "fight-starts": ("round", lambda d: f"{' vs '.join(map(listed, d['sides']))}. Get ready!".lstrip(". ")),
    "initiative": ("note", lambda d: f"{d['name']} rolls initiative{_total(d)}"),
    "rerolls": ("note", "{name} will roll initiative again."),
    "round": ("round", lambda d: f"Round {d['round']}. Fight! {', then '.join(d['order'])}."),
    "turn": ("turn", "{name}'s turn, with {ap} AP."),
    "waits": ("note", "{name} waits until after {on_name}."),
    "attack": ("attack", _attack),
    "total-shown": ("note", lambda d: f"{d['name']}'s total is shown{_total(d)}"),
    "caught": ("attack", "{on_name} is caught in {move} too."),
    "falls-short": ("note", "{name}'s {move} falls short."),
    "taken-back": ("note", "{name} takes the attack back. The die stays."),
    "counter": ("attack", _counter),
    "aborts": ("defense", "{name} thinks better of {move}, and aborts."),
    "defends": ("defense", _defends),
    "guards": ("defense", lambda d: f"{d['name']} keeps up {d['move']}{_total(d)}"),
    "takes-it": ("note", "{name} does not defend."),
    "digs": ("destiny", "{name} digs deep for +{bonus}, making it {total}!"),
    "destiny": ("destiny", _destiny),
    "hit": ("hit", _hit),
    "trade": ("hit", "A dead heat! {name} and {on_name} trade blows."),
    "grazed": ("hit", lambda d: f"{d['name']} still takes {d['damage']} from {d['move']}.{_left(d)}"),
    "intercepted": ("hit", lambda d: f"{d['on_name']}'s {d['move']} does {d['damage']} to {d['name']}!{_left(d)}"),
    "crash": ("hit", lambda d: f"{d['name']} slams into the {d['into'].lower()} for {d['damage']}!{_left(d)}"),
    "object-hit": ("hit", _object_hit),
    "blocked": ("defense", _blocked),
    "defended": ("defense", _defended),
    "super": ("note", _super),
    "frozen": ("hit", lambda d: f"{d['name']} loses {d['amount']} AP{', and is frozen' if d['solid'] else ''}."),
    "holds": ("hit", "{name} has {on_name} in a hold."),
    "hold-ends": ("note", "{on_name} is out of {name}'s hold."),
    "struggles": ("attack", lambda d: f"{d['name']} fights {d['on_name']}'s hold with {d['move']}{_total(d)}"),
    "taunts": ("attack", lambda d: f"{d['name']} needles {d['on_name']} with {d['move']}{_total(d)}"),
    "check": ("note", _check),
    "contest": ("note", _contest),
    "knocked-back": ("hit", _knocked_back),
    "knocked-down": ("hit", "{name} goes down!"),
    "stays-up": ("note", "{name} has only just got up, and stays up."),
    "breakfall": ("defense", "{name} rolls with it, and stays up: {move}."),
    "lands": ("note", "{name} lands."),
    "stands": ("note", "{name} gets back up."),
    "moves": ("note", lambda d: f"{d['name']} moves {_count(len(d['path']), 'hex', 'hexes')}."),
    "uses": ("note", _uses),
    "bonus-ap": ("super", "Time slows: {name} has {amount} AP for attacks this round."),
    "modifier": ("note", _modifier),
    "modifier-ends": ("note", "{modifier} wears off for {name}."),
    "calls": ("note", "{name} secretly calls {posture}."),
    "second-wind": ("destiny", lambda d: f"{d['name']} finds a second wind: +{d['amount']}.{_left(d)}"),
    "duel": ("destiny", "{name} calls {on_name} out. This is between the two of them now."),
    "weapon": ("note", lambda d: f"{d['name']} {_HANDLING[d['how']]} {d['weapon']}."),
    "disarmed": ("hit", lambda d: f"{d['name']}'s {d['weapon'].lower()} clatters to the floor!"),
    "drops-out": ("knock-out", _drops_out),
    "fight-over": ("round", _over),
    "joins": ("round", "{name} enters the fight!"),
    "appears": ("round", "{name} enters the fight!"),
    "hides": ("gm", "{name} is hidden from the players."),
    "health-shown": ("gm", lambda d: f"Players see {d['name']}'s Health {_SHOWN[d['shown']]}."),
    "changes-side": ("gm", "{name} changes sides."),
    "placed": ("gm", "The GM moves {name}."),
    "improvises": ("gm", "{name} spends {ap} AP on {reason}."),
    "die-corrected": ("gm", _die_corrected),
    "gm-sets": ("gm", _gm_sets),
    "gm-condition": ("gm", _gm_condition),
    "stage": ("gm", "The GM {change}."),
    "audience": ("gm", lambda d: "A crowd gathers." if d["present"] else "The crowd is gone."),
    "orders": ("gm", "{name}'s standing orders have changed."),
}
