"""What holds for every module."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.rulebook import CatalogueError, HouseRules, Options, core_rulebook
from campaigns.rulebook.modules import modules, owners
from campaigns.rulebook.pack import Pack
from campaigns.rulebook.topics import topics
from characters.rules.files import Unreadable, write_fighter
from combat.engine.script import read_script
from tests.characters.factories import GOROU, SORA, approved
from tests.combat.console.desk import rule
from tests.combat.pages import Forms, page
from tests.combat.scenes import begun, in_order

from .switching import switch

ROOT = Path(__file__).parents[3]
CORE = ("campaigns", "characters", "combat", "templates", "static")
SIMULATE = """
import sys
from thrash_site.cli import main
try:
    main(["simulate", *sys.argv[1:], "--fights", "2", "--jobs", "1"])
except SystemExit:
    print(*sorted(name for name in sys.modules if name.startswith(("django", "thrash_site.modules."))), sep="|")
"""


def loaded_by_a_simulation(folder, rulebook):
    paths = [folder / "a.json", folder / "b.json"]
    for path, build in zip(paths, (SORA, GOROU), strict=True):
        path.write_text(write_fighter(build, rulebook))
    lines = subprocess.check_output([sys.executable, "-c", SIMULATE, *paths], text=True, cwd=ROOT).splitlines()
    assert lines[0].startswith("Fights: 2.")
    return [name for name in lines[-1].split("|") if name]


def test_with_every_module_off_a_simulated_fight_does_not_even_import_one(tmp_path):
    assert loaded_by_a_simulation(tmp_path, core_rulebook()) == []


def test_a_module_that_is_on_loads_by_name_and_without_django(tmp_path):
    loaded = loaded_by_a_simulation(tmp_path, core_rulebook().with_modules(["drama-dice"]))

    assert "thrash_site.modules.drama_dice.rules.fight" in loaded
    assert {name.split(".")[2] for name in loaded} == {"advice", "drama_dice"}


def test_the_core_names_no_module():
    names = re.compile(
        "|".join(rf"""["'./]{re.escape(name)}["'./]""" for it in modules().values() for name in (it.id, it.label))
    )
    files = (
        file
        for top in CORE
        for kind in ("py", "html", "jinja", "js", "css")
        for file in (ROOT / top).rglob(f"*.{kind}")
    )
    core = (file for file in files if file.relative_to(ROOT).parts[1] != "modules")

    assert [str(file) for file in core if names.search(file.read_text())] == []


@pytest.mark.parametrize("module", modules())
def test_a_modules_chapter_is_in_the_reference_only_while_it_is_on(campaign, player_client, module):
    own = [id for id in topics((module,)) if id not in topics()]
    pages = [reverse("hub:rule", args=[campaign.pk, "topics", id]) for id in own]
    assert {player_client.get(each).status_code for each in pages} == {404}

    switch(campaign, module)

    for each in pages:
        prose = player_client.get(each).text
        assert not re.search(r"\{[a-z][a-z0-9/._-]+\}", prose)
    known = {f"{name}/{id}" for name in ("numbers", "traits", "maneuvers") for id in campaign.rulebook.section(name)}
    quoted = {ref for id in own for ref in topics((module,))[id].mentions if ref.startswith("numbers/")}
    assert quoted - {"numbers/ruling"} <= known
    assert {ref for ref, owner in owners().items() if owner == module}.isdisjoint(campaign.rulebook.dormant)


def test_a_house_rule_on_a_modules_number_outlasts_the_module_being_off():
    house = HouseRules(entries={"numbers": {"drama-die-ki": {"value": 7}}})
    off = Pack.from_json({"format": "thrash-rules-pack/1", "house_rules": house.model_dump(mode="json")})

    assert "drama-die-ki" not in off.rulebook.numbers
    assert off.house_rules.apply(Options(modules=["drama-dice"])).number("drama-die-ki") == 7


def test_homebrew_cannot_lean_on_what_may_be_switched_off():
    groove = {"name": "Epic", "summary": "All drama.", "traits": ["versatile"]}

    with pytest.raises(CatalogueError, match="belongs to a module"):
        HouseRules(entries={"grooves": {"house-epic": groove}}).apply()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"modules": ["dice"]}, "there is no module “dice”"),
        ({"module_settings": {"drama-dice": {"least": 1}}}, "module_settings: drama-dice: least"),
        ({"start": {"a": {"modules": {"drama-dice": {"drama": -1}}}}}, "start: drama-dice: drama"),
        ({"modules": [], "steps": [{"by": "a", "do": "buy-die"}]}, "there is no action “buy-die”"),
    ],
)
def test_a_script_with_broken_module_fields_is_refused_with_the_place(fields, message):
    script = {"format": "thrash-fight/1", "fighters": {"a": SORA.as_json()}, "modules": ["drama-dice"]}

    with pytest.raises(Unreadable, match=message):
        read_script(script | fields)


def test_the_gm_switches_a_module_on_and_its_settings_outlast_switching_it_off(campaign, gm_client):
    address = reverse("modules:switches", args=[campaign.pk])
    assert address in gm_client.get(reverse("hub:settings", args=[campaign.pk])).text

    def save(**changes):
        form = next(each for each in Forms(gm_client.get(address).text).all if "drama-dice-least_damage" in each.fields)
        return gm_client.post(address, form.fields | changes | {"do": "save"})

    gm_client.post(address, {"module": "drama-dice", "do": "on"})
    assert "greater than or equal to 1" in save(**{"drama-dice-least_damage": 0}).text
    save(**{"drama-dice-least_damage": 6})
    gm_client.post(address, {"module": "drama-dice", "do": "off"})

    campaign.refresh_from_db()
    assert (campaign.options.modules, campaign.options.module_settings) == ((), {"drama-dice": {"least_damage": 6}})


def test_a_running_fight_keeps_the_modules_that_it_began_with(campaign, gm_client, player, other_player):
    switch(campaign, "drama-dice")
    fight = in_order(begun(approved(player), approved(other_player, GOROU)), "sora", "gorou")

    switch(campaign, "drama-dice", on=False)
    rule(gm_client, fight, "sora", **{"gauge-drama": 4, "allow": "drama-dice:gift"})

    assert fight.state.fighters["sora"].modules["drama-dice"].drama == 4
    assert "The GM sets Sora&#39;s Drama from 2 to 4." in page(gm_client, fight)
    assert "modules/drama_dice/fight.css" in page(gm_client, fight)
