"""The fighter file."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from campaigns.rulebook import Options, Rulebook, core_rulebook

from ..build import Build
from .text import Unreadable, read_json


@dataclass(frozen=True, slots=True)
class FighterFile:
    build: Build
    rulebook: Rulebook  # the catalogue under the groove, options and homebrew that the file names


def fighter_from_json(data: Any) -> FighterFile:
    try:
        build = Build.model_validate(data)
    except ValidationError as error:
        raise Unreadable(str(error)) from None
    options = Options(groove=build.groove, weapons="weapons" in build.options, ultimates="ultimates" in build.options)
    return FighterFile(build, core_rulebook().with_options(options))


def read_fighter(data: bytes) -> FighterFile:
    return fighter_from_json(read_json(data))
