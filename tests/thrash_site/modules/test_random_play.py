import pytest

from campaigns.rulebook.modules import modules

from .random_play import fight

TOGETHER = [id for id, module in modules().items() if not module.own_flow]


@pytest.mark.parametrize("module", modules())
def test_random_play_holds_with_one_module(module):
    kinds = {kind for seed in range(5) for kind in fight(seed, [module])}

    assert any(kind.startswith(f"{module}:") for kind in kinds)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_holds_with_all_that_combine(seed):
    assert fight(seed, TOGETHER)
