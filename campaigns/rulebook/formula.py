"""Formulas as the catalogue writes them ("best + kick + 1", "4 + strength/2"), and the labelled sums they come to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

ATTRIBUTES = ("agility", "stamina", "strength", "intelligence", "presence", "will")
TECHNIQUES = ("acrobatics", "block", "evade", "focus", "grapple", "kick", "punch", "melee")
PROFICIENCIES = ("finesse", "force", "precision")
BEST = "best"  # the higher of Finesse and Force
TAUNT_SKILL = "taunt"
NAMES = (*ATTRIBUTES, *TECHNIQUES, *PROFICIENCIES, BEST, TAUNT_SKILL)

_TERM = re.compile(r"(?P<sign>[+-]?)(?:(?P<number>[0-9]{1,3})|(?P<name>[a-z]+)(?:(?P<op>[*/])(?P<by>[1-9][0-9]?))?)")
_SYMBOLS = str.maketrans({"−": "-", "×": "*", "÷": "/", " ": ""})
_LONGEST = 120


@dataclass(frozen=True, slots=True)
class Part:
    """One term of a sum. `text` reads without its sign: "Kick 6", "Strength 7 ÷ 2"."""

    text: str
    value: int

    @classmethod
    def named(cls, label: str, value: int) -> Self:
        return cls(f"{label} {abs(value)}", value)


@dataclass(frozen=True, slots=True)
class Sum:
    """A total, with the labelled parts that add up to it."""

    total: int
    parts: tuple[Part, ...] = ()
    divisor: int = 1

    @classmethod
    def of(cls, *parts: Part, divisor: int = 1) -> Self:
        return cls(sum(part.value for part in parts) // divisor, parts, divisor)

    def plus(self, label: str, value: int) -> "Sum":
        if not value:
            return self
        parts = self.parts if self.divisor == 1 else (Part(self.working, self.total),)
        return Sum(self.total + value, (*parts, Part.named(label, value)))

    def at_least(self, least: int) -> "Sum":
        if self.total >= least:
            return self
        lift = least - self.total
        return Sum(least, (*self.parts, Part(f"{lift}, as it is never below {least}", lift)))

    def capped(self, cap: int | None) -> "Sum":
        if cap is None or self.total <= cap:
            return self
        excess = self.total - cap
        return Sum(cap, (*self.parts, Part(f"{excess} for the cap of {cap}", -excess)))

    @property
    def working(self) -> str:
        """The right-hand side: "Finesse 5 + Kick 6 − Heavy Strike 1"."""
        text = " ".join(f"{'−' if part.value < 0 else '+'} {part.text}" for part in self.parts).removeprefix("+ ")
        return f"({text}) ÷ {self.divisor}" if self.divisor > 1 else text or "0"

    def __str__(self) -> str:
        return str(self.total)


@dataclass(frozen=True, slots=True)
class Term:
    name: str | None  # None for a plain number, which is then `times`
    times: int = 1
    over: int = 1

    def scaled(self, text: str) -> str:
        if self.over > 1:
            return f"{text} ÷ {self.over}"
        return text if abs(self.times) == 1 else f"{text} × {abs(self.times)}"


@dataclass(frozen=True, slots=True)
class Formula:
    terms: tuple[Term, ...]

    @classmethod
    def parse(cls, source: object) -> "Formula":
        if isinstance(source, Formula):
            return source
        if not isinstance(source, str | int) or len(str(source)) > _LONGEST:
            raise ValueError("write a number, or a sum such as “4 + strength/2”")
        text = source.lower().translate(_SYMBOLS) if isinstance(source, str) else str(int(source))
        return cls(tuple(_term(piece) for piece in re.split(r"(?<=.)(?=[+-])", text)))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.terms if term.name)

    def swap(self, names: Mapping[str, str]) -> "Formula":
        return Formula(tuple(Term(names.get(t.name or "", t.name), t.times, t.over) for t in self.terms))

    def evaluate(self, values: Mapping[str, int], *, divisor: int = 1) -> Sum:
        parts = []
        for term in self.terms:
            if term.name is None:
                parts.append(Part.named("base", term.times))
                continue
            name = term.name
            if name == BEST:
                name = "finesse" if values["finesse"] >= values["force"] else "force"
            parts.append(Part(term.scaled(f"{name.title()} {values[name]}"), values[name] // term.over * term.times))
        return Sum.of(*parts, divisor=divisor)

    def __str__(self) -> str:
        pieces = (
            f"{'−' if term.times < 0 else '+'} {term.scaled(term.name.title()) if term.name else abs(term.times)}"
            for term in self.terms
        )
        return " ".join(pieces).removeprefix("+ ")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse, serialization=core_schema.plain_serializer_function_ser_schema(str)
        )


def _term(text: str) -> Term:
    match = _TERM.fullmatch(text)
    if not match:
        raise ValueError(f"cannot read “{text}”; write a number, or a sum such as “4 + strength/2”")
    sign = -1 if match["sign"] == "-" else 1
    if match["number"]:
        return Term(None, sign * int(match["number"]))
    if match["name"] not in NAMES:
        raise ValueError(f"“{match['name']}” is not an attribute, a technique, Finesse, Force, Precision or Best")
    by = int(match["by"] or 1)
    return Term(match["name"], sign, by) if match["op"] == "/" else Term(match["name"], sign * by)
