"""Whatever house rules load, nothing that reads them breaks."""

from contextlib import suppress
from random import Random

import pytest
from django.urls import reverse

from campaigns.rulebook import SECTIONS, HouseRules, MoveEffect, Options, core_rulebook
from campaigns.rulebook.book import read_entry
from campaigns.rulebook.design import appraise
from campaigns.rulebook.fields import fields_of, fold, unfold
from campaigns.rulebook.pack import Pack
from campaigns.rulebook.topics import topics
from characters.rules import Sheet, make_sheet, review
from characters.rules.compare import differences
from characters.rules.random_fighter import random_fighter
from combat import engine
from tests.characters.factories import GOROU, SORA, approved, draft
from thrash_site.hub.reference import facts
from thrash_site.hub.reference.prose import prose

OPTIONS = Options(weapons=True, ultimates=True, own_groove=True)
FORMULAS = ("0", "999", "-999", "1", "will*99 + 999", "-best*99", "taunt/99", "force - melee")
FINESSED = SORA.replace(
    groove="soul", maneuvers=[{"id": "hurl", "upgrades": ["ex"]}, {"id": "mega-attack", "of": "hurl"}]
)


def wild_value(field, rng):
    ids = [id for id, _ in field.choices]
    match field.kind:
        case "number":
            return rng.choice((0, 1, 99, 999, -999, None))
        case "formula":
            return rng.choice((*FORMULAS, None))
        case "choice":
            return rng.choice((*ids, None))
        case "choices":
            return rng.sample(ids, rng.randint(0, 2))
        case "switch":
            return rng.random() < 0.5
    return ["<b>{x}"] if field.kind == "lines" else "<b>{x}"


def wild_entry(section, entry, rng):
    """The entry with some of its fields at extremes, and sometimes with what no editor offers for its kind."""
    data, fields = unfold(entry), fields_of(entry, core_rulebook())
    for field in rng.choices(fields, k=rng.randint(1, 5)):
        field.write(data, wild_value(field, rng))
    if section == "maneuvers" and rng.random() < 0.3:
        donor = unfold(rng.choice(list(core_rulebook().maneuvers.values())))
        data |= {name: donor[name] for name in rng.sample(("combo", "changes", "weapon", "av", "damage", "option"), 2)}
        data["effects"][rng.choice(list(MoveEffect)).value] = rng.choice(FORMULAS)
    return read_entry(section, entry.id, fold(data))


def wild_rules(seed):
    rng, house = Random(seed), HouseRules()
    entries = [(section, entry) for section in SECTIONS for entry in core_rulebook().section(section).values()]
    for section, entry in rng.sample(entries, len(entries) // 2):
        with suppress(ValueError):
            change = HouseRules().with_entry(section, wild_entry(section, entry, rng))
            change.apply()
            house |= change
        if rng.random() < 0.1:
            house = house.with_ban(section, entry.id, banned=True)
    return house


@pytest.fixture(scope="module")
def builds():
    book = core_rulebook().with_options(OPTIONS)
    grooves = [book.with_options(OPTIONS.model_copy(update={"groove": id})) for id in book.grooves]
    return [SORA, GOROU, FINESSED, *(random_fighter(rules, 5, Random(n)) for n, rules in enumerate(grooves))]


@pytest.mark.parametrize("seed", range(6))
def test_sheets_and_the_reference_stand_up_to_any_rules(seed, builds):
    house = wild_rules(seed)
    rulebook = house.apply(OPTIONS)
    assert sum(map(len, house.entries.values())) > 50

    for build in builds:
        sheet = make_sheet(build, rulebook)
        review(build, rulebook)
        differences(make_sheet(build, core_rulebook()), sheet)
        assert Sheet.from_json(sheet.to_json()) == sheet
    for section, ids in house.entries.items():
        for entry in map(rulebook.section(section).get, ids):
            facts.facts_of(section, entry, rulebook)
            facts.relations(section, entry, rulebook)
            appraise(entry)
    for topic in topics().values():
        assert "<b>" not in prose(topic, rulebook, "00000000-0000-0000-0000-000000000000")
    pack = Pack(options=OPTIONS, house_rules=house)
    assert Pack.from_json(pack.model_dump(mode="json")) == pack


@pytest.mark.parametrize("seed", range(2))
def test_pages_stand_up_to_any_rules(seed, campaign, player, gm_client):
    sora, gorou = approved(player), draft(player, GOROU)
    campaign.options = OPTIONS
    campaign.stored_house_rules = wild_rules(seed).model_dump(mode="json")
    campaign.save()
    pages = [
        *((route,) for route in ("hub:campaign", "hub:house_rules", "hub:reset_rules", "hub:settings")),
        *(("hub:rules_section", section) for section in SECTIONS),
        *(("hub:change_rule", "maneuvers", id) for id in list(campaign.house_rules.entries["maneuvers"])[:5]),
        ("characters:roster",),
        ("characters:new",),
        ("characters:advances", sora.pk),
        *(("characters:build", gorou.pk, step) for step in ("concept", "attributes", "foci", "maneuvers", "traits")),
        ("characters:sheet", sora.pk),
        ("characters:sheet", gorou.pk),
    ]

    for route, *arguments in pages:
        response = gm_client.get(reverse(route, args=[campaign.pk, *arguments]))
        assert response.status_code == 200, route
        assert "<b>{x}" not in response.text, route


def test_super_finesse_takes_away_any_super_cost():
    dear = HouseRules(entries={"maneuvers": {"hurl": {"super": 999}}}).apply(OPTIONS)

    assert make_sheet(FINESSED, dear).moves["mega-attack"].super.total == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_stands_up_to_any_rules(seed, builds):
    rng, rulebook = Random(seed), wild_rules(seed).apply(OPTIONS)
    cast = [
        engine.Entrant(f"f{n}", make_sheet(build, rulebook), super=30) for n, build in enumerate(rng.sample(builds, 3))
    ]
    state, _ = engine.start(engine.Setup(str(seed), engine.Rules.of(rulebook), tuple(cast)))

    for _ in range(60):
        if state.over:
            break
        offered = engine.choices(state, rng.choice(engine.prompts(state)).fighter)
        choice = rng.choice([choice for choice in offered if choice.legal and choice.group != "leave"])
        target = choice.target or next((target.key for target in choice.targets if not target.reason), None)
        state, events = engine.apply(state, choice.act(on=target))
        engine.log(events, engine.GM)
