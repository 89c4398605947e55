"""The builder's commands. Each is one small change, applied to the latest draft whichever device it came from."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from .base import Command, Conflict, Gone, NotPossible, text_digest, trait_handles
from .choices import AddFocus, AddTrait, DropFocus, DropTrait, SetGroove, SetLevel, SetMotivation, SetRank
from .modules import EditModule
from .moves import AddUpgrade, Drop, DropUpgrade, Shape, Take, first_guess
from .rolls import Roll
from .text import Write

__all__ = [
    "COMMANDS",
    "AddTrait",
    "AnyCommand",
    "Command",
    "Conflict",
    "Drop",
    "EditModule",
    "Gone",
    "NotPossible",
    "Shape",
    "Take",
    "Write",
    "first_guess",
    "text_digest",
    "trait_handles",
]

AnyCommand = Annotated[
    Write
    | Roll
    | SetLevel
    | SetGroove
    | SetMotivation
    | SetRank
    | AddFocus
    | DropFocus
    | Take
    | Drop
    | Shape
    | AddUpgrade
    | DropUpgrade
    | AddTrait
    | DropTrait
    | EditModule,
    Field(discriminator="do"),
]
COMMANDS: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
