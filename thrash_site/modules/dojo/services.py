"""Rolling, training, and the GM's own styles. Learning is an ordinary purchase."""

from collections.abc import Mapping, Sequence
from uuid import UUID, uuid5

from django.db import transaction
from django.utils.text import slugify

from campaigns import bin
from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.models import Campaign
from campaigns.services import lock_campaign
from characters.models import Beat, Fighter
from characters.rules import Build
from characters.rules.build import unused_key
from characters.rules.loadout import Loadout
from characters.rules.problems import counted
from characters.rules.story import Dice
from characters.services import dice, fighters
from characters.services.locks import lock, save
from characters.services.snapshots import take_snapshot
from thrash_site.accounts.models import User
from thrash_site.modules.services import change_module

from .rules import ID
from .rules.commands import ChooseMain, RollArt, RollFighter
from .rules.schema import Style
from .rules.settings import MOST_STYLES, settings_in, styles_in
from .rules.sheet import PLUGIN
from .rules.student import Student, dan_item

D100 = Dice(1, 100)
FULL_WEEK = -1  # in place of a number of missed days


def student_of(fighter: Fighter, build: Build | None = None) -> Student:
    return PLUGIN.student(Loadout(build or fighter.build, fighter.rulebook))


def roll_fighter(*, fighter: Fighter, main: str, typed: Mapping[str, int | None], key: UUID) -> Fighter:
    faces = {row: dice.roll(D100, face) for row, face in typed.items()}
    command = RollFighter(main=main, dice=faces, typed=any(typed.values()))
    return fighters.edit(fighter=fighter, command=command, key=key)


def roll_art(*, fighter: Fighter, typed: int | None, key: UUID) -> Fighter:
    return fighters.edit(fighter=fighter, command=RollArt(die=dice.roll(D100, typed), typed=bool(typed)), key=key)


@transaction.atomic
def roll(
    *, fighter: Fighter, main: str, rows: Mapping[str, int | None] | None, art: bool, art_die: int | None, key: UUID
) -> None:
    """Roll the fighter if there are `rows`, and an art if asked. The main technique is set in any case."""
    if rows is not None:
        roll_fighter(fighter=fighter, main=main, typed=rows, key=key)
    elif main != PLUGIN.data(fighter.draft).main:
        fighters.edit(fighter=fighter, command=ChooseMain(main=main), key=key)
    if art:
        roll_art(fighter=fighter, typed=art_die, key=uuid5(key, "art"))


@transaction.atomic
def train(*, fighter: Fighter, missed: int, by: User, key: UUID) -> str:
    """Tick off missed days or a full week, on the fighter in play and on any rebuild. Gives the news."""
    fighter = lock(fighter)
    if not first_time(key):
        return "That is ticked off already."
    student = student_of(fighter)
    if not (student.arts and fighter.approved):
        raise Refused(f"{fighter} has no secret art to train.")
    lapsed = student.after_training(missed)
    if fighter.is_rebuilding:
        fighter.set_draft(PLUGIN.with_data(fighter.draft, lapsed=lapsed))
    fighter.set_build(PLUGIN.with_data(fighter.build, lapsed=lapsed))
    save(fighter)
    take_snapshot(fighter)
    ranks = ", ".join(f"{it.art.name} {it.rank} of {it.full}" for it in student_of(fighter).arts.values())
    what = "Trained for a full week" if missed == FULL_WEEK else f"Missed {counted(missed, 'day')} of training"
    news = f"{what}: {ranks}."
    fighter.beats.create(kind=Beat.Kind.NOTE, text=news, session=fighter.campaign.next_session, by=by)
    return news


def _keep(campaign: Campaign, styles: Sequence[Style]) -> None:
    change_module(campaign=campaign, module=ID, settings={"styles": [it.model_dump(mode="json") for it in styles]})


@transaction.atomic
def save_style(
    *, campaign: Campaign, id: str | None, name: str, summary: str, family: str, dans: list[list[str]], key: UUID
) -> None:
    """With no `id` it is a new one. Students whom a change leaves short of a form are flagged, and keep everything."""
    campaign = lock_campaign(campaign)
    if not first_time(key):
        return
    every, own = styles_in(campaign.rulebook), {style.id: style for style in settings_in(campaign.rulebook).styles}
    if any(style.name.casefold() == name.casefold() and style.id != id for style in every.values()):
        raise Refused(f"There is a style called {name} already.", field="name")
    if id not in own and len(own) >= MOST_STYLES:
        raise Refused(f"A campaign has at most {MOST_STYLES} styles of its own.")
    id = id or unused_key("-".join(["own", *slugify(name.replace("_", " "))[:40].split("-")]).strip("-"), every)
    own[id] = Style.model_validate({"id": id, "name": name, "summary": summary, "family": family, "dans": dans})
    _keep(campaign, list(own.values()))


@transaction.atomic
def delete_style(*, campaign: Campaign, id: str) -> None:
    campaign = lock_campaign(campaign)
    students = (it for it in campaign.fighters.all() if dan_item(id, 1) in PLUGIN.bought(it.build))
    if student := next(students, None):
        raise Refused(f"{student} has joined that style. Refund it on their ledger first.")
    own = {style.id: style for style in settings_in(campaign.rulebook).styles}
    if closed := own.pop(id, None):
        kept = [closed.model_dump(mode="json")]
        bin.keep(campaign=campaign, kind="Style", title=closed.name, module=ID, setting="styles", creations=kept)
        _keep(campaign, list(own.values()))
