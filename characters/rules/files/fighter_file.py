"""Reading and writing the fighter file, `thrash-fighter/1`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from campaigns.rulebook import CatalogueError, Rulebook, core_rulebook
from campaigns.rulebook.house import HouseRules
from campaigns.rulebook.modules import owners
from characters.rules.inactive_modules import held

from ..build import Build
from .names import Names, slug
from .needs import FILE_OPTIONS, house_rules_needed, options_for, options_needed
from .normalizing import Normalizer, explain, named_fields, text
from .reading import FighterFile
from .text import Unreadable, printable, quoted

FORMAT = "thrash-fighter/1"

_FORMAT = re.compile(r"thrash[-_ ]?(?P<kind>[a-z]+) ?/ ?(?P<version>[0-9]{1,9})")


def fighter_from_json(data: Any, base: Rulebook | None = None) -> FighterFile:
    base = base or core_rulebook()
    fields = named_fields(data, ("format", "homebrew", "campaign_groove", "modules", "module_settings"))
    _check_format(fields.pop("format", None))
    try:
        homebrew = HouseRules.model_validate(fields.pop("homebrew", {}))
        rulebook = (HouseRules.of(base) | homebrew).apply()
    except ValidationError as error:
        raise Unreadable(explain(error, within="“homebrew”")) from None
    except CatalogueError as error:
        raise Unreadable(f"“homebrew”: {printable(str(error))[:300]}.") from None

    rulebook = _with_modules(rulebook.with_options(base.options), fields)
    normalizer = Normalizer(Names(rulebook))
    usual_groove = normalizer.names.id(text(fields.pop("campaign_groove", ""), "“campaign_groove”"), "grooves")
    build = normalizer.build(fields)
    if usual_groove and usual_groove not in rulebook.grooves:
        raise Unreadable(f"“campaign_groove”: there is no groove {quoted(usual_groove)}.")
    unknown_options = (
        f"There is no option {quoted(id)}; the options are {', '.join(FILE_OPTIONS)}."
        for id in build.options
        if id not in FILE_OPTIONS
    )
    usual_groove = usual_groove or (base.options.groove if base.options.own_groove else build.groove)
    options = options_for(rulebook.options, build.options, usual_groove)
    notices = (*normalizer.notices, *unknown_options, *_dormant(build, rulebook))
    return FighterFile(build, rulebook.with_options(options), homebrew, notices)


def _with_modules(rulebook: Rulebook, fields: dict[str, Any]) -> Rulebook:
    """With the modules that the file lists switched on as well."""
    listed, settings = fields.pop("modules", []), fields.pop("module_settings", {})
    if not listed and not settings:
        return rulebook
    if not isinstance(settings, dict):
        raise Unreadable("“module_settings” should be an object in { }.")
    ids = [slug(text(id, "“modules”")) for id in (listed if isinstance(listed, list) else [listed])[:100]]
    try:
        return rulebook.with_modules(dict.fromkeys((*rulebook.options.modules, *ids)), settings)
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Unreadable(f"“modules”: {printable(cause)[:300]}.") from None


def _dormant(build: Build, rulebook: Rulebook) -> Iterator[str]:
    for ref in dict.fromkeys(held(build)):
        if ref in rulebook.dormant:
            section, _, id = ref.partition("/")
            name = rulebook.whole(section)[id].name
            yield f"{name} counts only with the module “{owners()[ref]}”, so it is set aside."


def _check_format(written: Any) -> None:
    if written is None:
        raise Unreadable(f'“format” is missing. A fighter file begins {{"format": "{FORMAT}", …')
    match = _FORMAT.fullmatch(str(written).strip().lower())
    if match and match["kind"] == "fighter" and int(match["version"]) > 1:
        raise Unreadable(
            f"This file is in format {match['version']}, from a newer Thrash Arcade. Update this one to read it."
        )
    if match and match["kind"] == "fight":
        raise Unreadable("This is a fight script, not a fighter.")
    if not match or (match["kind"], int(match["version"])) != ("fighter", 1):
        raise Unreadable(f"“format” is {quoted(written)}, but a fighter file has “{FORMAT}”.")


def write_fighter(build: Build, rulebook: Rulebook) -> str:
    data = fighter_to_json(build, rulebook)
    return "{\n" + ",\n".join(f'  "{name}": {_laid_out(name, value)}' for name, value in data.items()) + "\n}\n"


def fighter_to_json(build: Build, rulebook: Rulebook) -> dict[str, Any]:
    """The fighter file, with the options and house rules that make it read the same anywhere."""
    options = options_needed(build, rulebook)
    data = build.replace(options=options).as_json()
    for name in data.keys() & {"attributes", "techniques"}:  # in the book's order, whatever order they came in
        data[name] = {id: data[name][id] for id in (*getattr(rulebook, name), *data[name]) if id in data[name]}
    if "own-groove" in options:
        data["campaign_groove"] = rulebook.options.groove
    if on := rulebook.options.modules:
        data["modules"] = list(on)
    if settings := {id: each for id, each in rulebook.options.module_settings.items() if id in on and each}:
        data["module_settings"] = settings
    if (homebrew := house_rules_needed(build, rulebook)).entries:
        data["homebrew"] = homebrew.model_dump(mode="json", exclude={"banned"})
    return data


def _laid_out(name: str, value: Any) -> str:
    """A line for each move, trait and purchase, so that the file is easy to edit by hand."""
    if name in ("maneuvers", "traits", "advances"):
        return "[\n" + ",\n".join(f"    {_dumped(item)}" for item in value) + "\n  ]"
    return _dumped(value, indent=2 if name in ("profile", "homebrew") else None).replace("\n", "\n  ")


def _dumped(value: Any, indent: int | None = None) -> str:
    # JSON lets these control characters stand bare, but a terminal would act on them.
    return re.sub(r"[\x7f-\x9f]", lambda c: f"\\u{ord(c[0]):04x}", json.dumps(value, ensure_ascii=False, indent=indent))
