"""What a sheet tells a fight about its fighter. It is a copy, so a running fight outlives any change of rules."""

from pydantic import ValidationError

from campaigns.rulebook.schema import Amount, Count, Frozen, Line
from combat.engine import Entrant, Refused, State

from . import ID
from .effects import Gift, Knack, Twist
from .schema import Feat, FeatScale, FormCheck
from .student import Sense

LIMBS = {"dojo-arm": "arm", "dojo-leg": "leg"}  # add-ons, and what each aims at
FEEDS = "dojo-feed-"  # an add-on, before an art's id
DEADLY = "Deadly Strike"  # the label of its part in a move's damage


class Rider(Frozen):
    """A move's Dojo effects, and the check that it forces, beyond what a core maneuver can have."""

    twists: dict[Twist, Count] = {}
    trial: FormCheck | None = None
    art: str = ""  # the one that it uses


class Skill(Frozen):
    """What a fight must know of a form or an art, besides its moves."""

    name: Line
    rank: Count = 0  # of an art
    feat: Feat | None = None
    gifts: dict[Gift, FeatScale] = {}


class DojoFacts(Frozen):
    belt: str = ""
    riders: dict[str, Rider] = {}  # by move
    knacks: dict[Knack, Count] = {}
    skills: dict[str, Skill] = {}
    sense: Sense | None = None
    # What a rise in mid-fight, such as "strength+2" or "rank+1", adds to each move's AV, damage and Move.
    lifts: dict[str, dict[str, tuple[Amount, Amount, Amount]]] = {}

    def knack(self, knack: Knack) -> int:
        return self.knacks.get(knack, 0)

    def twist(self, move: str | None, twist: Twist) -> int:
        return self.riders[move].twists.get(twist, 0) if move in self.riders else 0

    @property
    def arts(self) -> dict[str, Skill]:
        return {id: skill for id, skill in self.skills.items() if skill.rank}


def read_facts(entrant: Entrant) -> DojoFacts:
    kept = entrant.kit.studies
    if ID not in kept:
        try:
            kept[ID] = DojoFacts.model_validate(entrant.sheet.modules.get(ID, {}))
        except ValidationError:
            raise Refused(f"The Dojo cannot read the sheet of {entrant.sheet.name}.") from None
    facts: DojoFacts = kept[ID]
    return facts


def facts_of(state: State, key: str) -> DojoFacts:
    return read_facts(state.entrant(key))
