from typing import Annotated, cast

from pydantic import Field, StringConstraints

from campaigns.rulebook import Rulebook, modules

from . import ID
from .techniques import Technique, every

MOST_TECHNIQUES = 20
OwnId = Annotated[str, StringConstraints(pattern=r"^own(-[a-z0-9]+)+$", max_length=60)]  # so it hides no standard one


class Settings(modules.Settings):
    techniques: dict[OwnId, Technique] = Field(default={}, max_length=MOST_TECHNIQUES)


def own_techniques(rulebook: Rulebook) -> dict[str, Technique]:
    return cast(Settings, rulebook.options.settings_of(ID)).techniques


def techniques_in(rulebook: Rulebook) -> dict[str, Technique]:
    return every(rulebook.number, own_techniques(rulebook))
