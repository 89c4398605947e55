import pytest

from characters.models import Fighter
from combat import engine
from combat.models import SeatSummary
from tests.characters.factories import GOROU, approved
from tests.combat.scenes import begun, in_order, knock_out

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def test_the_old_ways_of_asking_who_won(player, other_player):
    from combat.billing import by_knock_out, result, winners
    from combat.replays.records import keep, with_records

    fight = in_order(begun(approved(player), approved(other_player, GOROU)), "sora", "gorou")
    assert result(engine.view(fight.state, engine.SPECTATOR)) == ""
    knock_out(fight)
    fight = type(fight).objects.get(pk=fight.pk)
    end = engine.view(fight.state, engine.SPECTATOR)
    SeatSummary.objects.all().delete()
    keep(fight, fight.seats.all(), end)

    assert ([each.key for each in winners(end)], by_knock_out(end)) == (["sora"], True)
    assert result(end) == "Sora wins in round 1"
    assert list(with_records(Fighter.objects.order_by("name")).values_list("won", "lost")) == [(0, 1), (1, 0)]


def test_the_old_index_words():
    from thrash_site.hub.journal.search.words import indexed

    assert indexed("Kōji wins") == "koji wins kouji"
