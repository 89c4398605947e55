"""From a script's JSON to a set-up and steps. Whatever is wrong is raised as `Unreadable`, with its place."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from campaigns.rulebook import Rulebook, core_rulebook
from campaigns.rulebook.modules import modules
from characters.rules import Sheet, make_sheet
from characters.rules.files import FighterFile, Unreadable, fighter_from_json, read_fighter
from characters.rules.files.text import quoted
from combat.engine.actions import Refused
from combat.engine.frozen import replace
from combat.engine.gm_actions import GmAction, Join
from combat.engine.npcs import Npc
from combat.engine.plugins import plugins_of
from combat.engine.records import adapter
from combat.engine.setup import Entrant, Rules, Setup
from combat.engine.steps import opening
from combat.engine.storage import TaggedGmAction
from combat.engine.verbs import VERBS

from .schema import NPC_FORMAT, SHEET_FORMAT, DestinyStep, FighterStep, InitiativeStep, JoinStep, ScriptDocument, Start
from .spelling import matched, rekeyed

Loader = Callable[[str], bytes]
Source = FighterFile | Npc | Sheet
UNSEEDED = "script"  # for the few checks that a script without a seed may leave unwritten
CORE_ACTIONS = frozenset({"land", "taunt"}.union(*VERBS.values()))
_FIXED_WORDS = frozenset({"gm", "as", "value", "condition", "shown"})  # fields of a step that take one of a few words


@dataclass(frozen=True, slots=True)
class ScriptStep:
    step: FighterStep | InitiativeStep | DestinyStep | GmAction
    during: bool = False  # leaves open any chance to react


@dataclass(frozen=True, slots=True)
class Script:
    setup: Setup
    steps: tuple[ScriptStep, ...]
    seeded: bool  # dice may be left out
    pause: bool  # the end leaves open any chance to react


def _no_files(path: str) -> bytes:
    raise Unreadable("fighters must be written into the script here.")


def read_script(data: Any, load: Loader = _no_files) -> Script:
    """`load` gives the bytes of a fighter that the script names by path."""
    with _at(""):
        if not isinstance(data, dict):
            raise Unreadable("A fight script is a JSON object.")
        document = ScriptDocument.model_validate(data)
    sources = {}
    for key, value in document.fighters.items():
        with _at(f"fighters.{key}"):
            sources[key] = _source(value, load)
    starts = rekeyed(document.start, sources)
    with _at("start"):
        _require_known(starts, sources, "fighter")
    rules = _rules(document, next(iter(sources.values())))
    entrants = tuple(_entrant(key, source, starts.get(key, Start()), rules) for key, source in sources.items())
    stage = (document.map, document.objects, document.options.audience)
    setup = Setup(document.seed or UNSEEDED, rules, entrants, *stage, modules=document.module_start)
    with _at("start"):
        opening(setup)

    steps = []
    for number, step in enumerate(document.steps, 1):
        with _at(f"step {number}"):
            steps.append(_entry(step, rules, load))
    return Script(setup, tuple(steps), document.seed is not None, document.pause)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        place = ", ".join(filter(None, (place, ".".join(map(str, first["loc"])))))
        raise Unreadable(f"{place}: {_cause(first['type'], first['msg'])}".removeprefix(": ")) from None
    except (Unreadable, Refused) as error:
        raise Unreadable(f"{place}: {error}".removeprefix(": ")) from None


def _cause(kind: str, message: str) -> str:
    plain = {
        "missing": "this is missing",
        "extra_forbidden": "there is no such field",
        "int_parsing": "this must be a whole number",
        "int_type": "this must be a whole number",
        "int_from_float": "this must be a whole number",
        "string_too_short": "this is empty",
        "string_type": "this must be text",
        "dict_type": "this must be an object",
        "model_type": "this must be an object",
        "dataclass_type": "this must be an object",
        "tuple_type": "this must be a list",
    }
    return plain.get(kind, message.removeprefix("Value error, ").replace("Input should", "this must")) + "."


def _require_known(names: Iterable[str], known: Iterable[str], what: str) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            near = get_close_matches(name, known, 1)
            raise Unreadable(f"there is no {what} {quoted(name)}." + (f" Did you mean “{near[0]}”?" if near else ""))


def _source(value: Any, load: Loader) -> Source:
    if isinstance(value, str):
        with _at(quoted(value, 200)):
            return read_fighter(load(value))
    format = value.get("format") if isinstance(value, dict) else None
    if format == NPC_FORMAT:
        return Npc.model_validate(value)
    if format == SHEET_FORMAT:
        sheet = Sheet.from_json({key: field for key, field in value.items() if key != "format"})
        keys = [(key, move.key) for key, move in sheet.moves.items()]
        keys += [(key, line.id) for key, line in sheet.weapons.items()]
        keys += [(key, line.strike.key) for key, line in sheet.weapons.items() if not line.owned]
        if any(listed != own for listed, own in keys):
            raise Unreadable("each move and weapon must be listed under its own key.")
        return sheet
    return fighter_from_json(value)


def _rules(document: ScriptDocument, first: Source) -> Rules:
    """The first fighter's groove and house rules, under whatever the script itself sets."""
    rulebook: Rulebook = first.rulebook if isinstance(first, FighterFile) else core_rulebook()
    flow = next((id for id in document.modules if modules()[id].own_flow), None)
    with _at("modules"):
        if flow and len(document.modules) > 1:
            raise Unreadable(f"“{flow}” runs a fight by itself, so it goes with no other module.")
    with _at("module_settings"):
        rulebook = rulebook.with_modules(document.modules, document.module_settings)
    with _at("numbers"):
        numbers = rulebook.with_every_module().numbers
        _require_known(document.numbers, numbers, "number")
        for id, value in document.numbers.items():
            if value < numbers[id].least:
                raise Unreadable(f"{id} must be at least {numbers[id].least}.")
    rules = Rules.of(rulebook, flow=flow)
    if isinstance(first, FighterFile) and (groove := rulebook.grooves.get(first.build.groove)):
        rules = replace(rules, ap_gain=groove.ap_gain, ap_cap=groove.ap_cap)
    options = document.options.model_dump(exclude={"audience"}, exclude_none=True)
    return replace(rules, numbers={**rules.numbers, **document.numbers}, **options)


