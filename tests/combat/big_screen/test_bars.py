import pytest

from combat.big_screen import services
from combat.models import ScreenLink
from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.scenes import begun, do, in_order, set_value
from tests.support.screens import assert_accessible

LONG = "Her Most Serene Highness Wilhelmina of the Nine Whirlwinds"
# The names of whatever is outside its own card, or below the top quarter, or too small to see.
OUT_OF_PLACE = """(parts) => parts.filter((part) => {
    const [box, card] = [part, part.closest(".life-card")].map((each) => each.getBoundingClientRect());
    return box.left < card.left - 2 || box.right > card.right + 2 || box.bottom > innerHeight / 4 || box.width < 20;
}).map((part) => `${part.closest(".life-card").id} ${part.getAttribute("class")}`)"""


@pytest.mark.parametrize(("left", "right"), [(1, 1), (3, 5), (2, 4), (1, 12)])
def test_the_bars_keep_to_the_top_quarter(screens, campaign, sora, left, right):
    friends = [sora, *(npc(campaign, name=f"Friend {n}") for n in range(1, left))]
    foes = [npc(campaign, name=LONG), *(npc(campaign, name=f"Foe {n}") for n in range(1, right))]
    fight = begun(friends, [FighterPick(foe, 2, health_shown="bar") for foe in foes])
    keys = list(fight.state.fighters)
    in_order(fight, *keys)
    set_value(fight, "sora", "health", 22), set_value(fight, keys[-1], "health", 9)
    do(fight, "sora", "attack:kick", on=keys[left])
    services.switch_on(campaign=campaign)
    tv = screens.laptop(viewport={"width": 1280, "height": 720})

    tv.goto(ScreenLink.objects.get().get_absolute_url())

    assert tv.locator(".life-card").count() == left + right
    assert tv.locator(".life-card :is(.face, .life-name b, .health .bar)").evaluate_all(OUT_OF_PLACE) == []
    assert_accessible(tv)
