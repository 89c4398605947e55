import pytest

from campaigns.rulebook.modules import modules
from characters.rules import make_sheet, review
from characters.rules.files import read_fighter, write_fighter
from characters.rules.files.posts import write_markdown

from .random_play import fight, fighter

TOGETHER = [id for id, module in modules().items() if not module.own_flow]


@pytest.mark.parametrize("module", modules())
@pytest.mark.slow
def test_random_play_holds_with_one_module(module):
    kinds = {kind for seed in range(5) for kind in fight(seed, [module])}

    assert any(kind.startswith(f"{module}:") for kind in kinds)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_random_play_holds_with_all_that_combine(seed):
    assert fight(seed, TOGETHER)


@pytest.mark.parametrize("module", modules())
def test_random_fighters_can_be_written_down_with_the_module_on_and_off(module):
    for number in range(6):
        build, on = fighter(number, (module,))
        off = on.with_modules([])

        file = read_fighter(write_fighter(build, on))

        assert make_sheet(file.build, file.rulebook) == make_sheet(build, on)
        assert read_fighter(write_fighter(build, off)).build == file.build
        assert not [problem for problem in review(build, off).problems if problem.code == "unknown-id"]
        assert all(read_fighter(write_markdown(build, it), it).build.name == build.name for it in (on, off))