def _entrant(key: str, source: Source, start: Start, rules: Rules) -> Entrant:
    fields: dict[str, Any] = {name: value for name, value in start if value is not None and name != "players"}
    if isinstance(source, Npc):
        return source.entrant(key, rules, players=start.players, **fields)
    if isinstance(source, Sheet):
        sheet = source
    else:
        sheet = make_sheet(source.build, source.rulebook.with_modules(rules.modules, rules.module_settings))
    return Entrant(key, sheet, **{"destiny": rules["starting-destiny"], **fields})


def _entry(data: Any, rules: Rules, load: Loader) -> ScriptStep:
    if not isinstance(data, Mapping):
        raise Unreadable("a step is a JSON object.")
    fields = {name: value for name, value in data.items() if name not in ("during", "note")}
    for name in _FIXED_WORDS & fields.keys():
        if isinstance(fields[name], str):
            fields[name] = "-".join(fields[name].lower().split())
    during = data.get("during") is True
    if "initiative" in fields:
        return ScriptStep(InitiativeStep.model_validate(fields), during)
    if "balances" in fields:
        return ScriptStep(DestinyStep.model_validate(fields), during)
    if fields.get("gm") == "join":
        join = JoinStep.model_validate(fields)
        with _at("fighter"):
            return ScriptStep(Join(entrant=_entrant(join.key, _source(join.fighter, load), join.start, rules)), during)
    if "gm" in fields:
        return ScriptStep(adapter(TaggedGmAction).validate_python(fields), during)
    actions = CORE_ACTIONS.union(*(verbs for plugin in plugins_of(rules.modules) for verbs in plugin.verbs.values()))
    step = FighterStep.model_validate(fields)
    step = step.model_copy(update={"do": step.do and matched(step.do, actions)})
    _require_known([step.do] if step.do else [], sorted(actions), "action")
    return ScriptStep(step, during)
